"""The files of a topic with their ids, in a form that is quick to store and to compare."""

from bisect import bisect_left
from collections.abc import Sequence
from hashlib import sha256
from itertools import compress
from operator import ne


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
        if self.paths == other.paths:
            return set(compress(self.paths, map(ne, self.ids, other.ids)))
        return {path for path, _ in self.as_dict().items() ^ other.as_dict().items()}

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
