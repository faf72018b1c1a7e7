"""Offsets into a text, and the lines and columns that people see."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate

Range = tuple[int, int]
"""Start and end offsets in characters; the end is exclusive."""

Span = tuple[int, int, int, int]
"""Line, column, end line and end column, all from 1; the end column is exclusive."""

FILE_START: Span = (1, 1, 1, 1)
BLANK = "\0"


class Locator:
    """Turns offsets into spans, in time proportional to the distance between successive requests."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._offset = 0
        self._line = 1
        self._line_start = 0

    def span(self, start: int, end: int) -> Span:
        text = self._text
        if start >= self._offset:
            if passed := text.count("\n", self._offset, start):
                self._line += passed
                self._line_start = text.rfind("\n", self._offset, start) + 1
        elif start < self._line_start:
            self._line -= text.count("\n", start, self._line_start)
            self._line_start = text.rfind("\n", 0, start) + 1
        self._offset = start
        line, column = self._line, start - self._line_start + 1
        last_break = text.rfind("\n", start, end)
        if last_break < 0:
            return line, column, line, column + end - start
        return line, column, line + text.count("\n", start, end), end - last_break


def line_starts(text: str) -> list[int]:
    """The offset of each line, followed by one past the end of the text."""
    return list(accumulate((len(line) + 1 for line in text.split("\n")), initial=0))


def offsets(starts: Sequence[int], span: Span) -> Range:
    line, column, end_line, end_column = span
    return starts[line - 1] + column - 1, starts[end_line - 1] + end_column - 1


def line_end(text: str, offset: int) -> int:
    """The offset of the LF that ends this line, or the end of the text."""
    end = text.find("\n", offset)
    return len(text) if end < 0 else end


def covers(ranges: Sequence[Range], offset: int) -> bool:
    """Whether one of the sorted, disjoint ranges holds the offset."""
    index = bisect_right(ranges, (offset, 1 << 62))
    return index > 0 and offset < ranges[index - 1][1]


def blank_out(text: str, ranges: Iterable[Range]) -> str:
    """Overwrite the ranges, which may overlap, with a character that nothing matches."""
    pieces = []
    done = 0
    for start, end in sorted(ranges):
        if end > done:
            if start < done:
                start = done
            pieces.append(text[done:start])
            pieces.append(BLANK * (end - start))
            done = end
    if not pieces:
        return text
    pieces.append(text[done:])
    return "".join(pieces)
