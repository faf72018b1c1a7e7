"""Wikilinks that YAML takes for lists."""

from collections.abc import Iterator

from kbcheck.pages.record import UNQUOTED
from kbcheck.rules.base import reads
from kbcheck.rules.base.actions import Fix, QuoteLink
from kbcheck.rules.base.finding import WARNING, Problem, shortened
from kbcheck.rules.base.page import Page
from kbcheck.rules.links.link_rule import LinkRule


class UnquotedLink(LinkRule):
    name = "unquoted-link"
    severity = WARNING
    summary = "A wikilink in the frontmatter is not in quotes."
    why = "YAML reads `[[x]]` as a list inside a list, so neither Obsidian nor kb sees a link. `subject` is its target."
    bad = {"wiki/Hive.md": "---\nrelated:\n  - [[Smoker]]\n---\n", "wiki/Smoker.md": "A tin.\n"}
    good = {"wiki/Hive.md": '---\nrelated:\n  - "[[Smoker]]"\n---\n'}
    fix = "Unsafe: quotes the link, if it reaches a file."
    reads = (reads.FRONTMATTER, reads.LINKS)

    def check_page(self, page: Page) -> Iterator[Problem]:
        for link, found in page.links:
            if link.form == UNQUOTED:
                is_sound = found.path is not None and not found.missing_prefix
                yield Problem(
                    link.span,
                    f"`[[{shortened(link.target)}]]` in `{shortened(link.key)}` "
                    "is a list in a list to YAML, not a link",
                    "put it in quotes"
                    if is_sound
                    else "put it in quotes, and correct it: it reaches no file",
                    subject=link.target,
                    fixes=(Fix(QuoteLink(link.span, link.key), is_safe=False),) if is_sound else (),
                )
