"""Running a check, and ending it, for the commands that do."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from kbcheck.cli.main import EXIT_TROUBLE, complain, in_github_actions
from kbcheck.cli.progress import ProgressLine
from kbcheck.engine.options import Changed, Options, Report, Staged
from kbcheck.report.presentation import Presentation
from kbcheck.rules.base.finding import plural
from kbcheck.topics.workspace import Workspace


@contextmanager
def checked(options: Options) -> Iterator[Report]:
    """The report can read the files that it is about until the block ends."""
    progress = ProgressLine() if sys.stderr.isatty() else None
    workspace = Workspace(options.paths, options.config_file)
    if workspace.git and isinstance(options.change, Staged):
        workspace.git.anticipate_staged_change()
    # A fix reads the disk only once it holds the lock.
    if workspace.git and isinstance(options.change, Changed) and not options.fix:
        workspace.git.anticipate_working_change()

    if options.fix or options.diff:
        from kbcheck.edit.fix.run import run
    else:
        from kbcheck.engine.run import run

    try:
        try:
            report = run(options._replace(progress=progress), workspace)
        finally:
            if progress:
                progress.clear()
        yield report
    finally:
        workspace.close()


def exit_code(report: Report) -> int:
    """Also says which fixes could not be written."""
    for failure in report.failures:
        complain(failure)
    return EXIT_TROUBLE if report.failures else int(report.fails)


def print_patch(report: Report, presentation: Presentation) -> int:
    if presentation.output is None:
        from kbcheck.report.github.workflow_commands import suspended

        sys.stdout.buffer.write(suspended(report.patch) if in_github_actions() else report.patch)
    else:
        with open(presentation.output, "wb") as file:
            file.write(report.patch)
    if not presentation.quiet:
        print(f"Would fix {plural(report.fixed, 'finding')}", file=sys.stderr)
    return int(bool(report.patch))
