"""BM25 over the units of an index, without scoring those that cannot reach the top."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from heapq import nlargest
from typing import NamedTuple

from kbcheck.search.index import Index
from kbcheck.search.ranking import K1, B, Ranked, Scored, in_order, rarity
from kbcheck.search.segment import UNITS, Postings, Segment

LENGTH = "length"

# Keeps rounding from ever dropping a unit that ties with the last of the best.
_SLACK = 1e-9


class _Word(NamedTuple):
    weight: float
    """The most that it can add to a score."""
    postings: dict[Segment, list[Postings]]


def rank(index: Index, words: Sequence[Sequence[str]], limit: int) -> list[Ranked]:
    """Each word is given as its terms, of which no unit has more than one."""
    tallies = index.tallies()
    if not tallies[UNITS]:
        return []
    per_length = K1 * B * tallies[UNITS] / max(tallies[LENGTH], 1)
    rarest_first = sorted(
        (_word(index, terms, tallies[UNITS]) for terms in words), key=lambda word: -word.weight
    )
    best: list[Scored] = []
    bar = 0.0
    for segment in index.segments:
        scores = _scores(segment, rarest_first, per_length, bar)
        if 0 < limit <= len(best) + len(scores):
            bar = nlargest(limit, [*(one[0] for one in best), *scores.values()])[-1]
            best = [one for one in best if one[0] >= bar]
        best += [(score, segment, unit) for unit, score in scores.items() if score >= bar]
    return in_order(best, limit)


def _word(index: Index, terms: Sequence[str], units: int) -> _Word:
    postings = {
        segment: [found for found in map(segment.postings, terms) if found.units]
        for segment in index.segments
    }
    holding = sum(len(found.units) for lists in postings.values() for found in lists)
    return _Word(rarity(units, holding) * (K1 + 1) if holding else 0.0, postings)


def _scores(segment: Segment, words: list[_Word], per_length: float, bar: float) -> dict[str, float]:
    """Leaves out units that are sure to score below the bar."""
    words = [word for word in words if word.postings[segment]]
    lengths = segment.lengths(0) if words else ""
    scores: dict[str, float] = {}
    floor = K1 * (1 - B)
    for number, (weight, postings) in enumerate(words):
        needed = bar - sum(word.weight for word in words[number:]) - _SLACK
        if needed > 0:
            scores = {unit: score for unit, score in scores.items() if score >= needed}
        so_far = scores.get
        for found in postings[segment]:
            pairs = (
                _among(found, scores) if needed > 0 else zip(found.units, map(ord, found.counts), strict=True)
            )
            for unit, count in pairs:
                gain = weight * count / (count + floor + per_length * ord(lengths[ord(unit)]))
                scores[unit] = so_far(unit, 0.0) + gain
    return scores


def _among(postings: Postings, wanted: dict[str, float]) -> Iterator[tuple[str, int]]:
    units, counts = postings
    if len(wanted) * 16 > len(units):
        count_of = dict(zip(units, counts, strict=True))
        return ((unit, ord(count_of[unit])) for unit in count_of.keys() & wanted.keys())
    places = ((unit, bisect_left(units, unit)) for unit in list(wanted))
    return ((unit, ord(counts[at])) for unit, at in places if units[at : at + 1] == unit)
