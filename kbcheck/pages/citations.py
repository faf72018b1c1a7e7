"""Inline citations: `^[talk.md]`, `^[talk.md:3-9]` and `^[raw/talk.md#L3-L9]`."""

from collections.abc import Iterator

from kbcheck.pages.record import CITATION, PLAIN, Link
from kbcheck.pages.vocabulary import CITED_ENDING
from kbcheck.text.markdown import Markdown
from kbcheck.text.patterns import pattern
from kbcheck.text.spans import Locator

_FOOTNOTE = pattern(r"\^\[([^\[\]\n\0]{1,600})\](?!\()")
_PIECE = pattern(r"[^,;\s](?:[^,;]*[^,;\s])?")
_FILE = pattern(rf"(?i)[^:`*<>{{}}]+{CITED_ENDING}(?::L?\d+(?:-L?\d+)?|#\S*)?")


def inline_citations(page: Markdown, locator: Locator) -> Iterator[Link]:
    """`^[inferred]` and an ordinary inline footnote name no file."""
    if "^" not in page.text:
        return
    for footnote in _FOOTNOTE.finditer(page.markup, page.body_start):
        for piece in _PIECE.finditer(page.text, *footnote.span(1)):
            if _FILE.fullmatch(piece[0]):
                line, column, _, end_column = locator.span(*piece.span())
                yield Link(line, column, end_column, PLAIN, piece[0], "", "", CITATION)
