"""International Standard Serial Numbers."""

from collections.abc import Iterator

from kbcheck.facts.characters import WORD_END, WORD_START, compact
from kbcheck.facts.fact import Fact
from kbcheck.facts.placeholders import is_placeholder
from kbcheck.facts.reading import Line, cue
from kbcheck.text.patterns import pattern

_SHAPE = pattern(rf"{WORD_START}[0-9]{{3,5}}-?[0-9]{{3,5}}[Xx]?{WORD_END}")
_CUE = cue("[ep]?issn")


def claimed(line: Line) -> Iterator[Fact]:
    for match in _SHAPE.finditer(line.text):
        start, end = match.span()
        if not (line.has_cue(_CUE, start) and line.is_readable(start, end)):
            continue
        value = compact(match[0])
        problem = _problem(value)
        if not problem:
            yield line.valid("issn", start, end, value)
        elif value != "12345678" and not is_placeholder(line.text, start, end):
            yield line.invalid("issn", start, end, problem)


def _problem(value: str) -> str:
    if len(value) != 8:
        return f"an ISSN has 8 characters besides its hyphen, this has {len(value)}"
    from stdnum import issn

    return "" if issn.is_valid(value) else "its check digit does not match"
