"""International Standard Book Numbers."""

from collections.abc import Iterator
from functools import lru_cache

from kbcheck.facts.characters import WORD_END, WORD_START, compact, digits_of
from kbcheck.facts.fact import Fact
from kbcheck.facts.placeholders import is_placeholder
from kbcheck.facts.reading import Line, cue
from kbcheck.facts.runs import Groups
from kbcheck.text.patterns import pattern

# The first part keeps the 13 of `ISBN-13 978…` out of the number.
_AFTER_CUE = pattern(
    rf"{WORD_START}(?:(?<=(?i:isbn)[ _-])1[03][ -])?([0-9](?:[ -]?[0-9]){{8,60}}(?:[ -]?[Xx])?)"
)
_HYPHENATED = pattern(rf"{WORD_START}(?<![0-9]-)97[89]-[0-9](?:-?[0-9]){{9}}(?!-[0-9]){WORD_END}")
_CUE = cue(r"isbn(?:[ _(-]{0,2}1[03])?")


def claimed(line: Line) -> Iterator[Fact]:
    cued = set()
    for match in _AFTER_CUE.finditer(line.text):
        if line.has_cue(_CUE, match.start(1)):
            cued.add(match.start(1))
            yield from _judge(line, *match.span(1))
    for match in _HYPHENATED.finditer(line.text):
        if match.start() not in cued:
            yield from _judge(line, *match.span())


def _judge(line: Line, start: int, end: int) -> Iterator[Fact]:
    run = Groups(line.text, start, end)
    written = line.text[start : run.end]
    if len(digits_of(written)) < 9 or not line.is_readable(start, run.end):
        return
    for value, stop in run.beginnings(longest=13):
        if (stop == run.end or line.text[stop] == " ") and (canonical := _as_isbn13(value.upper())):
            yield line.valid("isbn", start, stop, canonical)
            return
    if run.is_whole and not is_placeholder(line.text, start, run.end):
        yield line.invalid("isbn", start, run.end, _problem(compact(written)))


@lru_cache(maxsize=4096)
def _as_isbn13(value: str) -> str:
    if len(value) not in (10, 13):
        return ""
    from stdnum import isbn

    return str(isbn.to_isbn13(value)) if isbn.is_valid(value) else ""


def _problem(value: str) -> str:
    if len(value) not in (10, 13):
        return f"an ISBN has 10 or 13 digits, this has {len(value)}"
    if len(value) == 13 and not value.startswith(("978", "979")):
        return "a 13-digit ISBN starts with 978 or 979"
    return "its check digit does not match"
