"""What a query that matches nothing may have meant. Only words of pages that it could have found are offered."""

from collections.abc import Callable, Iterable
from difflib import get_close_matches

from kbcheck.search.index import Index
from kbcheck.search.words import words_of

_SHORTEST = 3
_MOST_WORDS = 8
_TERMS_TRIED = 10
_TERM_LIKENESS = 0.65
_WORD_LIKENESS = 0.75


def respelled(
    index: Index,
    query: str,
    pages: set[int] | None,
    terms_for: Callable[[str], Iterable[str]],
    read: Callable[[str], bytes],
) -> str:
    """The query with the nearest word for each of its own; empty if none has one."""
    by_stem: dict[str, list[str]] = {}
    for term in index.terms():
        if not term.startswith("="):
            by_stem.setdefault(_stem(term), []).append(term)

    def nearest(word: str) -> str:
        stems = sorted(set(map(_stem, terms_for(word))))
        if len(word) < _SHORTEST or not word.isalpha() or not stems:
            return word
        near = (get_close_matches(one, by_stem, _TERMS_TRIED, _TERM_LIKENESS) for one in {word, stems[0]})
        terms = {term for close in near for stem in close for term in by_stem[stem]}
        # The index has stems, and those of deleted pages too, so the words are taken from pages that have them.
        holders = (
            (page for page, *_ in index.postings(term) if pages is None or page in pages) for term in terms
        )
        firsts = (min((index.page(page)[0] for page in set(found)), default="") for found in holders)
        texts = (f"{name} {read(name).decode(errors='replace')}" for name in set(firsts) if name)
        written = {one for text in texts for one in words_of(text)}
        close = get_close_matches(word, written, _TERMS_TRIED, _WORD_LIKENESS)
        return next((one for one in close if not terms.isdisjoint(terms_for(one))), word)

    typed = words_of(query)
    meant = [*map(nearest, typed[:_MOST_WORDS]), *typed[_MOST_WORDS:]]
    return " ".join(meant) if meant != typed else ""


def _stem(term: str) -> str:
    return term.rpartition(" ")[2]
