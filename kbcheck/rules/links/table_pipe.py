"""Wikilinks that a table cuts in two."""

from collections.abc import Iterator

from kbcheck.pages.record import RAW_PIPE
from kbcheck.rules.base import reads
from kbcheck.rules.base.actions import EscapePipes, Fix
from kbcheck.rules.base.finding import WARNING, Problem, shortened
from kbcheck.rules.base.page import Page
from kbcheck.rules.links.link_rule import LinkRule


class TablePipe(LinkRule):
    name = "table-pipe"
    severity = WARNING
    summary = "A wikilink in a table row has a pipe that is not escaped."
    why = (
        "The table takes the pipe for the end of the cell, which cuts the link in two and shifts every later column. "
        "`subject` is the link's target."
    )
    bad = {"wiki/Hive.md": "| Part | Use |\n|---|---|\n| [[Hive|box]] | Shelter |\n"}
    good = {"wiki/Hive.md": "| Part | Use |\n|---|---|\n| [[Hive\\|box]] | Shelter |\n"}
    fix = "Unsafe: escapes the pipe."
    reads = (reads.TEXT,)

    def check_page(self, page: Page) -> Iterator[Problem]:
        for link in page.record.links:
            if link.flags & RAW_PIPE:
                yield Problem(
                    link.span,
                    f"the `|` in the link to `{shortened(link.target or link.fragment)}` ends the table cell",
                    "write `\\|`",
                    subject=link.target or f"#{link.fragment}",
                    fixes=(Fix(EscapePipes(link.span), is_safe=False),),
                )
