"""Maps that are a few changes in memory on top of a large one in the cache."""

from collections.abc import Iterator, Mapping

from kbcheck.system.cache import Cache


class Table:
    def __init__(
        self, stored: tuple[Cache, str] | None = None, changes: Mapping[str, str | None] | None = None
    ) -> None:
        self.stored = stored
        """The cache, and the area of it that holds the rows."""
        self.changes: dict[str, str | None] = dict(changes or {})
        """None marks a key that was removed."""

    def fork(self) -> "Table":
        return Table(self.stored, self.changes)

    def get(self, key: str) -> str | None:
        if self.stored is None or key in self.changes:
            return self.changes.get(key)
        cache, area = self.stored
        return cache.get(area, key)

    def items(self) -> Iterator[tuple[str, str]]:
        if self.stored:
            cache, area = self.stored
            yield from (item for item in cache.items(area) if item[0] not in self.changes)
        yield from ((key, value) for key, value in self.changes.items() if value is not None)

    def keys_that_differ(self, other: "Table") -> set[str]:
        if self.stored == other.stored:
            keys = {key for key, _ in self.changes.items() ^ other.changes.items()}
        else:
            keys = {key for table in (self, other) for key, _ in table.items()}
        return {key for key in keys if self.get(key) != other.get(key)}

    def save(self, cache: Cache, area: str) -> None:
        if self.stored == (cache, area):
            cache.update(area, self.changes)
        else:
            entries = dict(self.items())
            cache.clear(area)
            cache.update(area, entries)
