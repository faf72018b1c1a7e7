"""A topic's listing in the cache, in parts that are named by their digests.

Nearly all parts are those of the tree at hand, and so need be neither read nor written.
"""

from collections.abc import Sequence

from kbcheck.repo.listing import PART_SIZE, Listing
from kbcheck.system.cache import Cache


class StoredListing:
    def __init__(
        self, cache: Cache, area: str, starts: Sequence[str] = (), digests: Sequence[str] = ()
    ) -> None:
        self._cache, self._area = cache, area
        self.starts = starts
        """The paths at which it is cut."""
        self.digests = digests

    def load(self, like: Listing) -> Listing:
        parts = [
            part if part.digest() == digest else Listing.from_text(self._cache.require(self._area, digest))
            for part, digest in zip(like.cut(self.starts), self.digests, strict=True)
        ]
        return Listing.joined(parts)

    def replaced_by(self, listing: Listing) -> "StoredListing":
        """Stores the listing, inside `Cache.writing`."""
        starts, parts = self.starts, listing.cut(self.starts)
        if not all(0 < len(part.paths) <= 2 * PART_SIZE for part in parts):
            starts = listing.paths[PART_SIZE::PART_SIZE]
            parts = listing.cut(starts)
        by_digest, known = {part.digest(): part for part in parts}, set(self.digests)
        self._cache.update(self._area, dict.fromkeys(known - by_digest.keys()))
        self._cache.update(self._area, {one: by_digest[one].as_text() for one in by_digest.keys() - known})
        return StoredListing(self._cache, self._area, starts, list(by_digest))
