"""A page's sections, and the passages that they are cut into."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from kbcheck.search.page_text import plain_line
from kbcheck.text.anchors import Repeats, anchor_keys
from kbcheck.text.links import percent_decoded
from kbcheck.text.markdown import Markdown
from kbcheck.text.patterns import pattern
from kbcheck.text.spans import Locator, Range, line_end

WINDOW = 2000
OVERLAP = 200

# How many windows' worth of characters a line may have and still be kept whole.
_LONGEST_LINE = 3
# Bounds on what a hostile page can make the index hold. Text past the last heading that counts is still indexed.
_MAX_HEADINGS = 50_000
_LONGEST_HEADING = 200
_LONGEST_FRAGMENT = 1000
_LINK_SYNTAX = pattern(r"[#|^\\]")


class Section(NamedTuple):
    """A heading and the text up to the next one. The text above the first heading has level 0."""

    level: int
    trail: list[str]
    fragment: str
    """What follows `#` in a link to it."""
    start: int
    end: int
    is_bare: bool = False
    """It has nothing but its heading."""


class Passage(NamedTuple):
    trail: list[str]
    fragment: str
    window: int
    start: int
    end: int
    line: int
    end_line: int


def sections_of(page: Markdown) -> list[Section]:
    text, headings = page.text, page.headings[:_MAX_HEADINGS]
    starts = [*(heading.start for heading in headings), len(text)]
    sections = (
        [Section(0, [], "", page.body_start, starts[0])] if text[page.body_start : starts[0]].strip() else []
    )
    enclosing: list[tuple[int, str]] = []
    repeats = Repeats()
    for heading, end in zip(headings, starts[1:], strict=True):
        shown = plain_line(heading.text)
        enclosing = [outer for outer in enclosing if outer[0] < heading.level]
        enclosing.append((heading.level, shown[:_LONGEST_HEADING]))
        trail = [name for _, name in enclosing if name]
        is_bare = not text[heading.end : end].strip()
        sections.append(Section(heading.level, trail, _fragment(shown, repeats), heading.start, end, is_bare))
    return sections


def _fragment(heading: str, repeats: Repeats) -> str:
    if len(heading) > _LONGEST_FRAGMENT:
        return ""
    fragment = _LINK_SYNTAX.sub(" ", heading)
    if percent_decoded(fragment) != fragment:
        fragment = fragment.replace("%", " ")
    fragment = " ".join(fragment.split())
    seen = repeats.number(min(anchor_keys([fragment])))
    return f"{fragment}-{seen}" if seen and fragment else fragment


def passages_of(page: Markdown) -> list[Passage]:
    """A heading with nothing under it but subsections gives none: it is in the trail of each of theirs."""
    sections = sections_of(page)
    next_levels = [*(section.level for section in sections), 0][1:]
    kept = [
        section
        for section, next_level in zip(sections, next_levels, strict=True)
        if not (section.is_bare and next_level > section.level)
    ]
    return list(cut(page.text, kept, WINDOW))


def whole(text: str) -> Section:
    return Section(0, [], "", 0, len(text))


def cut(text: str, sections: Iterable[Section], size: int) -> Iterator[Passage]:
    locator = Locator(text)
    for section in sections:
        first, last = trimmed(text, section.start, section.end)
        number = 0
        for window_start, window_end in windows(text[first:last], size, OVERLAP):
            start, end = trimmed(text, first + window_start, first + window_end)
            if start < end:
                line, _, end_line, _ = locator.span(start, end)
                yield Passage(section.trail, section.fragment, number, start, end, line, end_line)
                number += 1


def windows(text: str, size: int, overlap: int) -> Iterator[Range]:
    """A window starts and ends with a line, and two share the lines that fit the overlap.

    A line far longer than a window is still cut, between words where it has any.
    """
    start = end = 0
    while end < len(text):
        covered, end = end, min(start + size, len(text))
        if end < len(text):
            end = _break_near(text, max(covered, start + overlap), end, size)
        yield start, end
        start = end - overlap
        start = text.find("\n" if text[end - 1] == "\n" else " ", max(start - 1, 0), end) + 1 or start


def _break_near(text: str, earliest: int, end: int, size: int) -> int:
    if after_line := text.rfind("\n", earliest, end) + 1:
        return after_line
    reach = end + (_LONGEST_LINE - 1) * size
    if after_line := text.find("\n", end, reach) + 1:
        return after_line
    return len(text) if len(text) <= reach else text.rfind(" ", earliest, end) + 1 or end


def trimmed(text: str, start: int, end: int) -> Range:
    """Without blank lines at either end, or the last line break."""
    piece = text[start:end]
    last = len(piece.rstrip())
    if not last:
        return start, start
    stop = line_end(piece, last)
    first = piece.rfind("\n", 0, len(piece) - len(piece.lstrip())) + 1
    return start + first, start + len(piece[:stop].rstrip("\r"))


def anchor_of(path: str, fragment: str) -> str:
    return f"{path}#{fragment}" if fragment else path
