"""Spaces, case and words as Go defines them, since Python's nearest built-ins all differ."""

import unicodedata
from functools import cache

SPACES = (
    "\t\n\x0b\x0c\r \x85\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a"
    "\u2028\u2029\u202f\u205f\u3000"
)


def trim(text: str) -> str:
    return text.strip(SPACES)


def lower(text: str) -> str:
    """Lower each character on its own, so the result has the same length."""
    if text.isascii():
        return text.lower()
    return text.replace("İ", "i").replace("Σ", "σ").lower()


def fold(name: str) -> str:
    """The form in which names are compared: neither case nor Unicode composition counts."""
    if name.isascii():
        return name.lower()
    return lower(unicodedata.normalize("NFC", name))


@cache
def is_cjk(char: str) -> bool:
    """Whether this is a letter of a script in which words run together."""
    return (
        char >= "\u3005"
        and (
            char <= "\u9fff"
            or "\uac00" <= char <= "\ud7af"
            or "\uf900" <= char <= "\ufaff"
            or "\uff66" <= char <= "\uff9f"
            or "\U00020000" <= char <= "\U000323af"
        )
        and char.isalpha()
    )


@cache
def is_word_char(char: str) -> bool:
    """A letter, digit or combining mark of a script that parts its words with spaces."""
    if char < "\x80":
        return char.isalnum()
    if char.isalpha():
        return not is_cjk(char)
    # Variation selectors are marks, but belong to the emoji before them.
    return char.isdecimal() or (unicodedata.category(char)[0] == "M" and not "\ufe00" <= char <= "\ufe0f")
