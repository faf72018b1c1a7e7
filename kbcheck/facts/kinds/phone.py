"""Phone numbers. Only those in international form can be findings."""

import re
from collections.abc import Iterator
from functools import lru_cache

from kbcheck.facts.characters import WORD_END, WORD_START, continues_word, digits_of
from kbcheck.facts.fact import Fact
from kbcheck.facts.placeholders import is_placeholder
from kbcheck.facts.reading import Line, cue, link_prefix
from kbcheck.facts.runs import Groups
from kbcheck.text.patterns import pattern

_LATER_GROUP = r"(?:[ ./()-]{1,3}[0-9]+)"
_EXTENSION = rf"(?:,? ?(?i:extension|ext\.?|x) ?(?P<extension>[0-9]{{1,7}}){WORD_END})?"
_INTERNATIONAL = pattern(
    rf"(?P<run>\+(?=(?:[ ./()-]{{0,3}}[0-9]){{7}})[1-9][0-9]*{_LATER_GROUP}{{0,30}}){_EXTENSION}"
)
_NATIONAL = pattern(rf"{WORD_START}(?<!\+)(?P<run>[0-9]+{_LATER_GROUP}{{1,30}}){_EXTENSION}")
_DECIMAL = pattern(r"\+[0-9]+\.[0-9]+")
# A score or a time zone beside a date: `+5 2024-01-15 10:30`.
_HOLDS_DATE = pattern(r"[ (](?:19|20)[0-9][0-9]-(?:0[1-9]|1[0-2])-[0-3][0-9](?![0-9-])")
_CLOSES_BRACKET = pattern(r"[^()]*\)")
_FICTIONAL = pattern(r"1(?:...)?555|447700900|441632960|.*123456")
# Letters stand for digits in `+1-800-946-HELP`, and a link spells a space as `%20`.
_RUNS_ON = pattern(r"-[^\W\d_]| [A-Z]{3}|%[0-9A-Fa-f]{2}")
_CUE = cue(r"phone|telephone|tel|mobile|fax|call|whatsapp|telefon|t(?:é|e\u0301)l(?:(?:é|e\u0301)phone)?")
_LINK = link_prefix(r"tel:(?://)?\(?")
_FEWEST_DIGITS = 7
_MOST_DIGITS = 24


def claimed(line: Line) -> Iterator[Fact]:
    for number in _international(line):
        if not (number.is_named or number.claims_itself()):
            continue
        if fact := number.longest_valid():
            yield fact
        elif not number.is_excused():
            yield number.as_invalid()


def unclaimed(line: Line) -> Iterator[Fact]:
    for number in _international(line):
        if not (number.is_named or number.claims_itself()) and (fact := number.longest_valid()):
            yield fact


def national(line: Line, region: str) -> Iterator[Fact]:
    for match in _NATIONAL.finditer(line.text):
        number = _Number(line, match)
        if number.is_named and number.is_read() and (fact := number.longest_valid(region)):
            yield fact


def _international(line: Line) -> Iterator["_Number"]:
    numbers = (_Number(line, match) for match in _INTERNATIONAL.finditer(line.text))
    return (number for number in numbers if number.is_read())


class _Number:
    """A run of digit groups, of which the last few may belong to the sentence instead."""

    def __init__(self, line: Line, match: re.Match[str]) -> None:
        self._line = line
        self._start = match.start()
        self._extension: str | None = match["extension"]
        self._run = Groups(line.text, *match.span("run"), has_suffix=bool(self._extension))
        self._end = match.end() if self._extension else self._run.end
        self._written = line.text[self._start : self._run.end]
        self._is_link = line.has_prefix(_LINK, self._start)
        self.is_named = self._is_link or line.has_cue(_CUE, self._start)

    def is_read(self) -> bool:
        if sum(map(len, self._run.groups)) < _FEWEST_DIGITS:
            return False
        # Sums and version numbers: `7+2079460958`, `1.0+20130313144700`.
        if not self.is_named and self._start and continues_word(self._line.text, self._start - 1):
            return False
        return self._is_link or self._line.is_readable(self._start, self._end)

    def claims_itself(self) -> bool:
        first, *later = map(len, self._run.groups)
        return (
            10 <= first + sum(later) <= 15
            and first <= 3
            and len(later) >= 2
            and set(later) != {3}
            and "." not in self._written
            and "/" not in self._written
        )

    def longest_valid(self, region: str | None = None) -> Fact | None:
        for digits, end in self._run.beginnings(_MOST_DIGITS):
            written = self._line.text[self._start : end]
            if len(digits) < _FEWEST_DIGITS or written == digits:
                break
            if not self.is_named and _DECIMAL.fullmatch(written):
                break
            if canonical := _e164(_dialled(written), region):
                if self._extension and end == self._run.end:
                    canonical, end = f"{canonical};ext={self._extension}", self._end
                return self._line.valid("phone", self._span_start(end), end, canonical)
        return None

    def is_excused(self) -> bool:
        text = self._line.text
        return bool(
            not self._run.is_whole
            or _FICTIONAL.match(_dialled(self._written), 1)
            or (not self.is_named and _HOLDS_DATE.search(self._written))
            or _RUNS_ON.match(text, self._end)
            or is_placeholder(text, self._start, self._run.end)
        )

    def as_invalid(self) -> Fact:
        dialled = _dialled(self._written)
        problem = _problem(dialled) if len(dialled) <= _MOST_DIGITS else "it has too many digits"
        return self._line.invalid("phone", self._span_start(self._end), self._end, problem)

    def _span_start(self, end: int) -> int:
        text, start = self._line.text, self._start
        return (
            start - 1 if text[start - 1 : start] == "(" and _CLOSES_BRACKET.match(text, start, end) else start
        )


def _dialled(written: str) -> str:
    digits = digits_of(written.replace("(0)", ""))
    return f"+{digits}" if written[0] == "+" else digits


@lru_cache(maxsize=4096)
def _e164(dialled: str, region: str | None) -> str:
    """Empty for an invalid number."""
    import phonenumbers

    try:
        number = phonenumbers.parse(dialled, region)
    except phonenumbers.NumberParseException:
        return ""
    if not phonenumbers.is_valid_number(number):
        return ""
    return phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.E164)


@lru_cache(maxsize=4096)
def _problem(dialled: str) -> str:
    import phonenumbers

    try:
        number = phonenumbers.parse(dialled)
    except phonenumbers.NumberParseException as error:
        if error.error_type == error.INVALID_COUNTRY_CODE:
            return "it does not start with a country code"
        return "it has too many digits" if error.error_type == error.TOO_LONG else "it has too few digits"
    reason = phonenumbers.is_possible_number_with_reason(number)
    results = phonenumbers.ValidationResult
    if reason in (results.TOO_SHORT, results.IS_POSSIBLE_LOCAL_ONLY):
        return f"it has too few digits for country code +{number.country_code}"
    if reason == results.TOO_LONG:
        return f"it has too many digits for country code +{number.country_code}"
    return f"it does not fit the numbering plan of country code +{number.country_code}"
