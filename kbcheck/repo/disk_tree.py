"""The files on the disk: those that git does not ignore, or all that lie in some folders."""

import os
import stat
import sys
import time
from collections.abc import Iterable, Iterator, Sequence

from kbcheck.pages.vocabulary import DATA_ENDINGS
from kbcheck.repo.differences import SYMLINK
from kbcheck.repo.git import Git
from kbcheck.repo.git_tree import GitTree, parse_listing
from kbcheck.repo.tree import (
    DANGLING,
    LEAVES_REPOSITORY,
    UNKNOWN_ID,
    Content,
    DiskFile,
    Tree,
    blob_id,
)
from kbcheck.system.files import MAX_LOG_BYTES, read_file, walk
from kbcheck.system.paths import folders_of, is_markdown, is_within, native, native_names, tree_path
from kbcheck.text.decoding import MAX_DOCUMENT_BYTES, UnreadableError

_HASHED_ENDINGS = (*DATA_ENDINGS, ".js", ".ts", ".mjs", ".mts", ".cjs")
# A file written this recently can change again within one tick of its timestamp.
_SETTLING_NANOSECONDS = 2_000_000_000


def is_hashed(path: str) -> bool:
    """Whether rules read such a file, so that it needs an id."""
    return is_markdown(path) or path.endswith(_HASHED_ENDINGS)


def _leads_elsewhere(folder: str) -> bool:
    """Whether it is a symlink, or on Windows a junction."""
    if sys.platform == "win32":
        return os.path.normcase(os.path.realpath(folder)) != os.path.normcase(folder)
    return os.path.islink(folder)


def _stamp(status: os.stat_result) -> int:
    """A number that differs between files and changes with each write; 0 where the system gives too little."""
    return status.st_ino and hash(
        (status.st_ino, status.st_dev, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
    )


class DiskTree(Tree):
    def __init__(self, root: str, git: Git | None = None, folders: Sequence[str] = ("",)) -> None:
        super().__init__(root, git)
        self.index: GitTree | None = None
        self._folders = tuple(folders)
        self._redirected: dict[str, str | UnreadableError] = {}
        self._only_in_index: set[str] = set()
        self._stamps: dict[str, int] = {}
        if git:
            self._list_with_git(git)
        else:
            for folder in folders:
                self._add(walk(root, folder))

    def contents(
        self, paths: Sequence[str], limit: int = MAX_DOCUMENT_BYTES
    ) -> Iterator[bytes | UnreadableError]:
        for path in paths:
            self.has_read_unhashed |= self.files.get(path) == UNKNOWN_ID
            found = self._locate(path)
            yield read_file(found.name, limit) if isinstance(found, DiskFile) else found

    def portable_contents(self, paths: Sequence[str]) -> Sequence[Content]:
        return [self._locate(path) for path in paths]

    def name_on_disk(self, path: str) -> str | None:
        found = self._locate(path) if path in self.files and path not in self._only_in_index else None
        return found.name if isinstance(found, DiskFile) else None

    def is_unknown(self, path: str) -> bool:
        return not f"{path}/".startswith(self._folders) or super().is_unknown(path)

    def identify(self, known: dict[int, str]) -> dict[int, str]:
        """Give the files that rules read their ids. `known` is what this returned last time: ids by stamp."""
        seen = {}
        for path, stamp in self._stamps.items():
            if blob := known.get(stamp):
                self.files[path] = seen[stamp] = blob
        width = len(next(iter(self.index.files.values()), "")) if self.index else 40
        for path in [path for path, blob in self.files.items() if blob is UNKNOWN_ID]:
            if is_hashed(path):
                is_settled = self._is_settled(path)
                data = next(
                    self.contents([path], MAX_LOG_BYTES if ".decisions/" in path else MAX_DOCUMENT_BYTES)
                )
                self.files[path] = blob_id(data, width) if isinstance(data, bytes) else f"!{data}"
                if is_settled and isinstance(data, bytes):
                    seen[self._stamps[path]] = self.files[path]
        self.has_read_unhashed = False
        return seen

    def _is_settled(self, path: str) -> bool:
        """Whether the file is as it was listed, and any later write is sure to change its stamp."""
        try:
            status = os.lstat(native(self.root, path))
        except OSError:
            return False
        age = time.time_ns() - max(status.st_mtime_ns, status.st_ctime_ns)
        return age > _SETTLING_NANOSECONDS and 0 != _stamp(status) == self._stamps.get(path)

    def differs_widely_from_index(self) -> bool:
        """Whether most pages have another id in the index, as where git converts line ends."""
        if self.index is None:
            return False
        sample = [path for path in self.paths[:: len(self.files) // 200 + 1] if is_markdown(path)]
        return (
            sum(self.index.files.get(path, self.files[path]) != self.files[path] for path in sample)
            > len(sample) / 2
        )

    def _locate(self, path: str) -> Content:
        if path in self._only_in_index:
            assert self.index
            return next(self.index.contents([path], MAX_LOG_BYTES))
        name = self._redirected.get(path) or native(self.root, path)
        return DiskFile(name, self.files[path]) if isinstance(name, str) else name

    def _list_with_git(self, git: Git) -> None:
        listing, untracked = git.start_index_listing(), git.start_untracked()
        regular, special = parse_listing(listing)
        index = self.index = GitTree(git, regular, special)
        folders = set(folders_of(index.paths))
        # The index may still list files under what has since become a symlink.
        linked = tuple(
            folder for folder in folders if folder and _leads_elsewhere(native(self.root, folder[:-1]))
        )
        self.closed_folders |= {*linked, *index.closed_folders}
        tracked = [*index.paths, *(path for path in special if path not in index.files)]
        absent = self._add([path for path in tracked if not path.startswith(linked)] if linked else tracked)
        others = untracked.output().split("\0")[:-1]
        self.closed_folders.update(path for path in others if path.endswith("/"))
        self._add(others)
        self._add_decisions(folders.union(folders_of(sorted(others))))
        # A sparse checkout keeps files in the index alone.
        for path in index.files.keys() & set(absent) - set(git.deleted_files()) if absent else ():
            self.files[path] = UNKNOWN_ID
            self._only_in_index.add(path)
        for path, (mode, blob) in special.items():
            # With `core.symlinks=false`, the disk holds a small file that names the target.
            if mode == SYMLINK and path in self._stamps and path in index.files:
                data = read_file(native(self.root, path), 4096)
                if isinstance(data, bytes) and blob_id(data, len(blob)) == blob:
                    del self._stamps[path]
                    self.symlinks.add(path)
                    self._only_in_index.add(path)

    def _add_decisions(self, folders: set[str]) -> None:
        """Lists the files in `.decisions/`, even where git ignores them."""
        for folder in folders | {""}:
            if (
                f"{folder}raw/" in folders
                or f"{folder}wiki/" in folders
                or f"{folder}topic.yaml" in self.files
            ):
                name = native(self.root, f"{folder}.decisions")
                if _leads_elsewhere(name):
                    self.closed_folders.add(f"{folder}.decisions/")
                elif not self.is_unknown(folder):
                    self._add(
                        path for path in walk(self.root, f"{folder}.decisions/") if path not in self.files
                    )

    def _add(self, paths: Iterable[str]) -> list[str]:
        """Lists these files, and returns those not on the disk. Asking by name finds one however it is spelled."""
        paths = list(paths)
        absent = []
        for path, name in zip(paths, native_names(self.root, paths), strict=True):
            try:
                status = os.lstat(name)
            except (FileNotFoundError, NotADirectoryError):
                absent.append(path)
                continue
            except OSError:
                self.files[path] = UNKNOWN_ID
                continue
            if stat.S_ISLNK(status.st_mode):
                self._add_symlink(path, name)
            elif not stat.S_ISDIR(status.st_mode):
                self.files[path] = UNKNOWN_ID
                self._stamps[path] = _stamp(status)
        return absent

    def _add_symlink(self, path: str, name: str) -> None:
        target = os.path.realpath(name)
        if os.path.isdir(target):
            self.closed_folders.add(f"{path}/")
            return
        self.files[path] = UNKNOWN_ID
        self.symlinks.add(path)
        if not is_within(self.root, target) or ".git" in tree_path(self.root, target).split("/"):
            self._redirected[path] = LEAVES_REPOSITORY
        else:
            self._redirected[path] = target if os.path.exists(target) else DANGLING
