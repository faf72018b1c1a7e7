"""A topic index in the cache, laid out so that a run reads and rewrites only the parts that it touches."""

import os

from kbcheck.index.log_index import LogHeader, LogIndex
from kbcheck.index.postings import Postings
from kbcheck.index.stored_listing import StoredListing
from kbcheck.index.tables import Table
from kbcheck.index.topic_index import TopicIndex
from kbcheck.kb.log import LogFlaw
from kbcheck.pages.record import decode_json, encode_json
from kbcheck.repo.listing import Listing
from kbcheck.system.cache import Cache


class Snapshots:
    def __init__(self, cache: Cache, slot: str) -> None:
        self._cache = cache
        self._slot = slot
        self._headers: dict[str, str | None] = {}
        self._loaded: dict[str, TopicIndex] = {}

    def has(self, root: str) -> bool:
        return self._header(root) is not None

    def load(self, root: str, like: Listing) -> TopicIndex | None:
        """The more of its listing is `like` the given one, the less is read."""
        if root not in self._loaded and (text := self._header(root)):
            self._loaded[root] = self._decode(root, text, like)
        return self._loaded.get(root)

    def _decode(self, root: str, text: str, like: Listing) -> TopicIndex:
        area, header = self._area(root), decode_json(text)

        def table(name: str) -> Table:
            return Table((self._cache, f"{area} {name}"))

        index = TopicIndex(header["fingerprint"])
        index.listing = self._listing(root).load(like)
        index.records, index.scans, index.words = table("records"), table("scans"), table("words")
        index.postings = Postings(table("postings"))
        index.terms, index.pages, index.roles = header["terms"], header["pages"], header["roles"]
        *log, flaw = header["log"]
        log_header = LogHeader(*log)._replace(flaw=LogFlaw(*flaw) if flaw else None)
        index.log = LogIndex(log_header, table("rows"), Postings(table("bodies")))
        return index

    def save(self, root: str, index: TopicIndex) -> None:
        """Stores the index, inside `Cache.writing`, unless another run has saved the topic since this one read it."""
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
        for name, table in tables.items():
            table.save(self._cache, f"{area} {name}")
        listing = self._listing(root).replaced_by(index.listing)
        self._cache.put(area, "files", encode_json([listing.starts, listing.digests]))
        header = {
            "fingerprint": index.fingerprint,
            "terms": index.terms,
            "pages": index.pages,
            "roles": index.roles,
            "log": index.log.header,
            "generation": os.urandom(8).hex(),
        }
        self._cache.put(area, "header", encode_json(header))

    def _listing(self, root: str) -> StoredListing:
        area = self._area(root)
        parts = decode_json(self._cache.require(area, "files")) if self.has(root) else ()
        return StoredListing(self._cache, f"{area} files", *parts)

    def _header(self, root: str) -> str | None:
        if root not in self._headers:
            self._headers[root] = self._cache.get(self._area(root), "header")
        return self._headers[root]

    def _area(self, root: str) -> str:
        return f"{self._slot} {root!a}"
