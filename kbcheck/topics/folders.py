"""Files seen as folders: those of a tree, or those on the disk, listed only as far as they are asked for."""

import os
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase

from kbcheck.pages.vocabulary import HIDDEN_SOURCES, HIDDEN_WIKI
from kbcheck.repo.tree import Tree
from kbcheck.system.files import walk
from kbcheck.system.paths import folders_of, is_markdown, native, parent_of, portable

_FEW_FILES = 100
_MARKING_PAGES = ("Home.md", "CLAUDE.md", "SKILL.md")


def name_of(folder: str) -> str:
    return folder[folder.rfind("/", 0, -1) + 1 : -1]


def is_hidden(path: str, *, but: tuple[str, ...] = (HIDDEN_WIKI,)) -> bool:
    """Whether any name in the path starts with a dot, `but` for those of the given folders."""
    if not (path.startswith(".") or "/." in path):
        return False
    return any(name.startswith(".") and f"{name}/" not in but for name in path.split("/"))


def is_passed_over(path: str, *, but: tuple[str, ...] = (HIDDEN_WIKI, HIDDEN_SOURCES)) -> bool:
    """Whether it is hidden or installed, and so is nobody's page."""
    return is_hidden(path, but=but) or "node_modules/" in path


class Folders:
    def has(self, path: str) -> bool:
        """Whether there is such a file, or with a final `/` such a folder."""
        raise NotImplementedError

    def children(self, folder: str) -> list[str]:
        raise NotImplementedError

    def files_in(self, folder: str) -> Iterator[str]:
        raise NotImplementedError

    def under(self, folder: str) -> Iterator[str]:
        """The files at any depth."""
        raise NotImplementedError

    def has_any(self, folder: str, names: Iterable[str]) -> bool:
        return any(self.has(folder + name) for name in names)

    def pages_under(self, folder: str) -> Iterator[str]:
        return filter(is_markdown, self.under(folder))

    def has_pages(self, folder: str) -> bool:
        return any(self.pages_under(folder))

    def matching(self, folder: str, glob: str) -> list[str]:
        """The files, or for a glob that ends in `/` the folders. `*` stands for part of one name."""
        *names, last = glob.split("/")
        found = [folder]
        for name in names:
            found = [
                one for above in found for one in self.children(above) if fnmatchcase(name_of(one), name)
            ]
        if not last:
            return found
        return [
            one for above in found for one in self.files_in(above) if fnmatchcase(one[len(above) :], last)
        ]


class TreeFolders(Folders):
    def __init__(self, tree: Tree) -> None:
        self._paths = tree.paths
        self._files = tree.files
        self.all = set(folders_of(tree.paths))
        self._children: dict[str, list[str]] = {}
        for folder in sorted(self.all - {""}):
            self._children.setdefault(parent_of(folder), []).append(folder)
        self.unmarked = set(filter(self._holds_only_pages, self.all - self._children.keys() - {""}))
        """Most folders: nothing in them can mark a topic or a tool, so a hook need not look."""

    def has(self, path: str) -> bool:
        return path in self._files or path in self.all

    def has_any(self, folder: str, names: Iterable[str]) -> bool:
        paths = [folder + name for name in names]
        return not (self._files.keys().isdisjoint(paths) and self.all.isdisjoint(paths))

    def children(self, folder: str) -> list[str]:
        return self._children.get(folder, [])

    def files_in(self, folder: str) -> Iterator[str]:
        paths = self._paths
        position = bisect_left(paths, folder)
        while position < len(paths) and paths[position].startswith(folder):
            slash = paths[position].find("/", len(folder))
            if slash < 0:
                yield paths[position]
            position = position + 1 if slash < 0 else bisect_left(paths, f"{paths[position][:slash]}0")

    def under(self, folder: str) -> Iterator[str]:
        start = bisect_left(self._paths, folder)
        end = bisect_left(self._paths, f"{folder[:-1]}0") if folder else len(self._paths)
        return map(self._paths.__getitem__, range(start, end))

    def _holds_only_pages(self, folder: str) -> bool:
        start = bisect_left(self._paths, folder)
        end = bisect_left(self._paths, f"{folder[:-1]}0", start)
        if end - start > _FEW_FILES or any(folder + name in self._files for name in _MARKING_PAGES):
            return False
        return "\0".join(self._paths[start:end]).count(".md\0") == end - start - 1 and self._paths[
            end - 1
        ].endswith(".md")


class DiskFolders(Folders):
    def __init__(self, root: str) -> None:
        self._root = root
        self._listings: dict[str, dict[str, None]] = {}

    def has(self, path: str) -> bool:
        # A listing has the names as they are stored, where the system would find one in any case.
        return path in self._listing(parent_of(path)) if path else True

    def children(self, folder: str) -> list[str]:
        return [path for path in self._listing(folder) if path.endswith("/")]

    def files_in(self, folder: str) -> Iterator[str]:
        return (path for path in self._listing(folder) if not path.endswith("/"))

    def under(self, folder: str) -> Iterator[str]:
        return walk(self._root, folder)

    def _listing(self, folder: str) -> dict[str, None]:
        if folder not in self._listings:
            try:
                with os.scandir(native(self._root, folder)) as scan:
                    names = [
                        portable(one.name) + ("/" if one.is_dir(follow_symlinks=False) else "")
                        for one in scan
                    ]
            except OSError:
                names = []
            self._listings[folder] = dict.fromkeys(folder + name for name in sorted(names))
        return self._listings[folder]
