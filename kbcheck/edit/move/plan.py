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
