"""Irish postcodes. They have no check character, only a list of routing keys and an alphabet."""

from collections.abc import Iterator

from kbcheck.facts.characters import ACCENTS, WORD_END, WORD_START
from kbcheck.facts.fact import Fact
from kbcheck.facts.placeholders import is_placeholder
from kbcheck.facts.reading import Line, cue
from kbcheck.text.patterns import pattern

_KEY_TABLE = """
    A41 A42 A45 A63 A65 A67 A75 A81 A82 A83 A84 A85 A86 A91 A92 A94 A96 A98 C15
    D01 D02 D03 D04 D05 D06 D07 D08 D09 D10 D11 D12 D13 D14 D15 D16 D17 D18 D20 D22 D24 D6W
    E21 E25 E32 E34 E41 E45 E53 E91 F12 F23 F26 F28 F31 F35 F42 F45 F52 F56 F91 F92 F93 F94
    H12 H14 H16 H18 H23 H53 H54 H62 H65 H71 H91 K32 K34 K36 K45 K56 K67 K78 N37 N39 N41 N91
    P12 P14 P17 P24 P25 P31 P32 P36 P43 P47 P51 P56 P61 P67 P72 P75 P81 P85
    R14 R21 R32 R35 R42 R45 R51 R56 R93 R95 T12 T23 T34 T45 T56
    V14 V15 V23 V31 V35 V42 V92 V93 V94 V95 W12 W23 W34 W91 X35 X42 X91 Y14 Y21 Y25 Y34 Y35
"""
ROUTING_KEYS = frozenset(_KEY_TABLE.split())
_ALPHABET = "0123456789ACDEFHKNPRTVWXY"

# All lookahead, so that the road in `M50 D02 F4E2` does not use up the routing key.
_SHAPE = pattern(rf"(?=[A-Z]){WORD_START}(?=([A-Z](?:[0-9][0-9WO]|O[0-9])) ?([A-Z0-9]{{3,5}}){WORD_END})")
_CUE = cue("eircode")
_COUNTY = rf"Co\. ?[A-ZÀ-Þ](?:[^\W\d_]|[{ACCENTS}]){{1,30}}"
_PLACE = pattern(rf"{WORD_START}(?:Dublin(?: [0-9]{{1,2}}[Ww]?)?|{_COUNTY})[, ] {{0,2}}\Z")
_PLACE_REACH = 40
_COUNTRY = pattern(rf", Ireland{WORD_END}")


def claimed(line: Line) -> Iterator[Fact]:
    for match in _SHAPE.finditer(line.text):
        start, end = match.start(), match.end(2)
        if not (_is_claimed(line, start, end) and line.is_readable(start, end)):
            continue
        problem = _problem(match[1], match[2])
        if not problem:
            yield line.valid("eircode", start, end, match[1] + match[2])
        elif not is_placeholder(line.text, start, end):
            yield line.invalid("eircode", start, end, problem)


def unclaimed(line: Line) -> Iterator[Fact]:
    for match in _SHAPE.finditer(line.text):
        start, end = match.start(), match.end(2)
        if (
            match.end(1) < match.start(2)
            and not _problem(match[1], match[2])
            and line.is_readable(start, end)
        ):
            yield line.valid("eircode", start, end, match[1] + match[2])


def _is_claimed(line: Line, start: int, end: int) -> bool:
    text = line.text
    if text[start] in _ALPHABET and (
        _COUNTRY.match(text, end) or _PLACE.search(text, max(start - _PLACE_REACH, 0), start)
    ):
        return True
    return line.has_cue(_CUE, start)


def _problem(key: str, rest: str) -> str:
    if key not in ROUTING_KEYS:
        if key.replace("O", "0") in ROUTING_KEYS:
            return f"{key} has the letter O in place of a zero"
        return f"{key} is not a routing key"
    if len(rest) != 4:
        return f"an Eircode has 4 characters after its routing key, this has {len(rest)}"
    return next((f"Eircodes do not use the letter {char}" for char in rest if char not in _ALPHABET), "")
