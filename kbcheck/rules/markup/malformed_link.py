"""Wikilinks whose brackets do not pair up."""

from collections.abc import Iterator

from kbcheck.pages.document import Document
from kbcheck.pages.link_reader import NO_WIKILINKS, WHOLE_NAME
from kbcheck.pages.record import Flaw
from kbcheck.pages.roles import NOTE
from kbcheck.rules.base import reads
from kbcheck.rules.base.finding import WARNING, shortened
from kbcheck.rules.base.rule import WRITTEN_ROLES, Rule
from kbcheck.text import brackets

_FAULTS = {
    brackets.UNCLOSED: ("has a `[` that nothing closes", "close the link with `]]`, or remove the stray `[`"),
    brackets.UNOPENED: ("has a `]` that nothing opens", "remove the stray `]`, or open the link with `[[`"),
    brackets.DOUBLED: ("has its brackets twice", "keep one `[[` and one `]]`"),
    brackets.NESTED: ("has a link inside a link", "keep one of the two"),
    brackets.WRAPPED: ("is broken across lines", "put the link on one line"),
}


class MalformedLink(Rule):
    name = "malformed-link"
    severity = WARNING
    summary = "The brackets of a wikilink do not pair up."
    why = (
        "The reader sees the brackets, and often gets no link. Nested lists, citations, indexing, code and math are "
        "left alone, as are sources, dialects without wikilinks, and a list of pages in which several summaries are "
        "cut off within a link. `reason` is `unclosed` for `[[a]`, `unopened` for "
        "`[[a]]]`, `doubled` for `[[[[a]]]]`, `nested` for `[[a [[b]]]]`, or `wrapped` for one that spans lines."
    )
    bad = {"wiki/Hive.md": "Light the [[Smoker] first.\n", "wiki/Smoker.md": "A tin.\n"}
    good = {"wiki/Hive.md": "Light the [[Smoker]] first.\n"}
    reads = (reads.TEXT,)
    roles = (*WRITTEN_ROLES, NOTE)

    def inspect(self, document: Document) -> Iterator[Flaw]:
        wikilinks = document.syntax.wikilinks
        if wikilinks == NO_WIKILINKS:
            return
        for start, end, kind in brackets.malformed_links(document.markdown):
            # In Logseq a page's name may hold a link.
            if wikilinks != WHOLE_NAME or kind not in (brackets.NESTED, brackets.DOUBLED):
                fault, advice = _FAULTS[kind]
                written = shortened(" ".join(document.text[start:end].split()))
                yield Flaw(document.locator.span(start, end), f"`{written}` {fault}", advice, reason=kind)
