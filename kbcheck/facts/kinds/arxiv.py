"""arXiv identifiers of the scheme that began in April 2007."""

from collections.abc import Iterator

from kbcheck.facts.characters import WORD_END, WORD_START
from kbcheck.facts.fact import Fact
from kbcheck.facts.placeholders import is_placeholder
from kbcheck.facts.reading import Line, cue, link_prefix
from kbcheck.text.patterns import pattern

_SHAPE = pattern(rf"{WORD_START}([0-9]{{4}})\.([0-9]{{3,6}})(?:v[0-9]{{1,3}})?{WORD_END}")
_CUE = cue("arxiv")
_URL = link_prefix(r"arxiv\.org/(?:abs|pdf|html)/")


def claimed(line: Line) -> Iterator[Fact]:
    for match in _SHAPE.finditer(line.text):
        start, end = match.span()
        if not (line.has_prefix(_URL, start) or (line.has_cue(_CUE, start) and line.is_readable(start, end))):
            continue
        year_month, serial = match.groups()
        problem = _problem(year_month, serial)
        if not problem:
            yield line.valid("arxiv", start, end, f"{year_month}.{serial}")
        elif year_month not in ("1234", "0000") and not is_placeholder(line.text, start, end):
            yield line.invalid("arxiv", start, end, problem)


def _problem(year_month: str, serial: str) -> str:
    if not "01" <= year_month[2:] <= "12":
        return f"it starts with a year and month, and there is no month {year_month[2:]}"
    if year_month < "0704":
        return "identifiers of this form began with 0704"
    expected = 4 if year_month <= "1412" else 5
    if len(serial) != expected:
        return f"one from {year_month} has {expected} digits after the dot, this has {len(serial)}"
    return ""
