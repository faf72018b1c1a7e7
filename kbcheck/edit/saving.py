"""Putting writes on the disk. Each file ends as its old or its new self, and each step can be taken twice."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from kbcheck.edit.journal import Errand, Journal
from kbcheck.edit.state_file import StateFile, locked_state, waiting_rows
from kbcheck.edit.writes import Rewrite, Writes, by_topic
from kbcheck.errors import KbcheckError
from kbcheck.kb.log import STATE_LOG
from kbcheck.system.atomic import replace_file, require_writable, writable_name
from kbcheck.system.files import MAX_LOG_BYTES, read_file
from kbcheck.system.paths import exists, is_taken
from kbcheck.topics.workspace import Workspace


class Saver:
    """Use it inside `journal.exclusive`."""

    def __init__(self, workspace: Workspace, writes: Writes) -> None:
        self._root, self._shown, self._writes = workspace.root, workspace.shown, writes
        self._journal = Journal(workspace)
        self._owing_logs: set[str] = set()
        self.saved: list[Rewrite] = []
        """Those that are on the disk. One whose row could not be appended is here without it."""
        self.changed: list[str] = []
        """Files that are left as they are, since someone else has written them or their rows meanwhile."""
        self.failures: dict[str, str] = {}
        """By path as it is shown: why the system refused the write."""

    def save(self) -> None:
        """Makes each rewrite that can be made. For writes that do not depend on one another."""
        rewrites = self._writes.rewrites
        if with_rows := [one for one in rewrites if one.row]:
            try:
                self._journal.write(Writes([], with_rows), None)
            except OSError as error:
                names = [self._journal.name, *(self._shown(one.path) for one in with_rows)]
                self.failures |= dict.fromkeys(names, _cause(error))
                rewrites = [one for one in rewrites if not one.row]
        self._rewrite(rewrites)
        if not self._owing_logs:
            self._journal.remove()

    def save_whole(self, errand: Errand) -> None:
        """Makes all the writes, or raises. What fails after the first is left for the errand's command to finish."""
        renames, rewrites, removal = self._writes
        if not os.path.lexists(self._journal.name):
            self._check_access()
            self._raise_failure()
            self._journal.write(self._writes, errand)
            # If the very first step fails, there is nothing to finish.
            self._rename(renames[:1])
            if self.failures:
                self._journal.remove()
            self._raise_failure()
        self._rename(renames)
        if not self.failures:
            self._rewrite(rewrites)
        if removal and not (self.changed or self.failures):
            self._remove(*removal)
        self._raise_failure("; the work is half done, and the same command finishes it")
        self._journal.remove()

    def _check_access(self) -> None:
        """Notes each refusal of the system that can be foreseen."""
        renames, rewrites, removal = self._writes
        edited = [one.path for one in rewrites if one.old != one.new]
        logs = {one.log_path for one in rewrites if one.row}
        for later in [*edited, *logs, *(removal[:1] if removal else ())]:
            path = next(
                (old + later[len(new) :] for old, new in renames if f"{later}/".startswith(f"{new}/")), later
            )
            with self._noting_failure(path):
                name = self._name(path)
                require_writable(name)
                _require_folder(name)
                if not (later in logs or os.path.lexists(name)):
                    raise FileNotFoundError(errno.ENOENT, "it has a link to mend, and is not checked out")
        for topic_root in by_topic(rewrites):
            with self._noting_failure(topic_root + STATE_LOG):
                StateFile(self._root, topic_root).rows()
        for path in (path for rename in renames for path in rename):
            with self._noting_failure(path):
                _require_folder(self._name(path))

    def _rename(self, renames: list[tuple[str, str]]) -> None:
        for old, new in renames:
            if exists(self._root, new) and not exists(self._root, old):
                continue
            with self._noting_failure(new):
                old_name, new_name = self._name(old), self._name(new)
                os.makedirs(os.path.dirname(new_name), exist_ok=True)
                if is_taken(old_name, new_name):
                    raise FileExistsError(errno.EEXIST, "it exists, and nothing is overwritten")
                os.rename(old_name, new_name)

    def _rewrite(self, rewrites: list[Rewrite]) -> None:
        """The files without rows go first, since one may be the repair of a log."""
        for rewrite in rewrites:
            if not rewrite.row:
                is_log = f"/{rewrite.path}".endswith(f"/{STATE_LOG}")
                lock = (
                    locked_state(self._root, rewrite.path.removesuffix(STATE_LOG))
                    if is_log
                    else nullcontext()
                )
                with self._noting_failure(rewrite.path), lock:
                    if self._replace(rewrite):
                        self.saved.append(rewrite)
        for topic_root, with_rows in by_topic(rewrites).items():
            if topic_root + STATE_LOG in self.changed:
                self.changed += [one.path for one in with_rows]
            elif self._shown(topic_root + STATE_LOG) not in self.failures:
                with self._noting_failure(topic_root + STATE_LOG):
                    self._rewrite_with_rows(topic_root, with_rows)

    def _rewrite_with_rows(self, topic_root: str, rewrites: list[Rewrite]) -> None:
        with locked_state(self._root, topic_root) as state:
            require_writable(self._name(topic_root + STATE_LOG))
            stored, appended, replaced = state.rows(), set(), []
            self._owing_logs.add(topic_root)
            try:
                for rewrite in rewrites:
                    assert rewrite.row
                    # kb may have judged the document again since the plan was made.
                    if stored.get(rewrite.row.path) not in (rewrite.replaces, rewrite.row):
                        self.changed.append(rewrite.path)
                        continue
                    with self._noting_failure(rewrite.path):
                        if self._replace(rewrite):
                            replaced.append(rewrite)
                appended = {topic_root + row.path for row in state.settle(waiting_rows(rewrites))}
                self._owing_logs.remove(topic_root)
            finally:
                self.saved += (one if one.path in appended else one._replace(row=None) for one in replaced)

    def _replace(self, rewrite: Rewrite) -> bool:
        """Whether the file has its new bytes afterwards."""
        name = self._name(rewrite.path)
        if read_file(name, MAX_LOG_BYTES) == rewrite.new or replace_file(
            name, rewrite.new, expected=rewrite.old
        ):
            return True
        self.changed.append(rewrite.path)
        return False

    def _remove(self, path: str, data: bytes) -> None:
        with self._noting_failure(path):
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
    def _noting_failure(self, path: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self.failures[self._shown(path)] = _cause(error)

    def _raise_failure(self, advice: str = "") -> None:
        for path, cause in self.failures.items():
            raise KbcheckError(f"{path}: {cause}{advice}")


def _cause(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


def _require_folder(name: str) -> None:
    folder = os.path.dirname(name)
    while not os.path.lexists(folder):
        folder = os.path.dirname(folder)
    if not os.access(folder, os.W_OK):
        raise PermissionError(errno.EACCES, "its folder is read-only")
