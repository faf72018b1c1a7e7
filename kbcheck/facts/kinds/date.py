"""Dates written as YYYY-MM-DD. One that exists is not a fact; one that does not is a finding."""

from collections.abc import Iterator

from kbcheck.facts.characters import WORD_END, WORD_START
from kbcheck.facts.fact import Fact
from kbcheck.facts.placeholders import is_placeholder
from kbcheck.facts.reading import Line
from kbcheck.text.patterns import pattern

_SHAPE = pattern(
    rf"{WORD_START}(?<![-/._])((?:19|20)[0-9][0-9])-([0-9][0-9])-([0-9][0-9])"
    rf"(?=T[0-9]|T?{WORD_END})(?![-/.][^\W_])"
)
_DAYS = (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)


def claimed(line: Line) -> Iterator[Fact]:
    for match in _SHAPE.finditer(line.text):
        start, end = match.span()
        problem = _problem(*map(int, match.groups()))
        if problem and line.is_readable(start, end) and not is_placeholder(line.text, start, end):
            yield line.invalid("date", start, end, problem)


def _problem(year: int, month: int, day: int) -> str:
    if not 1 <= month <= 12:
        return f"there is no month {month}"
    if day == 0:
        return "there is no day 0"
    is_leap = year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)
    days = _DAYS[month - 1] + (month == 2 and is_leap)
    return f"that month has {days} days" if day > days else ""
