"""A page as the kinds see it: one line at a time, with what surrounds a span worked out on demand."""

import re
from functools import cached_property

from kbcheck.facts.characters import ACCENTS, WORD_START, composed_length
from kbcheck.facts.fact import Fact
from kbcheck.facts.markup import find_link_markup, find_tags
from kbcheck.text.markdown import Markdown
from kbcheck.text.patterns import pattern
from kbcheck.text.spans import Range, blank_out, covers, line_end

_CUE_REACH = 60
_FILLERS = r"number|no|nr|id|idnr|is|us|at|on|address|registration|reg|num(?:é|e\u0301)ro|intracommunautaire"
_PUNCTUATION = rf"(?:[^\w\0{ACCENTS}]|_)"
_LONGEST_PREFIX = 16
_REST_OF_ADDRESS = pattern(r"[\w.%+'-]{0,64}@[^\W_]")


def cue(words: str) -> re.Pattern[str]:
    """A pattern for `Line.has_cue`, from alternatives such as `issn|eissn`."""
    gap = rf"(?:{_PUNCTUATION}+(?:{_FILLERS}))*{_PUNCTUATION}*"
    return pattern(rf"{WORD_START}(?:{words}){gap}\Z", re.IGNORECASE)


def link_prefix(source: str) -> re.Pattern[str]:
    """A pattern for `Line.has_prefix`."""
    return pattern(rf"{WORD_START}(?:{source})\Z", re.IGNORECASE)


class Reading:
    """A page, given with its text in plain spaces and hyphens."""

    def __init__(self, page: Markdown, text: str) -> None:
        self._page = page
        self._text = text

    def line_at(self, offset: int) -> "Line":
        start = self._text.rfind("\n", 0, offset) + 1
        end = line_end(self._text, offset)
        return Line(self, self._visible[start:end], start)

    @cached_property
    def tags(self) -> list[Range]:
        return find_tags(self._visible) if "<" in self._text else []

    @cached_property
    def _visible(self) -> str:
        return blank_out(self._text, self._page.code + self._page.comments)


class Line:
    """One line, with code and comments blanked out. Methods take offsets into its `text`."""

    def __init__(self, reading: Reading, text: str, start: int) -> None:
        self._reading = reading
        self._start = start
        self.text = text
        self.end = start + len(text)

    def is_prose(self, offset: int) -> bool:
        return not (covers(self._link_markup, offset) or covers(self._reading.tags, self._start + offset))

    def is_readable(self, start: int, end: int) -> bool:
        """Whether a number is in prose, and is not merely part of the name in an email address."""
        return self.is_prose(start) and not _REST_OF_ADDRESS.match(self.text, end)

    def has_cue(self, words: re.Pattern[str], start: int) -> bool:
        # The margin is for decomposed accents, which do not count towards the reach.
        found = words.search(self.text, max(start - _CUE_REACH - 12, 0), start)
        return found is not None and composed_length(found[0]) <= _CUE_REACH and self.is_prose(found.start())

    def has_prefix(self, prefix: re.Pattern[str], start: int) -> bool:
        return prefix.search(self.text, max(start - _LONGEST_PREFIX, 0), start) is not None

    def valid(self, kind: str, start: int, end: int, canonical: str) -> Fact:
        return Fact(kind, self._start + start, self._start + end, True, canonical, "")

    def invalid(self, kind: str, start: int, end: int, problem: str) -> Fact:
        return Fact(kind, self._start + start, self._start + end, False, "", problem)

    @cached_property
    def _link_markup(self) -> list[Range]:
        return find_link_markup(self.text)
