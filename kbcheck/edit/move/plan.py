"""A move that is worked out and checked, and not yet written."""

from typing import NamedTuple

from kbcheck.edit.writes import Writes


class LeftAlone(NamedTuple):
    path: str
    line: int
    """That of the first such link; 0 where the place is not known."""
    links: int
    reason: str


class Plan(NamedTuple):
    writes: Writes
    links: int
    """How many are rewritten."""
    files: int
    left_alone: list[LeftAlone]
    notes: list[str]


def summed(entries: list[LeftAlone]) -> list[LeftAlone]:
    """One for each file and reason."""
    sums: dict[tuple[str, str], LeftAlone] = {}
    for entry in sorted(entries):
        first = sums.get((entry.path, entry.reason))
        sums[entry.path, entry.reason] = first._replace(links=first.links + entry.links) if first else entry
    return list(sums.values())
