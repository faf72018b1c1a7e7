"""What both rankings share: BM25's constants, and putting scored units in order."""

from collections.abc import Iterable
from math import log
from typing import NamedTuple

from kbcheck.search.segment import Segment

K1 = 1.2
B = 0.75

Scored = tuple[float, Segment, str]


class Ranked(NamedTuple):
    score: float
    name: str
    position: int
    """Which of the document's units it is."""
    segment: Segment
    number: int


def rarity(units: int, holding: int) -> float:
    return log(1 + (units - holding + 0.5) / (holding + 0.5))


def in_order(scored: Iterable[Scored], limit: int) -> list[Ranked]:
    """The best first, and ties by name and position. A limit of 0 gives all."""
    best = sorted(scored, key=lambda one: -one[0])
    if 0 < limit < len(best):
        best = [one for one in best if one[0] >= best[limit - 1][0]]
    ranked = [
        Ranked(score, name, position, segment, number)
        for score, segment, unit in best
        for name, position, number in (segment.locate(unit),)
    ]
    ranked.sort(key=lambda one: (-one.score, one.name, one.position))
    return ranked[:limit] if limit > 0 else ranked
