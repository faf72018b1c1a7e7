"""International Bank Account Numbers."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import accumulate
from typing import NamedTuple

from kbcheck.facts.characters import WORD_START, digits_of
from kbcheck.facts.fact import Fact
from kbcheck.facts.placeholders import is_placeholder
from kbcheck.facts.reading import Line, cue
from kbcheck.facts.runs import Groups
from kbcheck.text.patterns import pattern

# All lookahead, because a run of groups may hold the start of a second IBAN.
_SHAPE = pattern(rf"(?=[A-Z]){WORD_START}(?=([A-Z]{{2}}[0-9]{{2}}(?: ?[A-Z0-9]){{8,30}}[A-Z0-9]*))")
_USUAL_LAYOUT = pattern(r"[A-Z0-9]{14}|[A-Z0-9]{4} [A-Z0-9]{4} ")
_FINGERPRINT = pattern(r"[A-F]{2}[0-9]*[A-F][0-9A-F]*")
_CUE = cue("iban")
_FEWEST_CHARACTERS = 12
_FEWEST_DIGITS_UNCUED = 10


class _Candidate(NamedTuple):
    """The groups up to the official length, and the same without trailing words."""

    value: str
    end: int
    trimmed: list[str]
    trimmed_end: int
    is_whole: bool


def claimed(line: Line) -> Iterator[Fact]:
    for match in _SHAPE.finditer(line.text):
        start = match.start()
        is_cued = line.has_cue(_CUE, start)
        # Tested first because even the official length has to come from the library.
        if not (is_cued or _could_claim_itself(match[1])):
            continue
        candidate = _candidate(line, match)
        if candidate is None or not (is_cued or _claims_itself(candidate.trimmed)):
            continue
        if not _problem(candidate.value):
            yield line.valid("iban", start, candidate.end, candidate.value)
        elif not _is_excused(line, start, candidate):
            yield line.invalid("iban", start, candidate.trimmed_end, _explain(candidate))


def unclaimed(line: Line) -> Iterator[Fact]:
    for match in _SHAPE.finditer(line.text):
        candidate = _candidate(line, match)
        if candidate and not _problem(candidate.value):
            yield line.valid("iban", match.start(), candidate.end, candidate.value)


def _candidate(line: Line, match: re.Match[str]) -> _Candidate | None:
    start, end = match.span(1)
    if not line.is_prose(start):
        return None
    official = _official_length(match[1][:2])
    if not official:
        return None
    run = Groups(line.text, start, end)
    lengths = accumulate(map(len, run.groups))
    enough = next((count for count, length in enumerate(lengths, 1) if length >= official), None)
    taken = run.groups[:enough]
    trimmed = taken.copy()
    while trimmed and trimmed[-1].isalpha():
        trimmed.pop()
    if not trimmed or not line.is_readable(start, run.ends[len(taken) - 1]):
        return None
    is_whole = run.is_whole or enough is not None
    return _Candidate("".join(taken), run.ends[len(taken) - 1], trimmed, run.ends[len(trimmed) - 1], is_whole)


def _could_claim_itself(written: str) -> bool:
    return bool(_USUAL_LAYOUT.match(written)) and len(digits_of(written)) >= _FEWEST_DIGITS_UNCUED


def _claims_itself(groups: list[str]) -> bool:
    value = "".join(groups)
    return (
        abs(len(value) - _official_length(value[:2])) <= 1
        and len(digits_of(value)) >= _FEWEST_DIGITS_UNCUED
        and (len(groups) == 1 or len(groups[0]) == len(groups[1]) == 4)
        and not _FINGERPRINT.fullmatch(value)
    )


def _is_excused(line: Line, start: int, candidate: _Candidate) -> bool:
    value = "".join(candidate.trimmed)
    return (
        not candidate.is_whole
        or len(value) < _FEWEST_CHARACTERS
        or value[2:4] == "00"
        or value[4:7] == "ZZZ"
        or "0000000" in value
        or is_placeholder(line.text, start, candidate.trimmed_end)
    )


def _explain(candidate: _Candidate) -> str:
    value = "".join(candidate.trimmed)
    if value != candidate.value and len(candidate.value) == _official_length(value[:2]):
        # The letters that were trimmed may be the next word, or the end of the account number.
        return "it is too short, or its check digits do not match"
    return _problem(value)


def _problem(value: str) -> str:
    official = _official_length(value[:2])
    if len(value) != official:
        return f"an IBAN starting {value[:2]} has {official} characters, this has {len(value)}"
    return _content_problem(value)


@lru_cache(maxsize=4096)
def _content_problem(value: str) -> str:
    from stdnum import exceptions, iban

    try:
        # National checks would reject Belgium's own published example.
        iban.validate(value, check_country=False)
    except exceptions.InvalidChecksum:
        return "its check digits do not match"
    except ValueError:
        return f"its letters and digits are not where an IBAN starting {value[:2]} has them"
    return ""


@cache
def _official_length(country: str) -> int:
    """Zero for a country without IBANs."""
    from stdnum import numdb

    layout = numdb.get("iban").info(country)[0][1].get("bban")
    return 4 + sum(map(int, re.findall("[0-9]+", layout))) if layout else 0
