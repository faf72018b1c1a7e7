"""The characters that count as spaces, hyphens and letters when a page is matched."""

# `re` takes the accents of decomposed text for punctuation, which would make "tel" a word in "Hôtel".
ACCENTS = r"\u0300-\u036f"
WORD_START = rf"(?<![^\W_])(?<![{ACCENTS}])"
WORD_END = rf"(?![^\W_]|[{ACCENTS}])"

_LOOKALIKES = (
    *((space, " ") for space in "\xa0\u2009\u202f"),
    *((hyphen, "-") for hyphen in "\u2010\u2011\u2012\u2013\u2212"),
)


def plain(text: str) -> str:
    """The text with typographic spaces and hyphens as ASCII ones; offsets do not change."""
    if not text.isascii():
        for lookalike, replacement in _LOOKALIKES:
            if lookalike in text:
                text = text.replace(lookalike, replacement)
    return text


def continues_word(text: str, offset: int) -> bool:
    char = text[offset : offset + 1]
    return char.isalnum() or "\u0300" <= char <= "\u036f"


def composed_length(text: str) -> int:
    """A length that is the same however the accents are encoded."""
    if text.isascii():
        return len(text)
    from unicodedata import normalize

    return len(normalize("NFC", text))


def digits_of(value: str) -> str:
    return "".join(filter(str.isdigit, value))


def compact(value: str) -> str:
    """The letters and digits, in capitals."""
    return "".join(filter(str.isalnum, value)).upper()
