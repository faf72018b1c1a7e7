"""The files of a topic with their ids, in a form that is quick to store and to compare."""

from bisect import bisect_left
from collections.abc import Sequence
from hashlib import sha256
from itertools import chain, pairwise

PART_SIZE = 256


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
        starts = self.paths[PART_SIZE::PART_SIZE]
        return {
            path
            for own, others in zip(self.cut(starts), other.cut(starts), strict=True)
            if own.ids != others.ids or own.paths != others.paths
            for path, _ in own.as_dict().items() ^ others.as_dict().items()
        }

    def cut(self, starts: Sequence[str]) -> list["Listing"]:
        """The part before the first of these sorted paths, and the part from each to the next."""
        edges = [0, *(bisect_left(self.paths, start) for start in starts), len(self.paths)]
        return [Listing(self.paths[start:end], self.ids[start:end]) for start, end in pairwise(edges)]

    @classmethod
    def joined(cls, parts: Sequence["Listing"]) -> "Listing":
        return cls([*chain(*(part.paths for part in parts))], [*chain(*(part.ids for part in parts))])

    def as_dict(self) -> dict[str, str]:
        return dict(zip(self.paths, self.ids, strict=True))

    def as_text(self) -> str:
        return "\0".join([*self.paths, *self.ids, ""])

    def digest(self) -> str:
        return sha256(self.as_text().encode("utf-8", "surrogatepass")).hexdigest()

    @classmethod
    def from_text(cls, text: str) -> "Listing":
        fields = text.split("\0")
        return cls(fields[: len(fields) // 2], fields[len(fields) // 2 : -1])
