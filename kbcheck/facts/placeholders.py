"""The signs that a failing number was never meant to be real, common to all numeric kinds."""

import re

from kbcheck.facts.characters import digits_of
from kbcheck.text.patterns import pattern

_MASK = pattern(r"[ .-]?(?:XX|(?:\\?\*){3}|###|•••|\?\?\?|\.\.\.|…)", re.IGNORECASE)


def is_placeholder(text: str, start: int, end: int) -> bool:
    value = text[start:end]
    digits = digits_of(value)
    return (
        "XXX" in value
        # Shapes that allow capitals take a short mask into the span.
        or value.endswith("XX")
        or "123456789" in digits
        or (len(digits) >= 7 and digits.endswith(digits[-1] * 7))
        or _MASK.match(text, end) is not None
    )
