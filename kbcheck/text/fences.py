"""Fenced code."""

from collections.abc import Iterator
from typing import NamedTuple

from kbcheck.text.patterns import CONTAINERS, pattern

_CODE_INDENT = 4
_FENCE = pattern(rf"\n({CONTAINERS})(`{{3,}}|~{{3,}})([^\n]*)")
_UNINDENTED_LINE = pattern(r"\n(?=\S)")
_RAW_HTML = pattern(r"\n {0,3}<(?:!--|(pre|script|style)[\s>])")


class Fence(NamedTuple):
    start: int
    end: int
    is_left_open: bool
    """Nothing ends it but the end of the page."""


def fences(lines: str, body_start: int) -> Iterator[Fence]:
    """`lines` is the text with an LF before it. The other offsets, and those returned, index the text."""
    position = body_start
    raw_html = _raw_html(lines, body_start)
    while opening := _FENCE.search(lines, position):
        while raw_html and raw_html[0] < opening.start():
            if raw_html[0] >= position:
                position = raw_html[1]
            raw_html = _raw_html(lines, position)
        if position > opening.start():
            continue
        prefix, marker, info = opening.groups()
        position = opening.end()
        if marker[0] == "`" and "`" in info:
            continue
        end = _end(lines, prefix, marker, position)
        position = len(lines) if end is None else end
        is_left_open = end is None and ">" not in prefix and not _is_deep(prefix)
        yield Fence(opening.start(), min(position, len(lines) - 1), is_left_open)


def _raw_html(lines: str, position: int) -> tuple[int, int] | None:
    """The next comment or element that starts a line and holds no Markdown, so that no fence opens in it."""
    opening = _RAW_HTML.search(lines, position)
    if not opening:
        return None
    end = lines.find(f"</{opening[1]}>" if opening[1] else "-->", opening.end())
    return (opening.start(), end) if end >= 0 else None


def _is_deep(prefix: str) -> bool:
    return not prefix.strip() and _width(prefix) >= _CODE_INDENT


def _width(prefix: str) -> int:
    return len(prefix.expandtabs(_CODE_INDENT))


def _end(lines: str, prefix: str, marker: str, position: int) -> int | None:
    """A fence inside a quotation or a list item cannot outlive it."""
    depth = prefix.count(">")
    container = None
    if depth:
        container = pattern(rf"\n(?!(?:[ \t]{{0,40}}>){{{depth}}})")
    elif prefix.strip():
        container = _UNINDENTED_LINE
    elif _is_deep(prefix):
        # With no partner at its own depth, it is a line of indented code.
        partner = _FENCE.search(lines, position)
        container = None if partner and partner[1] == prefix else _UNINDENTED_LINE
    while True:
        closing = _FENCE.search(lines, position)
        limit = closing.end() if closing else len(lines)
        if container and (left := container.search(lines, position, limit)) and left.end() < limit:
            return left.start()
        if not closing:
            return None
        position = closing.end()
        if (
            closing[2].startswith(marker)
            and not closing[3].strip()
            and not closing[1].strip(" \t>")
            and closing[1].count(">") == depth
            and len(closing[1]) <= _width(prefix) + 3
        ):
            return position
