"""Counting and comparing the words of texts, also in scripts that have no spaces."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from unicodedata import normalize

from kbcheck.text.patterns import pattern

_IDEOGRAPHS = "\u3040-\u30ff\u3400-\u9fff\U00020000-\U0003ffff"
_UNSPACED_LETTERS = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"
"""Thai, Lao, Burmese and Khmer."""
_UNSPACED = _IDEOGRAPHS + _UNSPACED_LETTERS
_IDEOGRAPHS_IN_A_WORD = 2
_LETTERS_IN_A_WORD = 5
_WORDS_IN_A_PHRASE = 4
_CHARACTERS_IN_A_PHRASE = 6

_WORD = pattern(r"[^\W_]\S*")
_LETTERS = pattern(r"[^\W_]+")
_UNSPACED_RUN = pattern(f"([{_UNSPACED}]+)")

Phrase = tuple[str, ...]


def count_words(text: str) -> int:
    """Two Chinese or Japanese characters count as a word. Markup that stands alone, as a bullet does, is none."""
    spaced, unspaced = _by_script(text)
    return len(_WORD.findall(spaced)) + _words_among(unspaced)


def words_gained_and_lost(old: str, new: str) -> tuple[int, int]:
    """A word that only changes its place is neither."""
    before, after = Counter(old.split("\n")), Counter(new.split("\n"))
    (gone, gone_characters), (come, come_characters) = (
        _tally(lines.elements()) for lines in (before - after, after - before)
    )
    return (
        (come - gone).total() + _words_among("".join((come_characters - gone_characters).elements())),
        (gone - come).total() + _words_among("".join((gone_characters - come_characters).elements())),
    )


def phrases_of(text: str) -> Iterator[Phrase]:
    """Every short run of words, by which a passage is known again under other markup, case or line breaks."""
    spaced, unspaced = _by_script(normalize("NFC", text).lower())
    return chain(
        _runs(_LETTERS.findall(spaced), _WORDS_IN_A_PHRASE), _runs(unspaced, _CHARACTERS_IN_A_PHRASE)
    )


def _by_script(text: str) -> tuple[str, str]:
    """The text in scripts that put spaces between words, and the characters of the others."""
    # Most text has no such character, and the pattern is slow to compile.
    if text.isascii() or max(text) < "\u0e00":
        return text, ""
    parts = _UNSPACED_RUN.split(text)
    return " ".join(parts[::2]), "".join(parts[1::2])


def _words_among(characters: str) -> int:
    letters = sum(map("\u3000".__gt__, characters))
    return -(-(len(characters) - letters) // _IDEOGRAPHS_IN_A_WORD) - (-letters // _LETTERS_IN_A_WORD)


def _tally(lines: Iterable[str]) -> tuple[Counter[str], Counter[str]]:
    spaced, unspaced = _by_script("\n".join(lines))
    return Counter(_WORD.findall(spaced)), Counter(unspaced)


def _runs(items: Sequence[str], length: int) -> Iterator[Phrase]:
    return zip(*(items[start:] for start in range(length)), strict=False)
