"""A set of files behind one interface, whether they lie on the disk, in the index, in a commit or in memory."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from kbcheck.repo.git import Git
from kbcheck.system.paths import folders_up
from kbcheck.text.decoding import MAX_DOCUMENT_BYTES, UnreadableError

UNKNOWN_ID = "?"
"""The id of a disk file that has not been hashed."""

LEAVES_REPOSITORY = UnreadableError(
    "it is a symlink that leaves the repository", "copy the file in, or exclude it"
)
DANGLING = UnreadableError("it is a symlink to nothing", "point it at a file, or remove it")


class DiskFile(NamedTuple):
    """A file that a worker process can read for itself."""

    name: str
    id: str


Content = bytes | DiskFile | UnreadableError


def blob_id(data: bytes, width: int = 40) -> str:
    """git's id for the bytes, so that the disk and git share cached records."""
    digest = hashlib.sha256() if width == 64 else hashlib.sha1(usedforsecurity=False)
    digest.update(b"blob %d\0" % len(data))
    digest.update(data)
    return digest.hexdigest()


class Tree:
    def __init__(self, root: str, git: Git | None) -> None:
        self.root = root
        self.git = git
        self.files: dict[str, str] = {}
        """An id for each path; equal ids mean equal contents."""
        self.symlinks: set[str] = set()
        self.closed_folders: set[str] = set()
        """Submodules and symlinked folders: they exist, but what they hold is not known."""
        self.has_read_unhashed = False
        """Whether a file that has no id was read. Nothing would show an edit to it, so no result may be cached."""

    def contents(
        self, paths: Sequence[str], limit: int = MAX_DOCUMENT_BYTES
    ) -> Iterator[bytes | UnreadableError]:
        raise NotImplementedError

    def portable_contents(self, paths: Sequence[str]) -> Sequence[Content]:
        """The contents in the form that is cheapest to hand to another process."""
        return list(self.contents(paths))

    def name_on_disk(self, path: str) -> str | None:
        """Where a part of the file can be read without the rest, if anywhere."""
        return None

    def read(self, path: str, limit: int = MAX_DOCUMENT_BYTES) -> bytes:
        content = next(self.contents([path], limit))
        if isinstance(content, UnreadableError):
            raise content
        return content

    def read_or_empty(self, path: str, limit: int = MAX_DOCUMENT_BYTES) -> bytes:
        content = next(self.contents([path], limit)) if path in self.files else b""
        return content if isinstance(content, bytes) else b""

    def is_unknown(self, path: str) -> bool:
        """Whether the path lies where the tree cannot see."""
        return bool(self.closed_folders) and not self.closed_folders.isdisjoint(folders_up(f"{path}/"))

    @cached_property
    def paths(self) -> list[str]:
        return sorted(self.files)

    def sorted_ids(self) -> list[str]:
        """The id of each of `paths`. git lists files in that order already."""
        if list(self.files) == self.paths:
            return list(self.files.values())
        return list(map(self.files.__getitem__, self.paths))


class EditedTree(Tree):
    """Another tree with some files replaced, in memory."""

    def __init__(self, under: Tree, edits: Mapping[str, bytes]) -> None:
        super().__init__(under.root, under.git)
        self.under: Tree = under.under if isinstance(under, EditedTree) else under
        self.edits: dict[str, bytes] = {**(under.edits if isinstance(under, EditedTree) else {}), **edits}
        self.files = under.files | {path: blob_id(data) for path, data in edits.items()}
        self.symlinks, self.closed_folders = under.symlinks, under.closed_folders

    def contents(
        self, paths: Sequence[str], limit: int = MAX_DOCUMENT_BYTES
    ) -> Iterator[bytes | UnreadableError]:
        unedited = self.under.contents([path for path in paths if path not in self.edits], limit)
        return (self.edits[path] if path in self.edits else next(unedited) for path in paths)

    def is_unknown(self, path: str) -> bool:
        return self.under.is_unknown(path)


class MovedTree(Tree):
    """Another tree with some files under new paths, in memory. A file whose new path is None is gone."""

    def __init__(self, under: Tree, moves: Mapping[str, str | None]) -> None:
        super().__init__(under.root, under.git)
        self._under = under
        self._origins = {new: old for old, new in moves.items() if new is not None}
        self.files = {path: blob for path, blob in under.files.items() if path not in moves}
        self.files |= {new: under.files[old] for new, old in self._origins.items()}
        self.symlinks = {new for path in under.symlinks if (new := moves.get(path, path))}
        self.closed_folders = under.closed_folders

    def contents(
        self, paths: Sequence[str], limit: int = MAX_DOCUMENT_BYTES
    ) -> Iterator[bytes | UnreadableError]:
        return self._under.contents([self._origins.get(path, path) for path in paths], limit)

    def portable_contents(self, paths: Sequence[str]) -> Sequence[Content]:
        return self._under.portable_contents([self._origins.get(path, path) for path in paths])

    def is_unknown(self, path: str) -> bool:
        return self._under.is_unknown(path)
