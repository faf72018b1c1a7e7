"""VAT numbers of the EU and the United Kingdom."""

from collections.abc import Iterator
from functools import lru_cache

from kbcheck.facts.characters import WORD_END, WORD_START, digits_of
from kbcheck.facts.fact import Fact
from kbcheck.facts.placeholders import is_placeholder
from kbcheck.facts.reading import Line, cue
from kbcheck.facts.runs import Groups
from kbcheck.text.patterns import pattern

_PREFIX = pattern(
    rf"(?=[A-Z]){WORD_START}"
    "(?:AT|BE|BG|CY|CZ|DE|DK|EE|EL|ES|FI|FR|GB|HR|HU|IE|IT|LT|LU|LV|MT|NL|PL|PT|RO|SE|SI|SK|XI)"
)
_GROUPS = pattern(r"[A-Z0-9]+(?:[ .-](?:[A-Z]{0,10}[0-9][A-Z0-9]*|[A-Z]{1,2}(?![A-Z]))){0,16}")
_IRISH = pattern(rf"IE[0-9]{{7}}[A-Z]{{1,2}}{WORD_END}")
_OLD_IRISH = pattern(r"IE.[A-Z]")
# In `VAT GBP 250 000` and `VAT DETAILS 2023-2024` a word merely begins like a prefix.
_WORD = pattern(r"(?!ATU\Z|ES[^T]\Z)[A-Z]{3,}")
_CUE = cue("vat|vatin|ust|tva|btw|iva")
_FEWEST_DIGITS = 6
_LONGEST = 24


def claimed(line: Line) -> Iterator[Fact]:
    for prefix in _PREFIX.finditer(line.text):
        start = prefix.start()
        if match := (_GROUPS if line.has_cue(_CUE, start) else _IRISH).match(line.text, start):
            yield from _judge(line, start, Groups(line.text, start, match.end()))


def _judge(line: Line, start: int, run: Groups) -> Iterator[Fact]:
    whole = "".join(run.groups)
    digits = digits_of(whole)
    if len(digits) < _FEWEST_DIGITS or _OLD_IRISH.match(whole) or not line.is_readable(start, run.end):
        return
    for value, end in run.beginnings(_LONGEST):
        if len(digits_of(value)) >= _FEWEST_DIGITS and not _problem(value):
            yield line.valid("vat", start, end, value)
            return
    if run.is_whole and not (
        digits.startswith("12345678")
        or _WORD.fullmatch(run.groups[0])
        or is_placeholder(line.text, start, run.end)
    ):
        problem = _problem(whole) if len(whole) <= _LONGEST else "it is too long"
        yield line.invalid("vat", start, run.end, problem)


@lru_cache(maxsize=4096)
def _problem(value: str) -> str:
    from stdnum import exceptions, vatin

    try:
        vatin.validate(value)
    except exceptions.InvalidChecksum:
        return "it fails its checksum"
    except exceptions.InvalidLength:
        return f"it has the wrong length for a number starting {value[:2]}"
    except ValueError:
        return f"it does not follow the format of numbers starting {value[:2]}"
    return ""
