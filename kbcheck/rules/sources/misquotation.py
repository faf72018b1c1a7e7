"""Quotations that are not their source's words.

A quotation's source is one that is linked beside it or in its footnote, or else any that the page cites, if all of
those are Markdown or plain text. An example, or a quotation after a label, needs such a link. Seven words in ten
must lie in runs that the source has. Case, punctuation, markup, timestamps, ellipses and words in brackets do not
count.
"""

from collections.abc import Iterator

from kbcheck.pages.document import Document
from kbcheck.pages.record import Flaw
from kbcheck.pages.roles import ARTICLE, SUMMARY
from kbcheck.rules.base import reads
from kbcheck.rules.base.finding import NOTICE, Problem
from kbcheck.rules.base.page import Page
from kbcheck.rules.base.rule import Rule
from kbcheck.text.patterns import pattern

_PAGE = '---\nsources: [raw/talk.md]\n---\n> "{}"\n'
_SAID = "A hive should stand where the morning sun can reach its entrance."
_SHORTEST = 20
_FOOTNOTE = pattern(r"\[\^([^\s\[\]]{1,200})\]")
_DEFINITION = pattern(r"(?m)^\[\^([^\s\[\]]{1,200})\]:")


class Misquotation(Rule):
    name = "misquotation"
    severity = NOTICE
    is_urgent = True
    summary = "A displayed quotation is not the words of the source that it cites."
    why = (
        "Readers take a quotation for the source's own words, and an agent often writes a paraphrase there. The "
        "rule checks quotations of ten words or more that have quotation marks or a linked speaker, in a "
        "blockquote or under a heading such as `Key quotes`, "
        "against the Markdown or text sources that the page cites. Small differences and translations pass. The "
        "help shows the source's closest passage, and `subject` is the quotation's start."
    )
    bad = {
        "raw/talk.md": f"{_SAID}\n",
        "wiki/Hive.md": _PAGE.format("The entrance of a hive ought to get the sun in the morning."),
    }
    good = {"wiki/Hive.md": _PAGE.format(_SAID)}
    reads = (reads.TEXT, reads.FRONTMATTER, reads.LINKS, reads.SOURCES, reads.ADVICE)
    roles = (ARTICLE, SUMMARY)

    def inspect(self, document: Document) -> Iterator[Flaw]:
        """Each quotation that is to be checked. Its `message` is its text.

        `help` has the lines that may name its source. One with a `reason` is checked only if they do.
        """
        if not document.links:
            return
        from kbcheck.text.quotations import quotations

        # A summary's address is that of the source which it sums up.
        cites_the_web = document.role == ARTICLE and any(
            "://" in str(one.value) for one in document.items("sources")
        )
        notes = _footnote_lines(document) if "[^" in document.text else {}
        for start, end, has_marks, before, after, is_doubtful in quotations(document.markdown):
            if end - start >= _SHORTEST:
                first, _, last, _ = document.locator.span(before, after)
                text = document.text[start + has_marks : end - has_marks]
                reason = None if has_marks and not (cites_the_web or is_doubtful) else "unsure"
                labels = _FOOTNOTE.findall(document.text, before, after)
                lines = [*range(first, last + 1), *(notes[label] for label in labels if label in notes)]
                yield Flaw(document.locator.span(start, end), text, " ".join(map(str, lines)), reason=reason)

    def check_page(self, page: Page) -> Iterator[Problem]:
        if quoted := page.record.flaws.get(self.name):
            from kbcheck.rules.sources.quoting import misquotations

            yield from misquotations(page, quoted)


def _footnote_lines(document: Document) -> dict[str, int]:
    """The line on which each label is defined."""
    return {one[1]: document.locator.span(*one.span())[0] for one in _DEFINITION.finditer(document.text)}
