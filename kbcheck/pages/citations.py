"""Inline citations: `^[talk.md]`, `^[talk.md:3-9]`, `^[raw/talk.md#L3-L9]` and `(source: talk.md §3, book.md)`."""

import re
from collections.abc import Iterator

from kbcheck.pages.record import CITATION, PLAIN, Link
from kbcheck.pages.vocabulary import CITED_ENDING
from kbcheck.text.markdown import Markdown
from kbcheck.text.patterns import pattern
from kbcheck.text.spans import Locator, Range

_FOOTNOTE = pattern(r"\^\[([^\[\]\n\0]{1,600})\](?!\()")
_PIECE = pattern(r"[^,;\s](?:[^,;]*[^,;\s])?")
_FILE = pattern(rf"(?i)[^:`*<>{{}}]+{CITED_ENDING}(?::L?\d+(?:-L?\d+)?|#\S*)?")
_ASIDE = pattern(r"\([Ss]ources?: ([^()\n]{1,600})\)")
# A locator, such as `p. 5`, may follow.
_LEADING_FILE = pattern(rf"(?i)[^:`*<>{{}}\[\]\0]+?{CITED_ENDING}(?::L?\d+(?:-L?\d+)?|#\S*)?(?=\s|\Z)")


def inline_citations(page: Markdown, locator: Locator) -> Iterator[Link]:
    """The files that `^[file.md]` cites. `^[inferred]` and an ordinary inline footnote name none."""
    found: list[re.Match[str] | None] = []
    if "^" in page.text:
        found += (_FILE.fullmatch(page.text, *piece) for piece in _pieces(page, _FOOTNOTE))
    if "ource" in page.text:
        found += (_LEADING_FILE.match(page.markup, *piece) for piece in _pieces(page, _ASIDE))
    for file in filter(None, found):
        line, column, _, end_column = locator.span(*file.span())
        yield Link(line, column, end_column, PLAIN, page.text[slice(*file.span())], "", "", CITATION)


def _pieces(page: Markdown, shape: re.Pattern[str]) -> Iterator[Range]:
    for citation in shape.finditer(page.markup, page.body_start):
        yield from (piece.span() for piece in _PIECE.finditer(page.text, *citation.span(1)))
