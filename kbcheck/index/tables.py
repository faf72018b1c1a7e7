"""Maps that are a few changes in memory on top of a large one in the cache."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Protocol


class Stored(Protocol):
    def get(self, key: str) -> str | None: ...

    def items(self, containing: Sequence[str] = ()) -> Iterator[tuple[str, str]]: ...


class Table:
    """Strings by string. Neither may hold NUL."""

    def __init__(self, stored: Stored | None = None, changes: Mapping[str, str | None] | None = None) -> None:
        self.stored = stored
        self.changes: dict[str, str | None] = dict(changes or {})
        """None marks a key that was removed."""

    def fork(self) -> "Table":
        return Table(self.stored, self.changes)

    def get(self, key: str) -> str | None:
        if self.stored is None or key in self.changes:
            return self.changes.get(key)
        return self.stored.get(key)

    def items(self, containing: Sequence[str] = ()) -> Iterator[tuple[str, str]]:
        """With `containing`, it may leave out values that do not have all the characters of one of those."""
        changes = self.changes
        if self.stored:
            yield from (item for item in self.stored.items(containing) if item[0] not in changes)
        yield from ((key, value) for key, value in changes.items() if value is not None)

    def keys_that_differ(self, other: "Table") -> set[str]:
        if self.stored is other.stored:
            keys = {key for key, _ in self.changes.items() ^ other.changes.items()}
        else:
            keys = {key for table in (self, other) for key, _ in table.items()}
        return {key for key in keys if self.get(key) != other.get(key)}
