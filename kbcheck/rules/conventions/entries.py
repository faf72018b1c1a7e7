"""Which `[[pages]]` entries fit a page, and what its author may have meant by a word that they refuse."""

from collections.abc import Iterable
from itertools import zip_longest
from typing import NamedTuple
from unicodedata import normalize

from kbcheck.config import PageRules
from kbcheck.pages.document import Document
from kbcheck.pages.roles import ARTICLE, HUB, SUMMARY
from kbcheck.system.paths import is_markdown
from kbcheck.text.chars import fold
from kbcheck.text.nodes import Node
from kbcheck.text.scalars import text_of

_SHORTEST_TO_MISSPELL = 4
_LIKENESS = 0.75


def entries_for(document: Document) -> list[PageRules]:
    if not is_markdown(document.path):
        return []
    return [entry for entry in document.settings.config.pages if _fits(entry, document)]


def _fits(entry: PageRules, document: Document) -> bool:
    if entry.type and not any(is_among(item, entry.type) for item in document.items("type")):
        return False
    if entry.paths:
        return document.settings.config.matches(entry.paths, document.settings.root + document.path)
    return document.role in (ARTICLE, SUMMARY) or (bool(entry.type) and document.role == HUB)


def is_among(node: Node, choices: tuple[str, ...]) -> bool:
    return node.written is not None and any(
        normalize("NFC", spelling) in choices for spelling in (node.written, text_of(node.value))
    )


class NearMiss(NamedTuple):
    word: str
    is_sure: bool


def near_miss(word: str, choices: Iterable[str]) -> NearMiss | None:
    """It is sure if one choice alone differs in no more than case and punctuation, or else in one letter."""
    from difflib import get_close_matches

    bare, bare_choices = _letters(word), {choice: _letters(choice) for choice in choices}
    close = [choice for choice, letters in bare_choices.items() if letters == bare] or [
        choice for choice, letters in bare_choices.items() if _is_one_slip(bare, letters)
    ]
    if close and bare:
        return NearMiss(close[0], is_sure=len(close) == 1)
    spellings = {letters: choice for choice, letters in bare_choices.items()}
    alike = get_close_matches(bare[:100], spellings, n=1, cutoff=_LIKENESS) if bare else []
    return NearMiss(spellings[alike[0]], is_sure=False) if alike else None


def _letters(word: str) -> str:
    return "".join(filter(str.isalnum, fold(word)))


def _is_one_slip(one: str, other: str) -> bool:
    """A letter more, less or different, or two exchanged. Another digit or first letter is another word."""
    if max(len(one), len(other)) < _SHORTEST_TO_MISSPELL or abs(len(one) - len(other)) > 1:
        return False
    if one[:1] != other[:1] or list(filter(str.isdigit, one)) != list(filter(str.isdigit, other)):
        return False
    same = next((at for at, pair in enumerate(zip_longest(one, other)) if pair[0] != pair[1]), 0)
    one, other = one[same:], other[same:]
    is_exchange = one[:2] == other[1::-1] and one[2:] == other[2:]
    return is_exchange or one[1:] in (other, other[1:]) or one == other[1:]
