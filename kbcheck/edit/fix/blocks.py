"""A page's block structure, as a parser that is not kbcheck's own reads it."""

from functools import cache, lru_cache
from typing import TYPE_CHECKING

from kbcheck.text.decoding import with_lf_breaks
from kbcheck.text.frontmatter import read_frontmatter
from kbcheck.text.patterns import CONTAINERS, pattern

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_MARKERS = pattern(rf"(?m)^{CONTAINERS}")


@lru_cache(maxsize=2)
def block_structure(text: str) -> list[object]:
    """The body's blocks with their lines, and the list and quotation marks that start each line.

    The marks count apart because editors show lists where CommonMark sees code, or more of a paragraph.
    """
    text = with_lf_breaks(text)
    body = text[read_frontmatter(text).body_start :]
    blocks = [(token.type, token.map, token.markup, token.info) for token in _parser().parse(body)]
    return [*blocks, *_MARKERS.findall(body)]


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"inline_definitions": True}).enable("table").disable("inline")
