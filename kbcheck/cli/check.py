"""`kbcheck check`, the default command."""

from kbcheck import __version__
from kbcheck.cli.arguments import Parser, add_checking_arguments, options_from, presentation_from
from kbcheck.cli.running import checked, exit_code, print_patch
from kbcheck.engine.options import Changed, Options, Range, Staged
from kbcheck.report.output import emit
from kbcheck.report.presentation import Presentation

_OTHER_COMMANDS = """\
other commands, each with its own --help:
  rule [NAME]             list the rules, or explain one
  init, hook STAGE        set up git hooks, agent hooks, a workflow and settings; what hooks call
  mv OLD NEW, rm NAME     move or remove a page, and mend the links to it
  health                  list the upkeep that the wiki needs; draw its map
  search, ask, show, pack find passages, answer in a token budget, print a page, package pages

exit codes: 0 nothing at or above --fail-on, 1 findings, 2 kbcheck could not do its job"""


def parse(arguments: list[str]) -> tuple[Options, Presentation]:
    usage = "kbcheck [check] [OPTION...] [PATH...]"
    parser = Parser("", "Lint Markdown knowledge bases.", usage, _OTHER_COMMANDS)
    parser.add_argument(
        "paths", nargs="*", metavar="PATH", help="report only on these files and folders (default: here)"
    )
    parser.add_argument("--version", action="version", version=f"kbcheck {__version__}")
    parser.add_argument(
        "--show-files",
        action="store_true",
        help="print each topic's layout, dialect and roles; check nothing",
    )
    add = parser.add_argument_group("checking a change, where only new findings fail").add_argument
    add("--changed", action="store_true", help="the disk, with untracked files, against HEAD")
    add("--staged", action="store_true", help="the index against HEAD")
    add("--from-ref", metavar="A", help="a commit against its merge base with A")
    add("--to-ref", metavar="B", help="that commit (default: HEAD)")
    add_checking_arguments(parser)
    parsed = parser.parse_with_paths(arguments)
    asked = {
        "--changed": parsed.changed,
        "--staged": parsed.staged,
        "--from-ref": parsed.from_ref is not None,
    }
    if len(flags := [flag for flag in asked if asked[flag]]) > 1:
        parser.error(f"{' and '.join(flags)} cannot be used together")
    if parsed.to_ref is not None and parsed.from_ref is None:
        parser.error("--to-ref needs --from-ref")
    change: Staged | Changed | Range | None = None
    if parsed.from_ref is not None:
        change = Range(parsed.from_ref, "HEAD" if parsed.to_ref is None else parsed.to_ref)
    elif flags:
        change = Staged() if parsed.staged else Changed()
    presentation = presentation_from(parsed)._replace(show_files=parsed.show_files)
    return options_from(parsed)._replace(paths=parsed.paths, change=change), presentation


def main(arguments: list[str]) -> int:
    options, presentation = parse(arguments)
    if presentation.show_files:
        from kbcheck.cli.show_files import show_files

        return show_files(options, presentation)
    with checked(options) as report:
        if options.diff:
            return print_patch(report, presentation)
        emit(report, presentation)
        return exit_code(report)
