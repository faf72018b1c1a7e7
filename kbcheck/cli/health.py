"""`kbcheck health`: the upkeep that a wiki needs."""

import sys

from kbcheck.cli.arguments import Parser, count
from kbcheck.cli.progress import ProgressLine
from kbcheck.engine.options import Options
from kbcheck.health.run import examine
from kbcheck.report.health import json_format, markdown, text
from kbcheck.report.health.html import page
from kbcheck.report.output import opened
from kbcheck.report.terminal import write_pieces
from kbcheck.topics.workspace import Workspace

_FORMATS = ("text", "markdown", "json", "html")
_EXAMPLES = """\
examples:
  kbcheck health                                     the first few items of each list
  kbcheck health --format markdown                   tasks for an agent or a job summary
  kbcheck health --format html --output health.html  all the lists, a map and the wiki's growth

The lists are wanted, revisit, thin, uncited, unused, isolated, similar and tags.
exit codes: 0 whatever the lists hold, 2 kbcheck could not do its job"""


def main(arguments: list[str]) -> int:
    parser = Parser(
        "health", "List the upkeep that a wiki needs.", "kbcheck health [PATH] [OPTION...]", _EXAMPLES
    )
    add = parser.add_argument
    add("paths", nargs="*", metavar="PATH", help="list only the work in this folder (default: here)")
    add("--format", choices=_FORMATS, default="text", metavar="FORMAT", help=", ".join(_FORMATS))
    add("--output", metavar="FILE", help="write the report to a file")
    add("--limit", type=count, metavar="N", help="items to show in each list; 0 for all")
    add("--config", metavar="FILE", help="read this configuration and no other")
    add("--no-cache", action="store_true", help="neither read nor write the cache")
    parsed = parser.parse_with_paths(arguments)
    progress = ProgressLine() if sys.stderr.isatty() else None
    options = Options(
        parsed.paths, config_file=parsed.config, use_cache=not parsed.no_cache, progress=progress
    )
    workspace = Workspace(parsed.paths, parsed.config)
    try:
        health = examine(workspace, options, with_history=parsed.format in ("json", "html"))
    finally:
        workspace.close()
        if progress:
            progress.clear()
    with opened(parsed.output) as stream:
        if parsed.format == "text":
            write_pieces(text.pieces(health, parsed.limit), stream, "auto")
        elif parsed.format == "html":
            stream.write(page.render(health, parsed.limit, parsed.output))
        else:
            stream.write(
                (markdown if parsed.format == "markdown" else json_format).render(health, parsed.limit)
            )
    return 0
