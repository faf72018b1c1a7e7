"""A page's block structure, as a parser that is not kbcheck's own reads it."""

from functools import cache, lru_cache
from typing import TYPE_CHECKING

from kbcheck.text.decoding import with_lf_breaks
from kbcheck.text.frontmatter import read_frontmatter
from kbcheck.text.patterns import CONTAINERS, pattern

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_MARKERS = pattern(rf"(?m)^{CONTAINERS}")


def block_structure(text: str) -> list[object]:
    """The body's blocks with their lines, and the list and quotation marks that start each line.

    The marks count apart because editors show lists where CommonMark sees code, or more of a paragraph.
    """
    body = _body(text)
    blocks = [(token.type, token.map, token.markup, token.info) for token in _tokens(body)]
    return [*blocks, *_MARKERS.findall(body)]


def table_lines(text: str) -> set[int]:
    """The lines of the body that lie in a table."""
    tables = (token.map for token in _tokens(_body(text)) if token.type == "table_open")
    return {line for lines in tables if lines for line in range(*lines)}


def _body(text: str) -> str:
    text = with_lf_breaks(text)
    return text[read_frontmatter(text).body_start :]


@lru_cache(maxsize=2)
def _tokens(body: str) -> "list[Token]":
    return _parser().parse(body)


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"inline_definitions": True}).enable("table").disable("inline")
