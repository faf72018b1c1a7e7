"""What an edit is to change on the disk."""

from typing import NamedTuple

from kbcheck.kb.log import STATE_LOG
from kbcheck.kb.rows import Row


class Rewrite(NamedTuple):
    """One file's new bytes, its new row in kb's log, or both."""

    path: str
    """After any rename."""
    old: bytes
    new: bytes
    topic_root: str = ""
    row: Row | None = None
    replaces: Row | None = None
    """The row that the log has under that path until then."""

    @property
    def log_path(self) -> str:
        return self.topic_root + STATE_LOG


class Writes(NamedTuple):
    """All that changes on the disk, in this order."""

    renames: list[tuple[str, str]]
    """Of files or of whole folders."""
    rewrites: list[Rewrite]
    removal: tuple[str, bytes] | None = None
    """A file, with the bytes that it must still have."""


def by_topic(rewrites: list[Rewrite]) -> dict[str, list[Rewrite]]:
    """Those that have a row, by the root of their topic."""
    groups: dict[str, list[Rewrite]] = {}
    for rewrite in rewrites:
        if rewrite.row:
            groups.setdefault(rewrite.topic_root, []).append(rewrite)
    return groups
