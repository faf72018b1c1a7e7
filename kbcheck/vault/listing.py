"""The files of a topic with their ids, in a form that is quick to store and to compare."""

from bisect import bisect_left
from functools import cached_property
from itertools import compress
from operator import ne


class Listing:
    def __init__(self, joined_paths: str, ids: list[str], paths: list[str] | None = None) -> None:
        """The paths are sorted, and each ends in NUL when joined."""
        self.joined_paths = joined_paths
        self.ids = ids
        if paths is not None:
            self.paths = paths

    @cached_property
    def paths(self) -> list[str]:
        return self.joined_paths.split("\0")[:-1]

    def __contains__(self, path: str) -> bool:
        position = bisect_left(self.paths, path)
        return self.paths[position : position + 1] == [path]

    def differences(self, other: "Listing") -> set[str]:
        """The paths that only one has, or that have another id in each."""
        if self.joined_paths == other.joined_paths:
            other.paths = self.paths
            return set(compress(self.paths, map(ne, self.ids, other.ids)))
        mine, theirs = (dict(zip(one.paths, one.ids, strict=True)) for one in (self, other))
        return {path for path, _ in mine.items() ^ theirs.items()}
