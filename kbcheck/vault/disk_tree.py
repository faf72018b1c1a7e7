"""The files on the disk: those that git does not ignore, or all that lie in some folders."""

import os
import stat
import time
from collections.abc import Iterable, Iterator, Sequence

from kbcheck.text.decoding import MAX_DOCUMENT_BYTES, UnreadableError, too_large
from kbcheck.vault.git import SYMLINK, Git
from kbcheck.vault.git_tree import GitTree, parse_listing
from kbcheck.vault.paths import folder_of, is_markdown, is_within, native, parent_of, portable, tree_path
from kbcheck.vault.tree import (
    DANGLING,
    LEAVES_REPOSITORY,
    MAX_LOG_BYTES,
    UNKNOWN_ID,
    Content,
    DiskFile,
    Tree,
    blob_id,
)

# Non-blocking, so that a named pipe cannot hang the run; no following, since symlinks are resolved beforehand.
_READ_FLAGS = os.O_RDONLY | sum(getattr(os, name, 0) for name in ("O_BINARY", "O_NONBLOCK", "O_NOFOLLOW"))
_NEVER_WALKED = (".git", "node_modules", "__pycache__")
_HASHED_ENDINGS = (".md", ".jsonl", ".yaml", ".toml", ".json", ".txt")
# A file written this recently can change again within one tick of its timestamp.
_SETTLING_NANOSECONDS = 2_000_000_000


def read_file(name: str, limit: int = MAX_DOCUMENT_BYTES) -> bytes | UnreadableError:
    try:
        descriptor = os.open(name, _READ_FLAGS)
        try:
            status = os.fstat(descriptor)
            if not stat.S_ISREG(status.st_mode):
                return UnreadableError("it is not a regular file", "remove it, or exclude it")
            if status.st_size > limit:
                return too_large(limit)
            data = os.read(descriptor, status.st_size + 1)
            while (
                len(data) != status.st_size and len(data) <= limit and (more := os.read(descriptor, 1 << 24))
            ):
                data += more
            return data
        finally:
            os.close(descriptor)
    except OSError as error:
        return UnreadableError(
            (error.strerror or "it cannot be opened").lower(), "check the file's permissions"
        )


def walk(root: str, folder: str) -> Iterator[tuple[str, os.DirEntry[str]]]:
    """Every entry that is not a real folder, with its path in the tree."""
    waiting = [folder]
    while waiting:
        folder = waiting.pop()
        try:
            with os.scandir(native(root, folder)) as scan:
                entries = list(scan)
        except OSError:
            continue
        if any(entry.name == "pyvenv.cfg" for entry in entries):
            continue
        for entry in entries:
            if not entry.is_dir(follow_symlinks=False):
                yield folder + portable(entry.name), entry
            elif entry.name not in _NEVER_WALKED:
                waiting.append(f"{folder}{portable(entry.name)}/")


class DiskTree(Tree):
    def __init__(self, root: str, git: Git | None = None, folders: Sequence[str] = ("",)) -> None:
        super().__init__(root, git)
        self.index: GitTree | None = None
        self._folders = tuple(folders)
        self._redirected: dict[str, str | UnreadableError] = {}
        self._only_in_index: set[str] = set()
        if git:
            self._list_with_git(git)
        else:
            for folder in folders:
                self._add(walk(root, folder))

    def contents(
        self, paths: Sequence[str], limit: int = MAX_DOCUMENT_BYTES
    ) -> Iterator[bytes | UnreadableError]:
        for path in paths:
            found = self._locate(path)
            yield read_file(found.name, limit) if isinstance(found, DiskFile) else found

    def portable_contents(self, paths: Sequence[str]) -> Sequence[Content]:
        return [self._locate(path) for path in paths]

    def is_unknown(self, path: str) -> bool:
        return not f"{path}/".startswith(self._folders) or super().is_unknown(path)

    def identify(self, known: dict[str, str]) -> dict[str, str]:
        """Give the files that rules read their ids. `known` is what this returned last time."""
        width = len(next(iter(self.index.files.values()), "")) if self.index else 40
        settled = time.time_ns() - _SETTLING_NANOSECONDS
        seen = {}
        for path in self.files:
            if not (path.endswith(_HASHED_ENDINGS) or is_markdown(path)):
                continue
            found = self._locate(path)
            if isinstance(found, DiskFile):
                try:
                    status = os.stat(found.name)
                except OSError:
                    continue
                stamp = f"{status.st_mtime_ns} {status.st_ctime_ns} {status.st_size} {status.st_ino} "
                if (entry := known.get(path, "")).startswith(stamp):
                    self.files[path], seen[path] = entry[len(stamp) :], entry
                    continue
                if not (is_markdown(path) or status.st_size <= MAX_DOCUMENT_BYTES or ".decisions/" in path):
                    continue
                found = read_file(found.name, MAX_DOCUMENT_BYTES if is_markdown(path) else MAX_LOG_BYTES)
                if isinstance(found, bytes) and max(status.st_mtime_ns, status.st_ctime_ns) < settled:
                    self.files[path] = blob_id(found, width)
                    seen[path] = stamp + self.files[path]
                    continue
            self.files[path] = blob_id(found, width) if isinstance(found, bytes) else f"!{found}"
        return seen

    def differs_widely_from_index(self) -> bool:
        """True where git converts line ends, so that the disk and the index share no records."""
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
        regular, special = parse_listing(listing.raw_output())
        self.index = GitTree(git, regular, special)
        listed = set(self.index.files) | set(special)
        deleted: set[str] = set()
        for entry in untracked.output().split("\0")[:-1]:
            if entry.endswith("/"):
                self.closed_folders.add(entry[2:])
            else:
                (deleted if entry[0] == "R" else listed).add(entry[2:])
        listed -= deleted
        folders = set(map(folder_of, listed))
        for folder in sorted(folders):
            self._add((path, entry) for path, entry in self._entries(folder) if path in listed)
        self._add_decisions(folders)
        for path in listed - self.files.keys():
            self._add_unseen(path, self.index)
        self.closed_folders |= self.index.closed_folders
        for path, (mode, _) in special.items():
            # With `core.symlinks=false`, the disk holds a small file that names the target.
            if (
                mode == SYMLINK
                and path in self.files
                and path in self.index.files
                and path not in self.symlinks
            ):
                data = read_file(native(self.root, path), 4096)
                if isinstance(data, bytes) and blob_id(data, len(special[path][1])) == special[path][1]:
                    self.symlinks.add(path)
                    self._only_in_index.add(path)

    def _add_unseen(self, path: str, index: GitTree) -> None:
        """A path that git lists and its folder does not."""
        name = native(self.root, path)
        if self.is_unknown(path) or os.path.isdir(name):
            return
        if os.path.islink(name):
            self._add_symlink(path, name)
        elif os.path.exists(name):
            # On macOS and Windows a name opens its file in any case, and on macOS composed or not.
            self.files[path] = UNKNOWN_ID
        elif path in index.files:
            # A sparse checkout keeps files in the index alone.
            self.files[path] = UNKNOWN_ID
            self._only_in_index.add(path)

    def _add_decisions(self, folders: set[str]) -> None:
        """kb's records count even where git ignores them."""
        above = {""}
        for folder in folders:
            while folder not in above:
                above.add(folder)
                folder = parent_of(folder)
        for folder in above:
            if f"{folder}raw/" in above or f"{folder}wiki/" in above or f"{folder}topic.yaml" in self.files:
                self._add(self._entries(f"{folder}.decisions/"))

    def _entries(self, folder: str) -> list[tuple[str, os.DirEntry[str]]]:
        name = native(self.root, folder.rstrip("/"))
        try:
            # The index may still list files under what has since become a symlink.
            if folder and os.path.normcase(os.path.realpath(name)) != os.path.normcase(name):
                self.closed_folders.add(folder)
                return []
            with os.scandir(name) as scan:
                return [(folder + portable(entry.name), entry) for entry in scan]
        except OSError:
            return []

    def _add(self, entries: Iterable[tuple[str, os.DirEntry[str]]]) -> None:
        for path, entry in entries:
            if entry.is_symlink():
                self._add_symlink(path, entry.path)
            elif not entry.is_dir():
                self.files[path] = UNKNOWN_ID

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
