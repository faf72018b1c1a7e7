"""Cutting a long text into overlapping windows."""

from typing import NamedTuple

# How many windows' worth of characters a line may have and still be kept whole.
_LONGEST_LINE = 3


class Window(NamedTuple):
    number: int
    start: int
    end: int


def windows(text: str, size: int = 512, overlap: int = 64, *, whole_lines: bool = False) -> list[Window]:
    """With `whole_lines`, a window starts and ends with a line, and two share the lines that fit the overlap.

    A line far longer than a window is still cut, between words where it has any.
    """
    if size < 1:
        raise ValueError(f"the size of a window must be at least 1, not {size}")
    if not 0 <= overlap < size:
        raise ValueError(f"the overlap must be from 0 to {size - 1}, not {overlap}")
    found: list[Window] = []
    start = end = 0
    while end < len(text):
        covered, end = end, min(start + size, len(text))
        if whole_lines and end < len(text):
            end = _break_near(text, max(covered, start + overlap), end, size)
        found.append(Window(len(found), start, end))
        start = end - overlap
        if whole_lines:
            start = text.find("\n" if text[end - 1] == "\n" else " ", max(start - 1, 0), end) + 1 or start
    return found


def _break_near(text: str, earliest: int, end: int, size: int) -> int:
    if line_end := text.rfind("\n", earliest, end) + 1:
        return line_end
    reach = end + (_LONGEST_LINE - 1) * size
    if line_end := text.find("\n", end, reach) + 1:
        return line_end
    return len(text) if len(text) <= reach else text.rfind(" ", earliest, end) + 1 or end
