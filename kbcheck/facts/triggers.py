"""Where on a page a kind might be. This is all the work done for a page that states no facts.

A trigger may fire for nothing, since the kind's own module decides. It must never miss a span.
"""

import re
from collections.abc import Iterator

from kbcheck.text.literals import finder
from kbcheck.text.patterns import pattern

Trigger = tuple[int, str]
"""An offset on a line, and the kind to look for on that line."""

_LETTERS = "abcdefghijklmnopqrstuvwxyz"
_DIGIT_SOON = r".{0,64}?[0-9]"

# The kind, its literals as `_FOLD` spells them, and what must match in the text where a literal ends.
_CLAIM_SIGNS = (
    ("phone", ["+0"], r"(?:[ ./()-]{0,3}[0-9]){6}"),
    ("email", ["mailto "], r"\S"),
    ("email", ["mail "], r"[^@\n]{0,400}@"),
    ("iban", ["iban "], _DIGIT_SOON),
    (
        "vat",
        [" vat ", " vatin ", " ust ", " tva ", " btw ", " iva "],
        r"[^0-9\n]{0,64}?[A-Z]{2}(?:[A-Z .-]{0,12}[0-9]){6}",
    ),
    ("vat", ["ie0000000"], r"[A-Z]"),
    ("eircode", ["eircode "], _DIGIT_SOON),
    ("eircode", ["dublin "], r".{0,12}?[A-Z]O?[0-9]"),
    ("eircode", [" co "], r"(?<=Co\.).{0,48}?[A-Z]O?[0-9]"),
    ("eircode", [" ireland"], r"(?<=[A-Z0-9], Ireland)"),
    ("isbn", ["isbn"], _DIGIT_SOON),
    ("issn", ["issn "], _DIGIT_SOON),
    ("orcid", ["orcid "], _DIGIT_SOON),
    ("arxiv", ["arxiv "], _DIGIT_SOON),
)

# As 26 more literals, these would double the time that the automaton takes for each character.
_CHECK_DIGITS = pattern("00(?<=[a-z]00)")
_REST_OF_IBAN = pattern(r"(?<=[A-Z]{2}..)(?:[A-Z0-9]{10}| [A-Z0-9]{4} )")

# One pattern for three kinds, led by a literal. Days that every year has never leave the regex engine.
_HYPHENATED = pattern(
    r"-(?<=[0-9]{3}-)(?:"
    r"(?<=(?:19|20)..-)(?!(?:0[1-9]|1[0-2])-(?:0[1-9]|1[0-9]|2[0-8])|(?:0[13-9]|1[0-2])-(?:29|30)"
    r"|(?:0[13578]|1[02])-31)(?P<date>)(?=[0-9][0-9]-[0-9][0-9])"
    r"|(?<=97[89]-)(?P<isbn>)(?=[0-9-]{10})"
    r"|(?<=000[09]-)(?P<orcid>)(?=000))"
)

_UNCLAIMED_SIGNS = (
    ("phone", pattern(r"\+[1-9](?:[ ./()-]{0,3}[0-9]){6}")),
    ("email", pattern("@")),
    ("iban", pattern(r"[A-Z][A-Z][0-9][0-9](?: ?[A-Z0-9]){11}")),
    ("eircode", pattern(r"[A-Z][0-9][0-9W] [A-Z0-9]{4}")),
)
_NATIONAL_PHONE_SIGN = pattern(r"phone|tel|mobile|fax|call|whatsapp|t(?:é|e\u0301)l", re.IGNORECASE)


def _folding_table() -> bytes:
    table = bytearray(b" " * 256)
    table[ord("a") : ord("z") + 1] = table[ord("A") : ord("Z") + 1] = _LETTERS.encode()
    table[ord("0") : ord("9") + 1] = b"0" * 10
    table[ord("+")] = ord("+")
    return bytes(table)


_FOLD = _folding_table()
_CONFIRMATIONS = {
    literal: (kind, pattern(source)) for kind, literals, source in _CLAIM_SIGNS for literal in literals
}
_find_literals = finder(_CONFIRMATIONS)


def claim_triggers(text: str) -> list[Trigger]:
    """Triggers for every span that the page might claim."""
    # One byte for each character keeps the offsets; the space in front makes them one too high.
    folded = (b" " + text.encode("ascii", "replace")).translate(_FOLD).decode("ascii")
    triggers = []
    for last, literal in _find_literals(folded):
        kind, confirmation = _CONFIRMATIONS[literal]
        if confirmation.match(text, last):
            triggers.append((last + 1 - len(literal), kind))
    for digits in _CHECK_DIGITS.finditer(folded):
        if _REST_OF_IBAN.match(text, digits.end() - 1):
            triggers.append((digits.start() - 1, "iban"))
    for match in _HYPHENATED.finditer(text):
        triggers.append((match.start(), str(match.lastgroup)))
    return triggers


def unclaimed_triggers(text: str) -> Iterator[Trigger]:
    """Triggers for the values that are facts even where nothing claims them."""
    for kind, sign in _UNCLAIMED_SIGNS:
        for match in sign.finditer(text):
            yield match.start(), kind


def national_phone_triggers(text: str) -> Iterator[Trigger]:
    return ((match.start(), "phone") for match in _NATIONAL_PHONE_SIGN.finditer(text))
