"""The passages that match a query: all of them by BM25, and those of the pages that the query names."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from kbcheck.search.index import K1, B, Index, best_first, rarity
from kbcheck.search.passages import Passage
from kbcheck.search.words import name_term, phrase_of, query_terms, terms_of

_SHORT_QUERY = 3

_Place = tuple[int, int]
"""A page, and the position of a passage in it."""


class Match(NamedTuple):
    name: str
    score: float
    title: str
    checksum: int
    """Of the bytes that were indexed."""
    passage: Passage
    name_gain: float
    """The part of the score that comes of the whole query being the page's name."""


class _Word(NamedTuple):
    terms: tuple[str, ...]
    weight: float
    gains: dict[_Place, float]


class PassageRanking:
    def __init__(self, index: Index, query: str, pages: set[int] | None = None) -> None:
        """`pages` narrows the matches and leaves their scores. With no query, each matches by its first passage."""
        self._index = index
        self._query = query
        self._page = cache(index.page)
        totals = index.totals()
        self._languages = {language: total.units for language, total in totals.items()}
        units = sum(self._languages.values())
        per_length = K1 * B * units / max(sum(total.length for total in totals.values()), 1)
        self._words: list[_Word] = []
        self._scores = {(page, 0): 0.0 for page in pages or () if not query}
        for terms in [*query_terms(query, self._languages), (name_term(query),)]:
            postings = [posting for term in terms for posting in index.postings(term)]
            weight = rarity(units, len(postings)) * (K1 + 1)
            gains = {
                (page, position): weight * count / (count + K1 * (1 - B) + per_length * length)
                for page, position, count, length in postings
                if pages is None or page in pages
            }
            self._words.append(_Word(terms, weight, gains))
            for place, gain in gains.items():
                self._scores[place] = self._scores.get(place, 0.0) + gain

    def terms_for(self, word: str) -> list[str]:
        return [term for terms in query_terms(word, self._languages) for term in terms]

    def matches(self) -> Iterator[Match]:
        """The best first, and ties by name and position."""
        for _, tied in best_first(self._scores):
            yield from map(self._match, sorted(tied, key=self._in_order))

    def named(self) -> Iterator[list[Match]]:
        """For each name in the query, the passages of the pages that have it, best for the rest of the query first.

        A name of several words or with a capital comes before a plain word, and then the rarer before the commoner.
        In a long query only one plain word is taken for a name, since most are there by chance.
        """
        pages: dict[str, set[int]] = {}
        for page, name in self._index.names_in(
            "".join(phrase_of(self._query, one) for one in self._languages)
        ):
            pages.setdefault(name, set()).add(page)
        # Each language has its own stems, so names are compared by the words of the query that they take up.
        by_words: dict[frozenset[int], set[int]] = {}
        for name, holders in pages.items():
            if words := self._words_in(name):
                by_words.setdefault(words, set()).update(holders)
        capitals = " ".join(word for word in self._query.split()[1:] if word[0].isupper())
        proper = {term for language in self._languages for term in terms_of(capitals, language)}

        def certainty(words: frozenset[int]) -> tuple[bool, float, list[int]]:
            is_proper = len(words) > 1 or any(proper.intersection(self._words[one].terms) for one in words)
            return is_proper, sum(self._words[one].weight for one in sorted(words)), sorted(words)

        longest = [words for words in by_words if not any(words < other for other in by_words)]
        is_short = len(query_terms(self._query, self._languages)) <= _SHORT_QUERY
        for number, words in enumerate(sorted(longest, key=certainty, reverse=True)):
            if number == 0 or is_short or certainty(words)[0]:
                yield self._passages(by_words[words], words)

    def _words_in(self, name: str) -> frozenset[int]:
        terms = name.strip().split("\n")
        # A query in a script without spaces has pairs of characters for words.
        held = {*terms, *map("".join, pairwise(terms))}
        return frozenset(number for number, word in enumerate(self._words) if not held.isdisjoint(word.terms))

    def _passages(self, pages: set[int], name_words: frozenset[int]) -> list[Match]:
        rest = [word for number, word in enumerate(self._words) if number not in name_words]

        def rank(place: _Place) -> tuple[float, int, float, tuple[str, int]]:
            """Where the rest of the query is not on the page, its opening says most about it."""
            gain = sum(word.gains.get(place, 0.0) for word in rest)
            return -gain, place[1], -self._scores[place], self._in_order(place)

        return list(
            map(self._match, sorted((place for place in self._scores if place[0] in pages), key=rank))
        )

    def _in_order(self, place: _Place) -> tuple[str, int]:
        return self._page(place[0])[0], place[1]

    def _match(self, place: _Place) -> Match:
        name, (title, checksum, passages) = self._page(place[0])
        passage, name_gain = Passage(*passages[place[1]]), self._words[-1].gains.get(place, 0.0)
        return Match(name, self._scores[place], title, checksum, passage, name_gain)
