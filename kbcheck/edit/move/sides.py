"""The repository before and after a move, both in memory."""

import os
from functools import cached_property
from zlib import crc32

from kbcheck.config import CONFIG_NAMES, Config
from kbcheck.edit.move.namespaces import pages_named_after
from kbcheck.edit.move.request import Request
from kbcheck.edit.move.room import require_checked_out, require_room
from kbcheck.edit.references import References
from kbcheck.errors import KbcheckError
from kbcheck.kb.keys import LINK_LISTS
from kbcheck.kb.rows import Row
from kbcheck.kb.verdicts import kb_wrote
from kbcheck.pages.record import LOCKED
from kbcheck.pages.roles import SOURCE, UNLOADED
from kbcheck.repo.git_tree import GitTree, parse_listing
from kbcheck.repo.tree import EditedTree, MovedTree, Tree, blob_id
from kbcheck.system.files import read_file, walk
from kbcheck.system.paths import folder_of, is_markdown, native
from kbcheck.topics.discovery import paths_under
from kbcheck.vault.session import Session
from kbcheck.vault.vault import Vault


class Sides:
    """If OLD is gone already, the side before is the disk with OLD put back."""

    def __init__(self, session: Session, request: Request) -> None:
        self._session, self.request = session, request
        self._git = session.workspace.git
        self._workspace = session.workspace
        self.shown = session.workspace.shown
        self.disk = session.disk_vault()
        self.disk.load(self.disk.catalog.topics)
        session.keep(self.disk)
        self.moves: dict[str, str] = {}
        """Each file that moves, with its new path."""
        self.renames: dict[str, str] = {}
        """The same as the disk sees it: a folder is one entry."""
        self.merged: str | None = None
        """The file whose links go to NEW, which was there before."""
        self.edited: set[str] = set()
        """The files whose text differs between the sides."""
        require_checked_out(self.disk.tree, request.old, self.shown)
        self.before = self.after = self._with_ignored_files()
        if request.old_heading or request.removes:
            if request.is_gone:
                self.before = self._with_old_restored()
            elif request.removes:
                self.remove_old()
        elif request.merges or (request.is_gone and self._was_new_there()):
            self.merged = request.old
            if request.is_gone:
                self.before = self._with_old_restored()
        elif request.is_gone:
            self.renames = {request.old: request.new}
            self.moves = {request.old + path[len(request.new) :]: path for path in self._under(request.new)}
            self.before = self._moved(self.after, {new: old for old, new in self.moves.items()})
        else:
            self.renames = {request.old: request.new} | pages_named_after(
                self.before, request.old, request.new
            )
            self.moves = {path: self.new_place(path) for old in self.renames for path in self._under(old)}
            require_room(self.disk.tree, self.renames, self.moves, self.shown)
            self.after = self._moved(self.before, dict(self.moves))

    def new_place(self, path: str) -> str:
        """Of a file or folder, with no final `/`, whether the tree has it or not."""
        for old, new in self.renames.items():
            if f"{path}/".startswith(f"{old}/"):
                return new + path[len(old) :]
        return path

    def successor(self, path: str) -> str:
        """What a link that reached the file is to reach."""
        return self.request.new if path == self.merged else self.new_place(path)

    @property
    def successors(self) -> dict[str, str]:
        """Each file whose links are to reach another path, with that path."""
        request = self.request
        return {request.old: request.new} if self.merged or request.removes else self.moves

    @cached_property
    def was(self) -> References:
        return References(self.before)

    @cached_property
    def now(self) -> References:
        """Those of the side after the move, which must not be edited once this is asked for."""
        return References(self.after, self.was)

    def remove_old(self) -> None:
        self.after = self._moved(self.after, {self.request.old: None})

    def edit_after(self, edits: dict[str, bytes]) -> None:
        self.after = with_files(self.after, edits)
        self.edited.update(edits)

    def protection(self, old_path: str, key: str = "") -> str:
        """Why the file, or that key of its frontmatter, may not be edited; empty if it may."""
        if old_path in self.before.tree.symlinks:
            return "a symlink"
        if all(self._is_excluded(*side) for side in self._both(old_path)):
            return "excluded"
        for vault, path in self._both(old_path):
            topic, record = vault.catalog.topic_of(path), vault.record(path)
            config = self.config_at(vault, path)
            if config.matches(config.immutable, path):
                return "immutable"
            if config.matches(config.append_only, path):
                return "append-only"
            if record and LOCKED in record.traits:
                return "locked"
            is_unloaded = (
                topic and record and record.role == UNLOADED and path.startswith(f"{topic.root}raw/")
            )
            # A page that is put among the sources is still its author's until it is there.
            is_there = vault is self.before or self.request.is_gone
            if is_there and (is_unloaded or (record and record.role == SOURCE)):
                return "" if self._is_kbs_list(old_path, key) else "a source"
        return ""

    def _both(self, old_path: str) -> list[tuple[Vault, str]]:
        return [(self.before, old_path), (self.after, self.new_place(old_path))]

    def _is_excluded(self, vault: Vault, path: str) -> bool:
        config = self.config_at(vault, path)
        return config.matches(config.exclude, path)

    def _is_kbs_list(self, old_path: str, key: str) -> bool:
        return key in LINK_LISTS and any(
            (record := vault.record(path)) and kb_wrote(record.owned, row_of(vault, path), key)
            for vault, path in self._both(old_path)
        )

    def config_at(self, vault: Vault, path: str) -> Config:
        topic = vault.catalog.topic_of(path)
        return topic.config if topic else self._workspace.config_for(vault.tree, folder_of(path))

    def require_unchanged(self, old_path: str) -> None:
        record = self.before.record(old_path)
        if record and crc32(self.before.tree.read_or_empty(old_path)) != record.checksum:
            raise KbcheckError(f"{self.shown(old_path)}: it changed while the edit was planned")

    def committed(self, path: str) -> bytes:
        """The page's bytes in the last commit; empty if it has none."""
        return self._head.read_or_empty(path) if self._head and is_markdown(path) else b""

    def is_committed(self, path: str, data: bytes) -> bool:
        """Whether the last commit holds these bytes at the path, as a checkout would write them."""
        blob = self._head.files.get(path) if self._head else None
        if blob is None or self._git is None:
            return False
        return blob_id(data, len(blob)) == blob or self._git.as_checked_out(path, blob) == data

    def is_committed_anywhere(self, path: str, data: bytes) -> bool:
        """The same, or at another path, as after a move that is not committed yet."""
        blobs = set(self._head.files.values()) if self._head else set()
        is_elsewhere = any(blob_id(data, length) in blobs for length in set(map(len, blobs)))
        return is_elsewhere or self.is_committed(path, data)

    def predates_the_move(self, old_path: str) -> bool:
        """Whether the page is known not to have been edited since OLD was moved."""
        if not self.request.is_gone:
            return True
        if self._head is None or not self._is_move_uncommitted:
            return False
        return self.is_committed(old_path, self.before.tree.read_or_empty(old_path))

    @cached_property
    def _is_move_uncommitted(self) -> bool:
        return self._head is not None and not self._head.files.keys().isdisjoint(self.successors)

    @cached_property
    def _head(self) -> Tree | None:
        commit = self._git and self._git.commit_id("HEAD")
        return (
            GitTree(self._git, *parse_listing(self._git.commit_listing(commit)))
            if self._git and commit
            else None
        )

    def _was_new_there(self) -> bool:
        return self._head is not None and {self.request.old, self.request.new} <= self._head.files.keys()

    def _under(self, path: str) -> list[str]:
        tree = self.before.tree
        if closed := sorted(one for one in tree.closed_folders if one.startswith(f"{path}/")):
            where = self.shown(closed[0][:-1])
            raise KbcheckError(
                f"{where}: a submodule or symlinked folder is not moved; move it with git first"
            )
        return [path] if path in tree.files else list(paths_under(tree.paths, f"{path}/"))

    def _with_ignored_files(self) -> Vault:
        """What git ignores moves like the rest, and has links to it like the rest."""
        tree, request = self.disk.tree, self.request
        found = {}
        for path in (request.old, request.new):
            name = native(tree.root, path)
            if tree.is_unknown(path) and not request.is_folder:
                raise KbcheckError(f"{self.shown(path)}: it lies in a submodule or symlinked folder")
            # Under OLD's or NEW's name a file system that overlooks case opens the other.
            is_real = path == (request.new if request.is_gone else request.old) or request.merges
            for file in walk(tree.root, f"{path}/") if request.is_folder else [path]:
                if is_real and file not in tree.files and os.path.lexists(name):
                    data = read_file(native(tree.root, file)) if is_markdown(file) else b""
                    found[file] = data if isinstance(data, bytes) else b""
        return with_files(self.disk, found) if found else self.disk

    def _with_old_restored(self) -> Vault:
        old = self.request.old
        return with_files(self.before, {old: self.committed(old)})

    def _moved(self, vault: Vault, moves: dict[str, str | None]) -> Vault:
        tree = MovedTree(vault.tree, moves)
        moves_settings = any(path.rpartition("/")[2] in CONFIG_NAMES for path in moves)
        moved = self._session.vault(tree) if moves_settings else vault.with_tree(tree)
        moved.load(moved.catalog.topics)
        return moved


def row_of(vault: Vault, path: str) -> Row | None:
    topic, record = vault.catalog.topic_of(path), vault.record(path)
    return vault.row(topic, path, record) if topic and record else None


def with_files(vault: Vault, files: dict[str, bytes]) -> Vault:
    edited = vault.with_tree(EditedTree(vault.tree, files))
    edited.load(edited.catalog.topics)
    return edited
