"""A search index in the cache: one header, and segments that are written once and dropped whole."""

from collections.abc import Iterable, Mapping

from kbcheck.system.cache import Cache
from kbcheck.vault.session import Session


class SegmentStore:
    def __init__(self, session: Session, name: str) -> None:
        self._cache = session.cache
        self._root = session.workspace.root
        self._area = f"search {name!a}"
        self.header = self._cache.get(self._area, "header") if self._cache else None

    def read(self, segment: str, key: str) -> str:
        assert self._cache
        return self._cache.require(f"{self._area} {segment}", key)

    def save(self, header: str, added: Mapping[str, Mapping[str, str]], dropped: Iterable[str]) -> None:
        """Does nothing if another run has saved the index since this one read it."""
        # Writing ends a connection's consistent view, and this run has yet to read through its own.
        cache = Cache.open(self._root) if self._cache else None
        if cache is None:
            return
        try:
            with cache.writing():
                if cache.get(self._area, "header") != self.header:
                    return
                for segment in dropped:
                    cache.clear(f"{self._area} {segment}")
                for segment, values in added.items():
                    for key, value in values.items():
                        cache.put(f"{self._area} {segment}", key, value)
                cache.put(self._area, "header", header)
        finally:
            cache.close()
