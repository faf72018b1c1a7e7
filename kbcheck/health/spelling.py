"""When two names are one name."""

from unicodedata import normalize

from kbcheck.text.patterns import pattern

# `C++` is not `C`, nor `1.1` `11`.
_PIECE = pattern(
    r"\d+(?:\.\d+)*|[^\W\d_](?:[^\W\d_]|[\u0300-\u036f\u0900-\u0e7f])*[+#]*|[^\s\w!-/:-~·・—–（）：，、]"
)
_KATAKANA = {code: code - 0x60 for code in range(0x30A1, 0x30F7)}
_NO_PLURALS = ("ss", "us", "is", "ics", "ops", "news", "windows", "https", "rails", "ios")


def name_words(name: str) -> list[str]:
    """Without case, width, punctuation, an English plural, or the Japanese long vowel that may end a word."""
    return [_singular(word) for word in _PIECE.findall(normalize("NFKC", name).lower())]


def _singular(word: str) -> str:
    if not word.isascii():
        return (word.removesuffix("ー") if len(word) > 3 else word).translate(_KATAKANA)
    if len(word) < 4 or word.endswith(_NO_PLURALS):
        return word
    if word.endswith("ies"):
        return f"{word[:-3]}y"
    return word[:-2] if word.endswith(("sses", "xes", "ches", "shes")) else word.removesuffix("s")
