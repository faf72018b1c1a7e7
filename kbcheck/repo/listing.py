"""The files of a topic with their ids, in a form that is quick to store and to compare.

Listings are compared in stretches of neighbouring paths, and only a stretch that differs is looked at closely.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from hashlib import sha1
from itertools import pairwise

STRETCH = 256


class Listing:
    def __init__(self, paths: Sequence[str] = (), ids: Sequence[str] = ()) -> None:
        self.paths = paths
        """Sorted."""
        self.ids = ids

    def __contains__(self, path: str) -> bool:
        position = bisect_left(self.paths, path)
        return position < len(self.paths) and self.paths[position] == path

    def differences(self, other: "Listing") -> set[str]:
        """The paths that only one has, or that have another id in each."""
        firsts = ["", *self.paths[STRETCH::STRETCH]]
        found: set[str] = set()
        for mine, theirs in zip(self.stretches(firsts), other.stretches(firsts), strict=True):
            if not mine.equals(theirs):
                found.update(path for path, _ in mine.as_dict().items() ^ theirs.as_dict().items())
        return found

    def stretches(self, firsts: list[str]) -> Iterator["Listing"]:
        """Cut before each of these paths, which need not be in the listing."""
        cuts = [*(bisect_left(self.paths, first) for first in firsts), len(self.paths)]
        return (Listing(self.paths[start:end], self.ids[start:end]) for start, end in pairwise(cuts))

    def equals(self, other: "Listing") -> bool:
        return self.ids == other.ids and self.paths == other.paths

    def as_dict(self) -> dict[str, str]:
        return dict(zip(self.paths, self.ids, strict=True))

    def as_text(self) -> str:
        return "\0".join([*self.paths, *self.ids, ""])

    def digest(self) -> str:
        return sha1(self.as_text().encode("utf-8", "surrogatepass"), usedforsecurity=False).hexdigest()

    @classmethod
    def from_text(cls, text: str) -> "Listing":
        fields = text.split("\0")
        return cls(fields[: len(fields) // 2], fields[len(fields) // 2 : -1])


class StoredListing:
    """A listing in the cache. A stretch is read only if its digest shows that it differs."""

    def __init__(self, digests: dict[str, str], read: Callable[[str], str]) -> None:
        """Both arguments take the path at which a stretch starts."""
        self._digests = digests
        self._firsts = sorted(digests)
        self._read = read
        self._known: dict[str, Listing] = {}

    def __contains__(self, path: str) -> bool:
        return path in self._stretch(self._firsts[bisect_right(self._firsts, path) - 1])

    def differences(self, other: Listing) -> set[str]:
        return {
            path
            for first, theirs in self._unequal(other)
            for path in self._stretch(first).differences(theirs)
        }

    def updated(self, listing: Listing) -> tuple[dict[str, str], dict[str, str]]:
        """What to store for another listing: the digests of all its stretches, and the texts of the new ones."""
        digests, texts = dict(self._digests), {}
        for first, stretch in self._unequal(listing):
            firsts = [first, *stretch.paths[STRETCH : -STRETCH // 2 : STRETCH]]
            for start, piece in zip(firsts, stretch.stretches(firsts), strict=True):
                digests[start], texts[start] = piece.digest(), piece.as_text()
        return digests, texts

    def _unequal(self, other: Listing) -> Iterator[tuple[str, Listing]]:
        for first, theirs in zip(self._firsts, other.stretches(self._firsts), strict=True):
            if first in self._known:
                if not self._known[first].equals(theirs):
                    yield first, theirs
            elif theirs.digest() == self._digests[first]:
                self._known[first] = theirs
            else:
                yield first, theirs

    def _stretch(self, first: str) -> Listing:
        if first not in self._known:
            is_empty = self._digests[first] == Listing().digest()
            self._known[first] = Listing() if is_empty else Listing.from_text(self._read(first))
        return self._known[first]


def nothing_stored() -> StoredListing:
    return StoredListing({"": Listing().digest()}, lambda _: "")
