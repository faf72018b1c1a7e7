"""Putting a move on the disk. Each step can be taken twice, so that a second run finishes a killed one."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager

from kbcheck.edit.fix.state_file import Intent, locked_state
from kbcheck.edit.move.plan import Rewrite, Writes
from kbcheck.edit.move.request import exists, is_taken
from kbcheck.errors import KbcheckError
from kbcheck.kb import log
from kbcheck.system.atomic import replace_file, require_writable, writable_name
from kbcheck.system.files import MAX_LOG_BYTES, read_file
from kbcheck.topics.workspace import Workspace


class Saver:
    def __init__(self, workspace: Workspace, writes: Writes) -> None:
        self._root, self._shown, self._writes = workspace.root, workspace.shown, writes
        self.changed: list[str] = []
        """Files that someone else has written since the plan was made, and that are left as they are."""

    def require_access(self) -> None:
        """Before anything is written: raises for each refusal of the system that can be foreseen."""
        renames, rewrites, removal = self._writes
        edited = [one.path for one in rewrites if one.old != one.new]
        logs = {one.topic_root + log.STATE_LOG for one in rewrites if one.row}
        for path in map(self.old_place, [*edited, *logs, *(removal[:1] if removal else ())]):
            with self._naming(path):
                name = self._name(path)
                require_writable(name)
                _require_folder(name)
                if not (path.endswith(log.STATE_LOG) or os.path.lexists(name)):
                    raise FileNotFoundError(errno.ENOENT, "it has a link to mend, and is not checked out")
        for path in (path for rename in renames for path in rename):
            with self._naming(path):
                _require_folder(self._name(path))

    def old_place(self, path: str) -> str:
        for old, new in self._writes.renames:
            if f"{path}/".startswith(f"{new}/"):
                return old + path[len(new) :]
        return path

    def rename(self) -> None:
        """The first step. If it fails, nothing has changed."""
        for old, new in self._writes.renames[:1]:
            self._rename(old, new)

    def _rename(self, old: str, new: str) -> None:
        if exists(self._root, new) and not exists(self._root, old):
            return
        with self._naming(new):
            old_name, new_name = self._name(old), self._name(new)
            os.makedirs(os.path.dirname(new_name), exist_ok=True)
            if is_taken(old_name, new_name):
                raise FileExistsError(errno.EEXIST, "it exists, and nothing is overwritten")
            os.rename(old_name, new_name)

    def rewrite(self) -> None:
        for old, new in self._writes.renames[1:]:
            self._rename(old, new)
        by_topic: dict[str, list[Rewrite]] = {}
        for rewrite in self._writes.rewrites:
            if rewrite.row:
                by_topic.setdefault(rewrite.topic_root, []).append(rewrite)
            else:
                self._save(rewrite)
        for topic_root, rewrites in by_topic.items():
            with self._naming(topic_root + log.STATE_LOG):
                self._save_with_rows(topic_root, rewrites)
        if self._writes.removal and not self.changed:
            self._remove(*self._writes.removal)

    def _save_with_rows(self, topic_root: str, rewrites: list[Rewrite]) -> None:
        with locked_state(self._root, topic_root) as state:
            state.settle()
            try:
                stored = log.latest_rows(state.read())
            except log.LogError as error:
                raise OSError(errno.EIO, str(error)) from None
            intents, wanted = [], []
            for rewrite in rewrites:
                assert rewrite.row
                row = stored.get(rewrite.row.path)
                if row == rewrite.replaces:
                    intents.append(Intent(rewrite.row, row, rewrite.old, rewrite.new))
                # kb may have judged the document again since the plan was made.
                if row in (rewrite.replaces, rewrite.row):
                    wanted.append(rewrite)
                elif rewrite.old != rewrite.new:
                    self.changed.append(rewrite.path)
            state.announce(intents)
            try:
                for rewrite in wanted:
                    self._save(rewrite)
            finally:
                state.settle()

    def _save(self, rewrite: Rewrite) -> None:
        with self._naming(rewrite.path):
            name = self._name(rewrite.path)
            if rewrite.old == rewrite.new or read_file(name) == rewrite.new:
                return
            if not replace_file(name, rewrite.new, expected=rewrite.old):
                self.changed.append(rewrite.path)

    def _remove(self, path: str, data: bytes) -> None:
        with self._naming(path):
            name = self._name(path)
            if read_file(name, MAX_LOG_BYTES) == data:
                os.remove(name)
            elif os.path.lexists(name):
                self.changed.append(path)

    def _name(self, path: str) -> str:
        if ".git" in path.lower().replace("\\", "/").split("/"):
            raise PermissionError(errno.EACCES, "git's own files are not written")
        return writable_name(self._root, path)

    @contextmanager
    def _naming(self, path: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise KbcheckError(f"{self._shown(path)}: {(error.strerror or str(error)).lower()}") from None


def _require_folder(name: str) -> None:
    folder = os.path.dirname(name)
    while not os.path.lexists(folder):
        folder = os.path.dirname(folder)
    if not os.access(folder, os.W_OK):
        raise PermissionError(errno.EACCES, "its folder is read-only")
