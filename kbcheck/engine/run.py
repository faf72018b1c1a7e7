"""One run, from options to report."""

from collections.abc import Callable
from functools import partial

from kbcheck.engine.change import advise_staging_logs, changed_paths, check_change
from kbcheck.engine.checker import Checker, in_order
from kbcheck.engine.options import Changed, Options, Range, Report, Staged
from kbcheck.engine.selection import check_config, check_rule_names, needs_of
from kbcheck.engine.whole import Outcome, require_paths
from kbcheck.repo.changes import Change, disk_history, range_change, staged_change
from kbcheck.repo.disk_tree import DiskTree
from kbcheck.repo.git import Git
from kbcheck.repo.tree import Tree
from kbcheck.topics.workspace import Workspace
from kbcheck.vault.session import Session, in_session


def run(options: Options, workspace: Workspace) -> Report:
    """Check, and report. The report reads source lines through the workspace, so close that only after printing."""
    return with_session(options, workspace, _run_whole if options.change is None else _run_change)


def with_session(
    options: Options, workspace: Workspace, work: Callable[[Session, Options], Report]
) -> Report:
    """Do `work` in a session that is opened as the options say."""
    check_rule_names([*options.select, *options.ignore])
    return in_session(
        workspace,
        lambda session: work(session, options),
        use_cache=options.use_cache,
        layout=options.layout,
        progress=options.progress,
        needs=partial(needs_of, options),
    )


def disk_checker(session: Session, options: Options) -> Checker:
    """A checker of all that is on the disk."""
    vault = session.disk_vault()
    assert isinstance(vault.tree, DiskTree)
    return Checker(vault, disk_history(vault.tree), options)


def change_checker(session: Session, options: Options) -> Checker | Report:
    """A checker of the change's new side, or the finished report if nothing has changed."""
    workspace = session.workspace
    change = _read_change(workspace, options)
    require_paths(workspace, [change.head, *(base.tree for base in change.bases)])
    if not all(base.changed for base in change.bases):
        notes = _unstaged_note(workspace, options, change)
        return report_of(workspace, options, change.head, Outcome([], [], notes))
    first = session.vault(change.bases[0].tree, configured_by=change.head)
    sides = [(change.bases[0], first), *((base, first.with_tree(base.tree)) for base in change.bases[1:])]
    return Checker(first.with_tree(change.head), change.history, options, sides=sides)


def _run_whole(session: Session, options: Options) -> Report:
    from kbcheck.engine.memo import check_or_recall

    checker = disk_checker(session, options)
    outcome = check_or_recall(session, checker)
    session.keep(checker.vault)
    return report_of(session.workspace, options, checker.vault.tree, outcome)


def _run_change(session: Session, options: Options) -> Report:
    workspace = session.workspace
    head = change_checker(session, options)
    if isinstance(head, Report):
        return head
    outcome = check_change(workspace, head)
    session.keep(head.vault)
    if isinstance(options.change, Staged):
        outcome = outcome._replace(findings=advise_staging_logs(workspace, head, outcome.findings))
    return reviewed(session, head, outcome)


def reviewed(session: Session, head: Checker, outcome: Outcome) -> Report:
    """The report on a change, with what the change does and what it hides by relaxing a check."""
    from kbcheck.engine.change_summary import ChangeSummary
    from kbcheck.engine.relaxations import relaxations_of

    workspace = session.workspace
    if relaxations := relaxations_of(workspace, head):
        from kbcheck.engine.relaxing import Recheck

        outcome.findings.extend(Recheck(session, head, relaxations).findings(outcome.findings))
    paths = set(filter(workspace.selects, changed_paths([base for base, _ in head.sides])))
    relaxed = [one for one in relaxations if not one.entry or one.path in paths]
    summary = ChangeSummary(*head.sides[0], head.vault, paths, relaxed)
    return report_of(workspace, head.options, head.vault.tree, outcome)._replace(change=summary)


def _read_change(workspace: Workspace, options: Options) -> Change:
    git, wanted = workspace.require_git(), options.change
    if isinstance(wanted, Range):
        return range_change(
            git, wanted.from_ref, wanted.to_ref, wanted.other_bases, from_merge_base=wanted.from_merge_base
        )
    return _working_change(git) if isinstance(wanted, Changed) else staged_change(git)


def _working_change(git: Git) -> Change:
    from kbcheck.repo.working_change import working_change

    return working_change(git)


def _unstaged_note(workspace: Workspace, options: Options, change: Change) -> list[str]:
    if not isinstance(options.change, Staged) or change.bases[0].changed:
        return []
    if not any(map(workspace.selects, _working_change(workspace.require_git()).bases[0].changed)):
        return []
    return ["nothing is staged, but files on the disk differ from HEAD: `kbcheck --changed` checks those"]


def report_of(workspace: Workspace, options: Options, tree: Tree, outcome: Outcome) -> Report:
    folders = [topic.root for topic in outcome.topics] if len(outcome.topics) == 1 else []
    config = workspace.config_for(tree, (folders or [f"{workspace.paths[0]}/".lstrip("/")])[0])
    check_config(config)
    return Report(
        in_order(outcome.findings),
        outcome.topics,
        outcome.notes,
        options.fail_on or config.fail_on,
        options.change is not None,
        workspace.root,
        workspace.git is not None,
        workspace.shown,
        tree.read_or_empty,
        options=options,
    )
