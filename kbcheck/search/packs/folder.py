"""A pack's files, on the disk or in a tree. Paths are relative to the pack's folder."""

import errno
import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Protocol

from kbcheck.repo.tree import Tree
from kbcheck.system.atomic import replace_file, writable_name
from kbcheck.system.files import read_file
from kbcheck.system.paths import is_within, native, portable, tree_path
from kbcheck.text.decoding import MIB, UnreadableError
from kbcheck.topics.discovery import paths_under

COMMUNITY_SCOPE = "@docspack-community"

_MAX_BYTES = 256 * MIB
_LEAVES = UnreadableError("it is a symlink that leaves the pack", "copy the file in")


class PackFolder(Protocol):
    def read(self, path: str) -> bytes | UnreadableError | None:
        """None if there is no such file."""

    def stays_inside(self, path: str, folder: str) -> bool:
        """Whether no symlink takes a path out of the folder that it starts with."""

    def names_in(self, folder: str) -> list[str]: ...

    def holds(self, files: Sequence[tuple[str, bytes]]) -> Iterator[bool]:
        """Whether each file has these bytes, but for line ends that git has converted."""


def _is_same(found: bytes | UnreadableError | None, wanted: bytes) -> bool:
    return isinstance(found, bytes) and found.replace(b"\r\n", b"\n") == wanted


class TreeFolder:
    """A tree does not say where a symlink leads, so none is followed."""

    def __init__(self, tree: Tree, root: str) -> None:
        self._tree = tree
        self._root = root

    def read(self, path: str) -> bytes | UnreadableError | None:
        if not self.stays_inside(path, ""):
            return _LEAVES
        name = self._root + path
        return next(self._tree.contents([name], _MAX_BYTES)) if name in self._tree.files else None

    def stays_inside(self, path: str, folder: str) -> bool:
        return self._root + path not in self._tree.symlinks and not self._tree.is_unknown(self._root + path)

    def names_in(self, folder: str) -> list[str]:
        start = self._root + folder
        return [
            path[len(start) :]
            for path in paths_under(self._tree.paths, start)
            if "/" not in path[len(start) :]
        ]

    def holds(self, files: Sequence[tuple[str, bytes]]) -> Iterator[bool]:
        there = [name for path, _ in files if (name := self._root + path) in self._tree.files]
        found = dict(zip(there, self._tree.contents(there, _MAX_BYTES), strict=True))
        return (_is_same(found.get(self._root + path), data) for path, data in files)


class DiskFolder:
    def __init__(self, name: str) -> None:
        self.name = os.path.realpath(name)

    def read(self, path: str) -> bytes | UnreadableError | None:
        name = os.path.realpath(native(self.name, path))
        if not is_within(self.name, name):
            return _LEAVES
        return read_file(name, _MAX_BYTES) if os.path.lexists(name) else None

    def stays_inside(self, path: str, folder: str) -> bool:
        return is_within(native(self.name, folder.rstrip("/")), os.path.realpath(native(self.name, path)))

    def names_in(self, folder: str) -> list[str]:
        return _listed(native(self.name, folder))

    def holds(self, files: Sequence[tuple[str, bytes]]) -> Iterator[bool]:
        return (_is_same(self.read(path), data) for path, data in files)


class WritableFolder(DiskFolder):
    def __init__(self, name: str, workspace_root: str) -> None:
        """Raises `OSError` if the folder is a symlink, or lies behind one that the workspace holds."""
        name = os.path.abspath(name)
        parent, last = os.path.split(name)
        if is_within(workspace_root, name):
            self._checked(workspace_root, tree_path(workspace_root, name))
        else:
            self._checked(os.path.realpath(parent), portable(last))
        super().__init__(name)

    def require_no_symlinks(self, paths: Sequence[str]) -> None:
        for path in paths:
            self._checked(self.name, path)

    def write(self, path: str, data: bytes) -> None:
        name = self._checked(self.name, path)
        os.makedirs(os.path.dirname(name), exist_ok=True)
        try:
            # There is nothing to lose in a new file, and waiting for the disk would take most of a first build.
            with open(name, "xb") as file:
                file.write(data)
        except FileExistsError:
            replace_file(name, data)

    def remove(self, path: str) -> None:
        with suppress(FileNotFoundError):
            os.remove(self._checked(self.name, path))

    @staticmethod
    def _checked(root: str, path: str) -> str:
        try:
            return writable_name(root, path)
        except OSError as error:
            raise OSError(errno.ELOOP, error.strerror, native(root, path)) from None


def installed_packs(start: str) -> dict[str, str]:
    """The folder of each by its package's name. As in Node, the nearest `node_modules` wins."""
    found: dict[str, str] = {}
    while True:
        modules = os.path.join(start, "node_modules")
        for scope in (name for name in _listed(modules) if name.startswith("@")):
            for name in _listed(os.path.join(modules, scope)):
                folder = os.path.join(modules, scope, name)
                if (name == "docspack" or (scope == COMMUNITY_SCOPE and name[0] != ".")) and os.path.isdir(
                    folder
                ):
                    found.setdefault(f"{scope}/{name}", folder)
        if start == (start := os.path.dirname(start)):
            return dict(sorted(found.items()))


def _listed(folder: str) -> list[str]:
    try:
        return sorted(map(portable, os.listdir(folder)))
    except OSError:
        return []
