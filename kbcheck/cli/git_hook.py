"""`kbcheck hook STAGE`: what the hook definitions and plain git hooks call."""

import os
from contextlib import ExitStack, suppress
from operator import attrgetter
from typing import TYPE_CHECKING

from kbcheck.cli.running import checked, exit_code, print_patch
from kbcheck.engine.options import Options, Report, Staged
from kbcheck.errors import NothingToCheckError
from kbcheck.hosts.git_hooks.idle import is_plain_commit
from kbcheck.hosts.git_hooks.scope import change_at, is_managed, is_managed_push
from kbcheck.report.output import emit
from kbcheck.report.presentation import Presentation
from kbcheck.rules.base.finding import list_paths

if TYPE_CHECKING:
    from argparse import Namespace

STAGES = ("pre-commit", "pre-merge-commit", "pre-push", "manual")

_STAGE_HELP = """\
stages:
  pre-commit, pre-merge-commit   the index against HEAD
  pre-push REMOTE URL            each ref on standard input, against what the remote has
  manual                         everything
  agent [--host HOST]            an agent's uncommitted edits; it has its own --help

Under pre-commit and prek, a run outside a commit or push checks the range it was given, or everything."""
_FOR_PEOPLE = ("text", "concise", "github")


def parse(arguments: list[str]) -> "Namespace":
    from kbcheck.cli.arguments import Parser, add_checking_arguments

    usage = "kbcheck hook STAGE [OPTION...] [PATH...]"
    parser = Parser("hook", "Check what git is about to commit or push.", usage, _STAGE_HELP)
    parser.add_argument("stage", choices=STAGES, metavar="STAGE", help="the git hook that is running")
    parser.add_argument("paths", nargs="*", default=[], metavar="PATH", help="report only on these")
    parser.add_argument(
        "--named-files",
        action="store_true",
        help="the paths are the only files to fix; with none, nothing is fixed",
    )
    add_checking_arguments(parser)
    if "--named-files" in arguments:
        # pre-commit puts no `--` before the names.
        arguments = [f"./{word}" if word[:1] == "-" and os.path.isfile(word) else word for word in arguments]
    parsed = parser.parse_with_paths(arguments)
    if parsed.stage == "pre-push" and parsed.fix:
        parser.error("--fix cannot change commits that are being pushed")
    return parsed


def main(arguments: list[str]) -> int:
    if is_plain_commit(arguments):
        return _check_commit(
            Options(change=Staged(), is_hook=True), Presentation(new_only=True, is_hook=True)
        )

    from kbcheck.cli.arguments import options_from, presentation_from

    parsed = parse(arguments)
    options, presentation = options_from(parsed)._replace(is_hook=True), presentation_from(parsed)
    is_push = is_managed_push() or (parsed.stage == "pre-push" and not is_managed())
    change = change_at(parsed.stage)
    if parsed.format is None and (is_push or options.fix or isinstance(change, Staged)):
        # Annotations go on the commit that the job checked out, and these findings are about another.
        presentation = presentation._replace(format="text")
    if presentation.format == "text":
        presentation = presentation._replace(new_only=True, is_hook=True)
    options = options._replace(paths=parsed.paths, change=change)
    if is_push:
        return _check_push(options._replace(fix=False), presentation)
    if parsed.named_files:
        return _fix_named(options, presentation)
    if options.fix and change is None and is_managed():
        note = "--fix was not applied: only the `kbcheck-fix` hook is told which files were selected"
        return _check(options._replace(fix=False), presentation, note)
    return _check(options, presentation)


def _check_commit(options: Options, presentation: Presentation) -> int:
    """After one that holds no page, more of the kind are likely, and they need no check."""
    with suppress(NothingToCheckError), checked(options) as report:
        code = _conclude(report, options, presentation)
        if report.findings or any(topic.changed for topic in report.topics):
            return code

    from kbcheck.hosts.git_hooks.concerns import note_concerns

    note_concerns(options)
    return 0


def _check_push(options: Options, presentation: Presentation) -> int:
    from kbcheck.hosts.git_hooks.pushes import managed_update, pushed_ranges, updates_on_stdin

    if is_managed():
        ranges = pushed_ranges(os.environ.get("PRE_COMMIT_REMOTE_NAME", ""), [managed_update()])
    else:
        remote = next(iter(options.paths[-2:]), "")
        options = options._replace(paths=options.paths[:-2])
        ranges = pushed_ranges(remote, updates_on_stdin())
    if len(ranges) > 1 and (presentation.output or presentation.format not in _FOR_PEOPLE):
        with ExitStack() as stack:
            reports = [stack.enter_context(checked(options._replace(change=change))) for change in ranges]
            return _conclude(_merged(reports), options, presentation)
    codes = [
        _check(options._replace(change=change), presentation, f"in the commits pushed for {name}")
        for change, name in ranges.items()
    ]
    return max(codes, default=0)


def _merged(reports: list[Report]) -> Report:
    """A file or a program takes one report, however many refs were pushed."""
    from kbcheck.engine.checker import in_order

    findings = sorted((finding for report in reports for finding in report.findings), key=attrgetter("new"))
    distinct = {
        (found.rule, found.path, found.span, found.subject, found.reason): found for found in findings
    }
    readers = {finding.path: report.read for report in reports for finding in report.findings}
    return reports[0]._replace(
        findings=in_order(distinct.values()),
        topics=list({topic.root: topic for report in reports for topic in report.topics}.values()),
        notes=list(dict.fromkeys(note for report in reports for note in report.notes)),
        read=lambda path: readers.get(path, reports[0].read)(path),
    )


def _fix_named(options: Options, presentation: Presentation) -> int:
    """A change is checked whole, since it can break files that it does not name."""
    if options.change is None:
        return _check(options, presentation) if options.paths else 0
    with checked(options._replace(paths=(), fix=False, diff=False)) as report:
        if options.paths and any(finding.fixes for finding in report.findings):
            with checked(options) as fixed:
                if fixed.written or fixed.failures or fixed.patch:
                    return _conclude(fixed, options, presentation)
        return _conclude(report, options._replace(diff=False), presentation)


def _check(options: Options, presentation: Presentation, *notes: str) -> int:
    try:
        with checked(options) as report:
            return _conclude(report, options, presentation, *notes)
    except NothingToCheckError:
        return 0


def _conclude(report: Report, options: Options, presentation: Presentation, *context: str) -> int:
    """The `context` is said only if anything else is."""
    if options.diff:
        return print_patch(report, presentation) if report.patch else 0
    notes = list(report.notes)
    if report.written:
        notes.insert(
            0, f"wrote {list_paths(list(map(report.shown, report.written)), presentation.max_paths)}"
        )
    # A note on a change that reaches a topic says that something in it was skipped.
    has_news = report.findings or report.written or (report.is_change and report.topics and notes)
    if has_news or presentation.output or presentation.format not in _FOR_PEOPLE:
        emit(report._replace(notes=[*notes, *context]), presentation)
    return max(exit_code(report), int(bool(report.written)))
