"""A run with `--fix` or `--diff`: check, mend, and report on the mended files."""

from kbcheck.edit.fix.apply import Fixing, fix_change
from kbcheck.edit.journal import exclusive
from kbcheck.engine.change import changed_paths, check_change
from kbcheck.engine.checker import Checker
from kbcheck.engine.options import Changed, Options, Report
from kbcheck.engine.run import change_checker, disk_checker, report_of, reviewed, with_session
from kbcheck.engine.whole import check_whole
from kbcheck.repo.tree import EditedTree
from kbcheck.topics.workspace import Workspace
from kbcheck.vault.session import Session


def run(options: Options, workspace: Workspace) -> Report:
    work = _fix_whole if options.change is None else _fix_change
    if options.diff:
        return with_session(options, workspace, work)
    with exclusive(workspace) as leftovers:
        report = with_session(options, workspace, work)
    return report._replace(written=sorted({*report.written, *leftovers.logs}))


def _fix_whole(session: Session, options: Options) -> Report:
    workspace = session.workspace
    checker = disk_checker(session, options)
    vault = checker.vault
    outcome = check_whole(workspace, checker)
    session.keep(vault)
    fixing = Fixing(workspace, checker, outcome.findings, workspace.selects)
    if fixing.edits:
        checker = checker.on(vault.with_tree(EditedTree(vault.tree, fixing.edits)))
        outcome = check_whole(workspace, checker)
    return fixing.added_to(report_of(workspace, options, checker.vault.tree, outcome))


def _fix_change(session: Session, options: Options) -> Report:
    workspace = session.workspace
    head = change_checker(session, options)
    if isinstance(head, Report):
        return head
    outcome = check_change(workspace, head)
    session.keep(head.vault)
    fixing = fix_change(workspace, head, outcome.findings, changed_paths([base for base, _ in head.sides]))
    if fixing.edits:
        sides = [(base._replace(changed=base.changed | fixing.edits.keys()), old) for base, old in head.sides]
        fixed = head.vault.with_tree(EditedTree(head.vault.tree, fixing.edits))
        head = Checker(fixed, head.history, options, sides=sides)
        outcome = check_change(workspace, head)
        if not isinstance(options.change, Changed):
            outcome.notes.append("the fixes are on the disk only: review them, and `git add` them")
    return fixing.added_to(reviewed(session, head, outcome))
