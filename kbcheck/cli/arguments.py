"""Arguments that several commands share."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from typing import NoReturn

from kbcheck.cli.main import in_github_actions
from kbcheck.config import FAIL_LEVELS, LAYOUTS, SEVERITIES
from kbcheck.engine.options import Options
from kbcheck.errors import KbcheckError
from kbcheck.report.presentation import DEFAULT_MAX_FINDINGS, DEFAULT_MAX_PATHS, FORMATS, Presentation


class Parser(ArgumentParser):
    def __init__(
        self, command: str, description: str, usage: str | None = None, epilog: str | None = None
    ) -> None:
        super().__init__(
            prog=f"kbcheck {command}".strip(),
            usage=usage,
            description=description,
            epilog=epilog,
            allow_abbrev=False,
            # A fixed width spares every run the import of `shutil`.
            formatter_class=lambda prog: RawDescriptionHelpFormatter(prog, max_help_position=26, width=100),
        )

    def error(self, message: str) -> NoReturn:
        raise KbcheckError(f"{message} (see `{self.prog} --help`)")

    def parse_with_paths(self, arguments: list[str]) -> Namespace:
        """Paths may stand between options, and after `--` may start with `-`."""
        cut = arguments.index("--") if "--" in arguments else len(arguments)
        parsed, rest = self.parse_known_args(arguments[:cut])
        if unknown := [word for word in rest if word.startswith("-")]:
            self.error(f"unknown option {unknown[0]}")
        parsed.paths = [*parsed.paths, *rest, *arguments[cut + 1 :]]
        return parsed


def count(text: str) -> int:
    if not text.isdecimal():
        raise ArgumentTypeError(f"`{text}` is not a whole number of 0 or more")
    return int(text)


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]


def add_checking_arguments(parser: Parser) -> None:
    """All but the paths and the scope."""
    add = parser.add_argument_group("fixes").add_argument
    add("--fix", action="store_true", help="apply the safe fixes")
    add("--unsafe-fixes", action="store_true", help="with --fix or --diff: also those that touch prose")
    add(
        "--diff",
        action="store_true",
        help="print the fixes as a patch, write nothing, and exit 1 if there are any",
    )
    add = parser.add_argument_group("rules").add_argument
    add(
        "--select",
        type=_names,
        action="extend",
        default=[],
        metavar="R,..",
        help="run only these rules, even if off",
    )
    add("--ignore", type=_names, action="extend", default=[], metavar="R,..", help="do not run these rules")
    add(
        "--fail-on",
        choices=FAIL_LEVELS,
        metavar="LEVEL",
        help="error (the default), warning, notice or never",
    )
    add(
        "--layout",
        choices=LAYOUTS,
        metavar="LAYOUT",
        help="kb, wiki or notes; kb turns the classification rules on",
    )
    add("--config", metavar="FILE", help="read this configuration and no other")
    add("--no-cache", action="store_true", help="neither read nor write the cache")
    add = parser.add_argument_group("output").add_argument
    add(
        "--format",
        choices=FORMATS,
        metavar="FORMAT",
        help=f"{', '.join(FORMATS)} (text; github in GitHub Actions)",
    )
    add("--output", metavar="FILE", help="write the report to a file")
    add("--new-only", action="store_true", help="of a change, show only the findings that it brings in")
    add(
        "--min-severity",
        choices=SEVERITIES,
        default="notice",
        metavar="LEVEL",
        help="show only from error, warning or notice up",
    )
    add(
        "--max-findings",
        type=count,
        metavar="N",
        help=f"findings to show ({DEFAULT_MAX_FINDINGS} at most in text; 0 for all)",
    )
    add(
        "--max-paths",
        type=count,
        default=DEFAULT_MAX_PATHS,
        metavar="N",
        help="paths to list in a row (5; 0 for all)",
    )
    add("--statistics", action="store_true", help="a count for each rule, in place of the findings")
    add(
        "--color",
        choices=("auto", "always", "never"),
        default="auto",
        metavar="WHEN",
        help="auto, always or never",
    )
    add("--quiet", action="store_true", help="the findings, without the summary")


def options_from(parsed: Namespace) -> Options:
    return Options(
        select=parsed.select,
        ignore=parsed.ignore,
        layout=parsed.layout or "",
        fail_on=parsed.fail_on or "",
        config_file=parsed.config,
        use_cache=not parsed.no_cache,
        fix=parsed.fix,
        unsafe_fixes=parsed.unsafe_fixes,
        diff=parsed.diff,
    )


def presentation_from(parsed: Namespace) -> Presentation:
    usual = "github" if in_github_actions() and not parsed.statistics else "text"
    return Presentation(
        format=parsed.format or usual,
        max_paths=parsed.max_paths,
        statistics=parsed.statistics,
        quiet=parsed.quiet,
        color=parsed.color,
        output=parsed.output,
        max_findings=parsed.max_findings,
        new_only=parsed.new_only,
        min_severity=parsed.min_severity,
    )
