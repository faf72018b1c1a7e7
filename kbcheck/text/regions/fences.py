"""Fenced code."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from kbcheck.text.patterns import CONTAINERS, LIST_MARKER, pattern
from kbcheck.text.spans import line_end

_CODE_INDENT = 4
_REACH = 2000
_FENCE = pattern(rf"\n({CONTAINERS})(`{{3,}}|~{{3,}})([^\n]*)")
_LAST_OUTER_LINE = pattern(rf"(?s).*\n(?:( ?{LIST_MARKER}[ \t])| ?\S)")
_LINE_WITH_TEXT = pattern(rf"\n([ \t>]*+)(?:({LIST_MARKER}[ \t])|\S)?")
_RAW_ENDS = {
    "<!--": "-->",
    "<pre": "</pre>",
    "<script": "</script>",
    "<style": "</style>",
    "{% highlight": "endhighlight",
    "{{< highlight": "/highlight",
}
_RAW_BLOCK = pattern(rf"\n{CONTAINERS}({'|'.join(map(re.escape, _RAW_ENDS))})(?:(?<=-)|(?=[\s>]))")
_RAW_ELEMENT = pattern(r"<(?:!--|pre|script|style| highlight)")


class Fence(NamedTuple):
    start: int
    end: int
    is_left_open: bool
    """Nothing ends it but the end of the page."""


def fences(lines: str, body_start: int) -> Iterator[Fence]:
    """Finds the fenced code blocks.

    `lines` is the text with an LF before it. The other offsets, and those returned, index the text.
    """
    position = body_start
    search = _FENCE.search if "~" in lines and "~~~" in lines else _next_backtick_fence
    has_raw_block = ("<" in lines and _RAW_ELEMENT.search(lines)) or ("%" in lines and "{% high" in lines)
    raw_block = _raw_block(lines, body_start) if has_raw_block else None
    while opening := search(lines, position):
        while raw_block and raw_block[0] < opening.start():
            if raw_block[0] >= position:
                position = raw_block[1]
            raw_block = _raw_block(lines, position)
        if position > opening.start():
            continue
        prefix, marker, info = opening.groups()
        position = opening.end()
        if marker[0] == "`" and "`" in info:
            continue
        end = _end(lines, opening, search)
        position = len(lines) if end is None else end
        is_left_open = end is None and ">" not in prefix and not _is_deep(prefix)
        yield Fence(opening.start(), min(position, len(lines) - 1), is_left_open)


def _next_backtick_fence(lines: str, position: int) -> re.Match[str] | None:
    """Finds the next fence of backticks."""
    # Looking for the backticks is several times quicker than trying each line.
    while (at := lines.find("```", position)) >= 0:
        line_start = lines.rfind("\n", position, at)
        if line_start >= 0 and (fence := _FENCE.match(lines, line_start)):
            return fence
        position = line_end(lines, at)
    return None


def _raw_block(lines: str, position: int) -> tuple[int, int] | None:
    """The next comment, element or tag that starts a line and holds no Markdown, so that no fence opens in it."""
    opening = _RAW_BLOCK.search(lines, position)
    if not opening:
        return None
    end = lines.find(_RAW_ENDS[opening[1]], opening.end())
    return (opening.start(), end) if end >= 0 else None


def _is_deep(prefix: str) -> bool:
    return not prefix.strip() and _width(prefix) >= _CODE_INDENT


def _width(prefix: str) -> int:
    return len(prefix.expandtabs(_CODE_INDENT))


def _end(
    lines: str, opening: re.Match[str], search: Callable[[str, int], re.Match[str] | None]
) -> int | None:
    """Finds where a fence ends, at the latest with its quotation or list item."""
    start, position = opening.span()
    prefix, marker, _ = opening.groups()
    indent = prefix.rpartition(">")[2]
    is_in_item = bool(indent.strip())
    if not is_in_item and _width(indent) >= 2 and (_is_deep(indent) or _follows_item(lines, start)):
        # People forget to indent the code, so a partner at the fence's own depth counts for more.
        partner = search(lines, position)
        is_in_item = not (partner and partner[1] == prefix and _closes(partner, prefix, marker))
    while True:
        closing = search(lines, position)
        if is_in_item or ">" in prefix:
            for line in _LINE_WITH_TEXT.finditer(lines, position, closing.end() if closing else len(lines)):
                if _leaves(line, prefix, is_in_item=is_in_item) and line.start() + 1 < len(lines):
                    return line.start()
        if not closing:
            return None
        position = closing.end()
        if _closes(closing, prefix, marker):
            return position


def _follows_item(lines: str, start: int) -> bool:
    outer = _LAST_OUTER_LINE.match(lines, max(0, start - _REACH), start)
    return bool(outer and outer[1])


def _closes(fence: re.Match[str], prefix: str, marker: str) -> bool:
    return (
        fence[2].startswith(marker)
        and not fence[3].strip()
        and not fence[1].strip(" \t>")
        and fence[1].count(">") == prefix.count(">")
        and len(fence[1]) <= _width(prefix) + 3
    )


def _leaves(line: re.Match[str], prefix: str, *, is_in_item: bool) -> bool:
    """Whether the line is outside the quotation or list item of a fence that opens after `prefix`."""
    depth = prefix.count(">")
    if line[1].count(">") < depth:
        return True
    indent = line[1].split(">", depth)[-1]
    if not is_in_item or (line.end() == line.end(1) and ">" not in indent):
        return False
    width = _width(indent.partition(">")[0])
    if line[2] and ">" not in indent:
        return width + 2 <= _width(prefix.rpartition(">")[2])
    return width <= min(depth, 1)
