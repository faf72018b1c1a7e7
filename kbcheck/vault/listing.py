"""The files of a topic with their ids, in a form that is quick to store and to compare."""

from bisect import bisect_left
from functools import cached_property
from itertools import compress
from operator import ne

_STRETCH = 8000


class Listing:
    """The paths are sorted. Joined, each path or id ends in NUL; either form is made from the other on demand."""

    @classmethod
    def of(cls, paths: list[str], joined_paths: str, ids: list[str]) -> "Listing":
        listing = cls(joined_paths, "\0".join([*ids, ""]))
        listing.paths, listing.ids = paths, ids
        return listing

    def __init__(self, joined_paths: str = "", joined_ids: str = "") -> None:
        self.joined_paths = joined_paths
        self.joined_ids = joined_ids

    @cached_property
    def paths(self) -> list[str]:
        return self.joined_paths.split("\0")[:-1]

    @cached_property
    def ids(self) -> list[str]:
        return self.joined_ids.split("\0")[:-1]

    def __contains__(self, path: str) -> bool:
        position = bisect_left(self.paths, path)
        return self.paths[position : position + 1] == [path]

    def differences(self, other: "Listing") -> set[str]:
        """The paths that only one has, or that have another id in each."""
        if self.joined_paths == other.joined_paths:
            other.paths = self.paths
            if (
                len(self.joined_ids) == len(other.joined_ids)
                and (few := self._few_differences(other)) is not None
            ):
                return few
            return set(compress(self.paths, map(ne, self.ids, other.ids)))
        mine, theirs = (dict(zip(one.paths, one.ids, strict=True)) for one in (self, other))
        return {path for path, _ in mine.items() ^ theirs.items()}

    def _few_differences(self, other: "Listing") -> set[str] | None:
        """Compares long stretches of ids at once, and looks closer only where they differ."""
        found: set[str] = set()
        first = position = 0
        while position < len(self.joined_ids):
            end = self.joined_ids.find("\0", position + _STRETCH) + 1 or len(self.joined_ids)
            mine, theirs = self.joined_ids[position:end], other.joined_ids[position:end]
            count = mine.count("\0")
            if mine != theirs:
                if theirs.count("\0") != count or theirs[-1] != "\0":
                    return None
                found.update(
                    compress(self.paths[first : first + count], map(ne, mine.split("\0"), theirs.split("\0")))
                )
            first, position = first + count, end
        return found
