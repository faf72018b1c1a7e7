"""A topic index in the cache, laid out so that a run reads and rewrites only the parts that it touches."""

import os
from collections.abc import Iterator, Sequence
from zlib import crc32

from kbcheck.index.log_index import LogHeader, LogIndex
from kbcheck.index.postings import Postings
from kbcheck.index.tables import Table
from kbcheck.index.topic_index import TopicIndex
from kbcheck.kb.log import Flaw
from kbcheck.pages.record import decode_json, encode_json
from kbcheck.repo.listing import Listing, StoredListing, nothing_stored
from kbcheck.system.cache import Cache

_BUCKET_CHARACTERS = 8000
_KEPT_BUCKETS = 4000


class Shelf:
    """A stored table. Its entries are hashed into a fixed number of buckets, each one value of the cache."""

    def __init__(self, cache: Cache, area: str, name: str, buckets: int) -> None:
        self._cache, self._area, self._name = cache, area, name
        self.buckets = buckets
        self._loaded: dict[int, dict[str, str]] = {}

    def get(self, key: str) -> str | None:
        number = self._number(key)
        if number not in self._loaded:
            if len(self._loaded) >= _KEPT_BUCKETS:
                self._loaded.clear()
            self._loaded[number] = dict(self._read(number))
        return self._loaded[number].get(key)

    def items(self, containing: Sequence[str] = ()) -> Iterator[tuple[str, str]]:
        needles = [[char.encode() for char in chars] for chars in containing]
        for number in range(self.buckets):
            data = self._cache.require_bytes(self._area, f"{self._name} {number}")
            if not needles or any(all(map(data.__contains__, chars)) for chars in needles):
                yield from _entries(data.decode("utf-8", "surrogatepass"))

    def write(self, changes: dict[str, str | None], *, is_new: bool) -> None:
        touched: dict[int, dict[str, str | None]] = {number: {} for number in range(self.buckets * is_new)}
        for key, value in changes.items():
            touched.setdefault(self._number(key), {})[key] = value
        for number, entries in touched.items():
            merged = entries if is_new else {**dict(self._read(number)), **entries}
            text = "".join([f"{key}\0{value}\0" for key, value in merged.items() if value is not None])
            self._cache.put(self._area, f"{self._name} {number}", text)

    def _number(self, key: str) -> int:
        return crc32(key.encode("utf-8", "surrogatepass")) % self.buckets

    def _read(self, number: int) -> Iterator[tuple[str, str]]:
        return _entries(self._cache.require(self._area, f"{self._name} {number}"))


def _entries(bucket: str) -> Iterator[tuple[str, str]]:
    fields = iter(bucket.split("\0"))
    return zip(fields, fields, strict=False)


def _stretch_key(first: str) -> str:
    return f"files {first!a}"


class Snapshots:
    def __init__(self, cache: Cache, slot: str) -> None:
        self._cache = cache
        self._slot = slot
        self._headers: dict[str, str | None] = {}
        self._loaded: dict[str, TopicIndex] = {}

    def has(self, root: str) -> bool:
        return self._header(root) is not None

    def load(self, root: str) -> TopicIndex | None:
        if root not in self._loaded and (text := self._header(root)):
            self._loaded[root] = self._decode(root, text)
        return self._loaded.get(root)

    def _decode(self, root: str, text: str) -> TopicIndex:
        area, header = self._area(root), decode_json(text)
        tables = {
            name: Table(Shelf(self._cache, area, name, count)) for name, count in header["buckets"].items()
        }
        index = TopicIndex(header["fingerprint"])
        index.listing = StoredListing(
            header["files"], lambda first: self._cache.require(area, _stretch_key(first))
        )
        index.records, index.scans, index.words = tables["records"], tables["scans"], tables["words"]
        index.postings = Postings(tables["postings"])
        index.terms, index.pages, index.roles = header["terms"], header["pages"], header["roles"]
        *log, flaw = header["log"]
        log_header = LogHeader(*log)._replace(flaw=Flaw(*flaw) if flaw else None)
        index.log = LogIndex(log_header, tables["rows"], Postings(tables["bodies"]))
        return index

    def save(self, root: str, index: TopicIndex) -> None:
        """Inside `Cache.writing`. Does nothing if another run has saved the topic since this one read it."""
        area = self._area(root)
        if self._cache.get(area, "header") != self._header(root):
            return
        tables = {
            "records": index.records,
            "scans": index.scans,
            "words": index.words,
            "postings": index.postings.as_table(),
            "rows": index.log.rows,
            "bodies": index.log.bodies.as_table(),
        }
        if is_new := all(table.stored is None for table in tables.values()):
            self._cache.clear(area)
        header = {
            "fingerprint": index.fingerprint,
            "buckets": {name: self._save_table(area, name, table) for name, table in tables.items()},
            "files": self._save_listing(root, index, is_new=is_new),
            "terms": index.terms,
            "pages": index.pages,
            "roles": index.roles,
            "log": index.log.header,
            "generation": os.urandom(8).hex(),
        }
        self._cache.put(area, "header", encode_json(header))

    def _save_listing(self, root: str, index: TopicIndex, *, is_new: bool) -> dict[str, str]:
        stored = nothing_stored() if is_new else self._loaded[root].listing
        assert isinstance(stored, StoredListing)
        assert isinstance(index.listing, Listing)
        digests, texts = stored.updated(index.listing)
        for first, text in texts.items():
            self._cache.put(self._area(root), _stretch_key(first), text)
        return digests

    def _save_table(self, area: str, name: str, table: Table) -> int:
        size = sum(len(key) + len(value) for key, value in table.changes.items() if value)
        shelf = table.stored
        if isinstance(shelf, Shelf) and size < 2 * shelf.buckets * _BUCKET_CHARACTERS:
            shelf.write(table.changes, is_new=False)
            return shelf.buckets
        entries: dict[str, str | None] = dict(table.items())
        fresh = Shelf(self._cache, area, name, size // _BUCKET_CHARACTERS + 1)
        fresh.write(entries, is_new=True)
        return fresh.buckets

    def _header(self, root: str) -> str | None:
        if root not in self._headers:
            self._headers[root] = self._cache.get(self._area(root), "header")
        return self._headers[root]

    def _area(self, root: str) -> str:
        return f"{self._slot} {root!a}"
