"""ORCID iDs."""

from collections.abc import Iterator

from kbcheck.facts.characters import WORD_END, WORD_START, compact
from kbcheck.facts.fact import Fact
from kbcheck.facts.placeholders import is_placeholder
from kbcheck.facts.reading import Line, cue, link_prefix
from kbcheck.text.patterns import pattern

_SHAPE = pattern(rf"{WORD_START}[0-9]{{3,5}}(?:-[0-9]{{3,5}}){{3}}[Xx]?{WORD_END}")
_UNMISTAKABLE = pattern(rf"(?<!-)000[09]-000[0-9]-[0-9]{{4}}-[0-9]{{3}}[0-9Xx](?!-){WORD_END}")
_CUE = cue("orcid")
_URL = link_prefix(r"orcid\.org/")


def claimed(line: Line) -> Iterator[Fact]:
    for match in _SHAPE.finditer(line.text):
        start, end = match.span()
        if not _is_claimed(line, start, end):
            continue
        value = compact(match[0])
        problem = _problem(value)
        if not problem:
            yield line.valid("orcid", start, end, value)
        elif not is_placeholder(line.text, start, end):
            yield line.invalid("orcid", start, end, problem)


def _is_claimed(line: Line, start: int, end: int) -> bool:
    if line.has_prefix(_URL, start):
        return True
    return bool(_UNMISTAKABLE.match(line.text, start) or line.has_cue(_CUE, start)) and line.is_readable(
        start, end
    )


def _problem(value: str) -> str:
    if len(value) != 16:
        return f"an ORCID iD has 16 characters besides its hyphens, this has {len(value)}"
    from stdnum import isni

    return "" if isni.is_valid(value) else "its check digit does not match"
