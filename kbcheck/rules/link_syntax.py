"""Wikilinks that the syntax around them breaks."""

from collections.abc import Iterator

from kbcheck.pages.record import RAW_PIPE, UNQUOTED
from kbcheck.pages.roles import SOURCE
from kbcheck.rules.base.actions import EscapePipes, Fix, QuoteLink
from kbcheck.rules.base.finding import WARNING, Finding, Rule, shortened
from kbcheck.rules.base.page import Family, Page

TABLE_PIPE = Rule(
    "table-pipe",
    WARNING,
    "A wikilink in a table row has a pipe that is not escaped.",
    "The table takes the pipe for the end of the cell, which cuts the link in two and shifts every later column. "
    "`subject` is the link's target.",
    bad={"wiki/Hive.md": "| Part | Use |\n|---|---|\n| [[Hive|box]] | Shelter |\n"},
    good={"wiki/Hive.md": "| Part | Use |\n|---|---|\n| [[Hive\\|box]] | Shelter |\n"},
    fix="Unsafe: escapes the pipe.",
)
UNQUOTED_LINK = Rule(
    "unquoted-link",
    WARNING,
    "A wikilink in the frontmatter is not in quotes.",
    "YAML reads `[[x]]` as a list inside a list, so neither Obsidian nor kb sees a link. `subject` is its target.",
    bad={"wiki/Hive.md": "---\nrelated:\n  - [[Smoker]]\n---\n", "wiki/Smoker.md": "A tin.\n"},
    good={"wiki/Hive.md": '---\nrelated:\n  - "[[Smoker]]"\n---\n'},
    fix="Unsafe: quotes the link, if it reaches a file.",
)


def check_page(page: Page) -> Iterator[Finding]:
    if page.record.role == SOURCE and not page.topic.is_kb:
        return
    for link, found in page.links:
        if link.flags & RAW_PIPE:
            yield Finding(
                TABLE_PIPE.name,
                WARNING,
                page.path,
                link.span,
                f"the `|` in the link to `{shortened(link.target or link.fragment)}` ends the table cell",
                "write `\\|`",
                link.target or f"#{link.fragment}",
                fixes=(Fix(EscapePipes(link.span), is_safe=False),),
            )
        elif link.form == UNQUOTED:
            is_sound = found.path is not None and not found.missing_prefix
            yield Finding(
                UNQUOTED_LINK.name,
                WARNING,
                page.path,
                link.span,
                f"`[[{shortened(link.target)}]]` in `{shortened(link.key)}` is a list in a list to YAML, not a link",
                "put it in quotes" if is_sound else "put it in quotes, and correct it: it reaches no file",
                link.target,
                fixes=(Fix(QuoteLink(link.span, link.key), is_safe=False),) if is_sound else (),
            )


FAMILY = Family((TABLE_PIPE, UNQUOTED_LINK), check_page)
