"""A move that is worked out and checked, and not yet written."""

from typing import NamedTuple

from kbcheck.kb.rows import Row


class Rewrite(NamedTuple):
    """One document's new bytes, its new row, or both."""

    path: str
    """After the move."""
    old: bytes
    new: bytes
    topic_root: str = ""
    row: Row | None = None
    replaces: Row | None = None
    """The row that the log has under that path until then."""


class Writes(NamedTuple):
    """All that changes on the disk, in this order."""

    renames: list[tuple[str, str]]
    """Of files or of whole folders."""
    rewrites: list[Rewrite]
    removal: tuple[str, bytes] | None = None
    """A merged file, with the bytes that git holds."""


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
