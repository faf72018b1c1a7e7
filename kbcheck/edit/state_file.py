"""Appending to kb's state log, under kb's own lock.

A document and its row are two files, so no rename can change both. The row waits, with the marks by which the
write of its document is recognised, and is appended once the document has them.
"""

import errno
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from hashlib import sha256
from typing import NamedTuple

from kbcheck.edit.writes import Rewrite
from kbcheck.kb import documents, log
from kbcheck.kb.rows import Row
from kbcheck.kb.verdicts import owned_hashes
from kbcheck.system.atomic import BINARY, require_writable, writable_name, write_all
from kbcheck.system.files import MAX_LOG_BYTES, read_file
from kbcheck.system.locks import locked_file
from kbcheck.text.nodes import YamlError


class WaitingRow(NamedTuple):
    row: Row
    replaces: Row | None
    sha256: str
    """That of the written document."""
    owned: dict[str, str]
    """The owned keys that the write changes, with their new hashes. They outlast a later edit of the prose."""


def waiting_rows(rewrites: Iterable[Rewrite]) -> list[WaitingRow]:
    return [
        WaitingRow(row, replaces, sha256(new).hexdigest(), dict(_owned(new).items() - _owned(old).items()))
        for _, old, new, _, row, replaces in rewrites
        if row
    ]


class StateFile:
    """To write, get it from `locked_state`."""

    def __init__(self, root: str, topic_root: str) -> None:
        self._root, self._topic_root = root, topic_root
        self._log = writable_name(root, topic_root + log.STATE_LOG)

    def rows(self) -> dict[str, Row]:
        """The latest row of each path. A log that `--fix` can repair is read as it would be then."""
        data = self._read()
        if log.would_lose_text(data):
            raise OSError(errno.EIO, "its last line is no row, and a new row would replace it: correct it")
        try:
            return log.latest_rows(data)
        except log.LogError as error:
            if (mended := log.repaired(data)) is None:
                raise OSError(errno.EIO, str(error)) from None
            return log.latest_rows(mended)

    def append(self, rows: list[Row]) -> None:
        if not rows:
            return
        require_writable(self._log)
        kept, added = log.plan_append(self._read(), rows)
        descriptor = os.open(self._log, os.O_WRONLY | os.O_CREAT | os.O_APPEND | BINARY, 0o666)
        try:
            os.ftruncate(descriptor, kept)
            try:
                write_all(descriptor, added)
            except OSError:
                os.ftruncate(descriptor, kept)
                raise
        finally:
            os.close(descriptor)

    def settle(self, waiting: list[WaitingRow]) -> list[Row]:
        """Appends the rows whose documents were written, and that kb has not judged again. Returns them."""
        written = list(filter(self._was_written, waiting))
        stored = self.rows() if written else {}
        rows = [one.row for one in written if stored.get(one.row.path) == one.replaces]
        self.append(rows)
        return rows

    def _read(self) -> bytes:
        data = read_file(self._log, MAX_LOG_BYTES) if os.path.lexists(self._log) else b""
        if not isinstance(data, bytes):
            raise OSError(errno.EIO, str(data))
        return data

    def _was_written(self, waiting: WaitingRow) -> bool:
        try:
            data = read_file(writable_name(self._root, self._topic_root + waiting.row.path))
        except (OSError, ValueError):
            return False
        if not isinstance(data, bytes):
            return False
        return sha256(data).hexdigest() == waiting.sha256 or (
            bool(waiting.owned) and waiting.owned.items() <= _owned(data).items()
        )


def _owned(document: bytes) -> dict[str, str]:
    try:
        return owned_hashes(documents.parse(document).values)
    except YamlError:
        return {}


@contextmanager
def locked_state(root: str, topic_root: str) -> Iterator[StateFile]:
    """The topic must have a `.decisions/` folder: making one would switch kb's own checks on."""
    with locked_file(writable_name(root, f"{topic_root}{log.STATE_LOG}.lock")):
        yield StateFile(root, topic_root)
