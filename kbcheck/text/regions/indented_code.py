"""Code that is marked by indentation alone. Indented lines are nearly always list content, so doubt means prose."""

from bisect import bisect_left
from collections.abc import Iterator

from kbcheck.text.patterns import CONTAINERS, LIST_MARKER, pattern
from kbcheck.text.spans import Range, covers, line_starts

_CODE_INDENT = 4
_REACH = 4000
_MAX_NESTING = 4
_INDENTED_LINE = pattern(r"\n((?: {4}|\t)[ \t]*+)(?=\S)")
_LINE_WITH_TEXT = pattern(r"\n([ \t]*+)(?=\S)")
_HEADING_OR_RULE = pattern(r" {0,3}(?:#{1,6}[ \t]|(?:---+|===+|\*\*\*+)\s*\Z)")
_LIST_MARKERS = pattern(rf"[ \t]*(?:{LIST_MARKER}[ \t]{{1,4}}){{0,4}}")
# Footnotes, admonitions, definitions and HTML indent their content too, by no fixed amount.
_OTHER_CONTAINER = pattern(r"[ \t]*(?:\[\^|!!!|\?\?\?|=== |:|<)")
_LIST_ITEM = pattern(rf"{LIST_MARKER}[ \t]")
# People indent a real list by mistake, so one is code only if it opens like YAML or like a diff.
_CODE_LIKE_LIST = pattern(r"- +[a-z_][a-z0-9_.-]*:\s|- [^\n]*\n[ \t]+\+ |\+ [^\n]*\n[ \t]+- ")
_BEFORE_QUOTE = rf"[ \t]{{0,40}}+(?:{LIST_MARKER}[ \t]{{1,4}}+){{0,4}}"
_QUOTATION = pattern(rf"\n{_BEFORE_QUOTE}>[^\n]*+(?:\n[ \t]{{0,40}}+>[^\n]*+)*+")
_INDENTED_QUOTE = pattern(r">(?: {5}| ?\t)")
_QUOTE_MARKER = pattern(r"[^>]*> ?")
_CONTAINERS = pattern(CONTAINERS)


def indented_blocks(lines: str, body_start: int, fences: list[Range], nesting: int = 0) -> Iterator[Range]:
    """Finds the indented code blocks.

    `lines` is the text with an LF before it. The other offsets, and those returned, index the text.
    """
    unquoted = list(_unquoted_blocks(lines, body_start, fences))
    yield from unquoted
    if nesting < _MAX_NESTING and ">" in lines and _INDENTED_QUOTE.search(lines):
        for quotation in _QUOTATION.finditer(lines, body_start):
            if _INDENTED_QUOTE.search(quotation[0]) and not covers(unquoted, quotation.start()):
                quoted = _quoted_blocks(quotation[0][1:], quotation.start(), fences, nesting)
                yield from (block for block in quoted if not covers(fences, block[0]))


def _quoted_blocks(quotation: str, offset: int, fences: list[Range], nesting: int) -> Iterator[Range]:
    """Finds the indented code in a quotation, by reading it without its markers as a page of its own."""
    starts = [offset + start for start in line_starts(quotation)]
    content_lines = []
    stand_in = ""
    for start, line in zip(starts, quotation.split("\n"), strict=False):
        line = _QUOTE_MARKER.sub("", line.expandtabs(_CODE_INDENT), count=1)
        if not covers(fences, start):
            stand_in = ""
        elif not stand_in and (marks := _CONTAINERS.match(line)):
            # A rule stands in for a fenced line: it too ends indented code, and may be followed by some.
            stand_in = f"{marks[0]}---"
        content_lines.append(stand_in or line)
    content = "\n".join(content_lines)
    content_starts = line_starts(content)
    for start, end in indented_blocks("\n" + content, 0, [], nesting + 1):
        yield starts[bisect_left(content_starts, start)], starts[bisect_left(content_starts, end)] - 1


def _unquoted_blocks(lines: str, body_start: int, fences: list[Range]) -> Iterator[Range]:
    position = body_start
    while line := _INDENTED_LINE.search(lines, position):
        start, position = line.start(), line.end()
        next_fence = bisect_left(fences, (start + 1, 0))
        if covers(fences, start):
            position = max(position, fences[next_fence - 1][1])
            continue
        follows_fence = next_fence > 0 and fences[next_fence - 1][1] == start
        depth = _code_depth(lines, body_start, start, follows_fence=follows_fence)
        if depth is None or _width(line[1]) < depth:
            continue
        if _LIST_ITEM.match(lines, position) and not _CODE_LIKE_LIST.match(lines, position):
            continue
        limit = fences[next_fence][0] if next_fence < len(fences) else len(lines) - 1
        following = _LINE_WITH_TEXT.finditer(lines, position, limit + 1)
        position = next((other.start() for other in following if _width(other[1]) < depth), limit)
        yield start, position - (lines[position] == "\n")


def _code_depth(lines: str, body_start: int, start: int, *, follows_fence: bool) -> int | None:
    """How far a line that starts here must be indented to be code; None where no code can start."""
    first = max(body_start, start - _REACH)
    previous = lines[lines.rfind("\n", first, start) + 1 or first : start]
    if previous.strip() and not (follows_fence or _HEADING_OR_RULE.match(previous)):
        return None
    above = lines[first:start].rstrip().rpartition("\n")[2]
    markers = _LIST_MARKERS.match(above)
    assert markers
    return None if _OTHER_CONTAINER.match(above) else _width(markers[0]) + _CODE_INDENT


def _width(indent: str) -> int:
    return len(indent.expandtabs(_CODE_INDENT))
