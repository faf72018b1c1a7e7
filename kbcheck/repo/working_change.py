"""The working tree against HEAD, as if all of it were staged. git names what may differ, and only that is read."""

import os
import stat
from collections.abc import Iterable

from kbcheck.repo.changes import Base, Change
from kbcheck.repo.differences import ABSENT, SUBMODULE, SYMLINK, Difference, differences
from kbcheck.repo.disk_tree import is_hashed
from kbcheck.repo.git import Git, GitError
from kbcheck.repo.git_tree import Special, parse_listing
from kbcheck.repo.history import History
from kbcheck.repo.tree import UNKNOWN_ID, blob_id
from kbcheck.repo.working_tree import Unstored, WorkingTree
from kbcheck.system.files import MAX_LOG_BYTES, read_file
from kbcheck.system.paths import is_markdown, native
from kbcheck.text.decoding import MAX_DOCUMENT_BYTES, UnreadableError

_REGULAR = "100644"

_Entry = tuple[str, str]
"""A mode and an id."""


def working_change(git: Git) -> Change:
    listing, diff, untracked = git.commit_listing("HEAD"), git.start_disk_diff("HEAD"), git.start_untracked()
    parent: str | None = "HEAD"
    try:
        first = _Listing(*parse_listing(listing))
    except GitError:
        if git.commit_id("HEAD"):
            raise
        parent, first = None, _Listing({}, {})
        diff.discard()
        diff = git.start_disk_diff(git.empty_tree())
    disk = _Disk(git, first, differences(diff.output()), untracked.output().split("\0")[:-1])
    sides = [disk.against(parent or git.empty_tree(), first, disk.entries)]
    for commit in git.merging():
        other = _Listing(*parse_listing(git.commit_listing(commit)))
        sides.append(disk.against(commit, other, {*other.paths(), *first.paths(), *disk.entries}))
    return Change(disk.tree, [base for base, _ in sides], History(git, parent, lambda: sides[0][1]))


class _Listing:
    def __init__(self, regular: dict[str, str], special: Special) -> None:
        self.regular, self.special = regular, special

    def paths(self) -> list[str]:
        return [*self.regular, *self.special]

    def entry(self, path: str) -> _Entry | None:
        return (_REGULAR, self.regular[path]) if path in self.regular else self.special.get(path)

    def tree(self, git: Git, replaced: dict[str, _Entry | None], unstored: Unstored) -> WorkingTree:
        regular, special = dict(self.regular), dict(self.special)
        for path, entry in replaced.items():
            special.pop(path, None)
            if entry and entry[0] == _REGULAR:
                regular[path] = entry[1]
                continue
            regular.pop(path, None)
            if entry:
                special[path] = entry
        return WorkingTree(git, regular, special, unstored)


class _Disk:
    """The files that may differ from HEAD's."""

    def __init__(self, git: Git, head: _Listing, tracked: list[Difference], untracked: list[str]) -> None:
        self._git, self._head = git, head
        some_id = next(iter(head.regular.values()), "") or (
            tracked[0].old_id if tracked else git.empty_tree()
        )
        self._id_length = len(some_id)
        self._unstored: Unstored = {}
        self._filtered: dict[str, _Entry] = {}
        """For a page that a filter stores in another form, such as encrypted: the form on the disk."""
        self.entries: dict[str, _Entry | None] = {}
        """As `git add` would store them. None for a file that is gone."""
        for change in tracked:
            self.entries[change.path] = None if change.status == "D" else self._tracked(change)
        for path in untracked:
            if path.endswith("/"):
                self.entries[path[:-1]] = SUBMODULE, UNKNOWN_ID
            else:
                self.entries[path] = self._read(path)
        self._filtered_pages = set(filter(is_markdown, git.filtered_files()))
        self._convert()
        self.tree = head.tree(git, {**self.entries, **self._filtered}, self._unstored)

    def against(
        self, commit: str, listing: _Listing, candidates: Iterable[str]
    ) -> tuple[Base, list[Difference]]:
        changed = {path for path in candidates if self._entry(path) != listing.entry(path)}
        plain = {path: entry for path, entry in self._filtered.items() if path not in changed}
        for path in changed & {*self._filtered, *self._filtered_pages}:
            if path in listing.regular:
                plain[path] = self._hold(self._git.as_checked_out(path, listing.regular[path]))
        head, tree = self.tree, listing.tree(self._git, {**plain}, self._unstored)
        renames = self._renames(tree, changed)
        found = []
        for path in sorted(changed - set(renames.values())):
            old, new = listing.entry(path), self._entry(path)
            if path in renames:
                found.append(Difference("R", _REGULAR, tree.files[path], "", path, renames[path]))
            elif old:
                found.append(Difference("M" if new else "D", *old, "", path, path))
            else:
                found.append(Difference("A", ABSENT, "0" * self._id_length, "", path, path))
        changed |= {
            path for path in head.symlinks | tree.symlinks if head.files.get(path) != tree.files.get(path)
        }
        return Base(tree, changed, renames, commit), found

    def _entry(self, path: str) -> _Entry | None:
        return self.entries[path] if path in self.entries else self._head.entry(path)

    def _renames(self, base: WorkingTree, changed: set[str]) -> dict[str, str]:
        head = self.tree
        gone = {
            path: base.files[path]
            for path in sorted(changed - base.symlinks)
            if path in base.files and path not in head.files
        }
        endings = set(map(_ending, gone))
        arrived = [
            path
            for path in sorted(changed - head.symlinks)
            if path in head.files and path not in base.files and _ending(path) in endings
        ]
        if not arrived:
            return {}

        from kbcheck.repo.past.unstaged_moves import moved_files

        return moved_files(head, base, list(gone), arrived)

    def _tracked(self, change: Difference) -> _Entry | None:
        name = native(self._git.root, change.path)
        if os.path.isdir(name) and not os.path.islink(name):
            return SUBMODULE, change.new_id
        # A sparse checkout keeps a file in the index alone.
        indexed = (_REGULAR, change.new_id) if change.new_id.strip("0") else None
        entry = self._read(change.path) or indexed
        # With `core.symlinks=false`, the disk holds a small file that names the target.
        return (
            (SYMLINK, change.old_id)
            if (change.old_mode, entry) == (SYMLINK, (_REGULAR, change.old_id))
            else entry
        )

    def _read(self, path: str) -> _Entry | None:
        name = native(self._git.root, path)
        try:
            if stat.S_ISLNK(os.lstat(name).st_mode):
                return SYMLINK, self._hold(os.fsencode(os.readlink(name)))[1]
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError:
            pass
        if not is_hashed(path):
            return _REGULAR, UNKNOWN_ID
        return self._hold(read_file(name, MAX_LOG_BYTES if ".decisions/" in path else MAX_DOCUMENT_BYTES))

    def _hold(self, data: bytes | UnreadableError) -> _Entry:
        blob = blob_id(data, self._id_length) if isinstance(data, bytes) else f"!{data}"
        self._unstored[blob] = data
        return _REGULAR, blob

    def _convert(self) -> None:
        """Asks git for the ids of the files that it may store with other line ends or through a filter."""
        for path in self._filtered_pages:
            entry = self.entries[path] if path in self.entries else self._read(path)
            if entry and entry[0] == _REGULAR:
                self._filtered[path] = entry
        gone = [path for path, entry in self.entries.items() if not entry and path in self._head.regular]
        gone_ids, gone_endings = {self._head.regular[path] for path in gone}, set(map(_ending, gone))
        doubtful = {
            path: entry
            for path, entry in self.entries.items()
            if entry and entry[0] == _REGULAR and self._needs_git(path, entry, gone_endings)
        }
        for (path, entry), stored in zip(doubtful.items(), self._git.stored_ids(list(doubtful)), strict=True):
            data = self._unstored.get(entry[1])
            if stored == self._head.regular.get(path) or (entry[1] == UNKNOWN_ID and stored in gone_ids):
                self.entries[path] = _REGULAR, stored
            elif isinstance(data, bytes) and stored != entry[1]:
                with_lf = data.replace(b"\r\n", b"\n")
                if stored == blob_id(with_lf, self._id_length):
                    self.entries[path] = self._hold(with_lf)
                else:
                    self.entries[path], self._filtered[path] = (_REGULAR, stored), entry

    def _needs_git(self, path: str, entry: _Entry, gone_endings: set[str]) -> bool:
        """Whether only git can give the file's id. A new attachment needs one only if it may have been moved."""
        data, name = self._unstored.get(entry[1]), native(self._git.root, path)
        if path in self._head.regular:
            is_doubtful = entry != self._head.entry(path)
        elif entry[1] == UNKNOWN_ID:
            is_doubtful = _ending(path) in gone_endings
        else:
            is_doubtful = path in self._filtered or (isinstance(data, bytes) and b"\r\n" in data)
        return is_doubtful and os.path.isfile(name) and os.access(name, os.R_OK)


def _ending(path: str) -> str:
    return ".md" if is_markdown(path) else os.path.splitext(path)[1].lower()
