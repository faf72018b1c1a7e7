"""One step between two states of a tree."""

from collections.abc import Iterable, Mapping
from functools import cached_property

from kbcheck.pages.names import name_key, names_of
from kbcheck.repo.differences import ABSENT, SUBMODULE, Difference
from kbcheck.system.paths import is_markdown

# The states that are not commits.
NOW = "now"
INDEX = "index"
BASE = "base"

_FEW_ORIGINS = 5


class Step:
    """What differs between two states. git's own pairing of renames is left out: it proves nothing."""

    def __init__(
        self, newer: str, older: str, changes: Iterable[Difference], files: Mapping[str, str] | None = None
    ) -> None:
        """`files` has the ids of the newer state, where the changes leave them blank."""
        self.newer, self.older = newer, older
        self.removed: dict[str, str] = {}
        self.added: dict[str, str] = {}
        self.edited: dict[str, tuple[str, str]] = {}
        """The old id and the new."""
        for change in changes:
            new_id = change.new_id or (files or {}).get(change.path, "")
            if change.old_mode == SUBMODULE:
                continue
            if change.status in "MT":
                self.edited[change.path] = change.old_id, new_id
            elif change.status != "U":
                if change.old_mode != ABSENT:
                    self.removed[change.old_path] = change.old_id
                if change.status != "D":
                    self.added[change.path] = new_id

    def paths(self) -> list[str]:
        return [*self.removed, *self.added, *self.edited]

    def possible_origins(self, path: str) -> list[tuple[str, str]]:
        """The paths and ids that a page may have had before this step, judged without reading any."""
        if path in self.edited:
            return [(path, self.edited[path][0])]
        if path not in self.added:
            return []
        gone = [(old, blob) for old, blob in self.removed.items() if is_markdown(old)]
        same = [(old, blob) for old, blob in gone if blob == self.added[path]]
        namesakes = [(old, self.removed[old]) for old in self.removed_by_name.get(name_key(path), ())]
        return (same or namesakes or gone)[:_FEW_ORIGINS]

    @cached_property
    def removed_by_name(self) -> dict[str, list[str]]:
        return _by_name(self.removed)

    @cached_property
    def added_by_name(self) -> dict[str, list[str]]:
        return _by_name(self.added)


def _by_name(paths: Iterable[str]) -> dict[str, list[str]]:
    by_name: dict[str, list[str]] = {}
    for path in paths:
        for name in names_of(path):
            by_name.setdefault(name, []).append(path)
    return by_name
