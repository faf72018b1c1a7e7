"""Writing documents together with their rows in the state log.

A document and its row are two files, so no rename can change both. The rows are first put in a journal, each
with the marks by which the write of its document can be recognised. Whoever next holds the lock appends those
whose documents did get written, which finishes a run that was killed halfway.
"""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from typing import NamedTuple

from kbcheck.kb import documents, log
from kbcheck.kb.rows import Row, decode_object, decode_row
from kbcheck.kb.verdicts import owned_hashes
from kbcheck.pages.record import encode_json
from kbcheck.system.atomic import BINARY, replace_file, require_writable, writable_name, write_all
from kbcheck.system.files import MAX_LOG_BYTES, read_file
from kbcheck.system.locks import locked_file
from kbcheck.text.nodes import YamlError

JOURNAL = ".decisions/.kbcheck-journal"


class Intent(NamedTuple):
    row: Row
    replaces: Row | None
    """The row that was stored under the same path when this one was planned."""
    old_document: bytes
    document: bytes


class _Marks(NamedTuple):
    sha256: str
    owned: dict[str, str]
    """The owned keys that the write changes, with their new hashes. They outlast a later edit of the prose."""


class StateFile:
    """Use it through `locked_state`."""

    def __init__(self, root: str, topic_root: str) -> None:
        self._root, self._topic_root = root, topic_root
        self._log = writable_name(root, topic_root + log.STATE_LOG)
        self._journal = writable_name(root, topic_root + JOURNAL)

    def read(self) -> bytes:
        data = read_file(self._log, MAX_LOG_BYTES) if os.path.lexists(self._log) else b""
        if not isinstance(data, bytes):
            raise OSError(errno.EIO, str(data))
        return data

    def append(self, rows: list[Row]) -> None:
        if not rows:
            return
        require_writable(self._log)
        kept, added = log.plan_append(self.read(), rows)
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

    def rewrite(self, data: bytes, expected: bytes) -> bool:
        return replace_file(self._log, data, expected=expected)

    def compact(self) -> None:
        data = self.read()
        self.rewrite(log.compacted(data), data)

    def announce(self, intents: list[Intent]) -> None:
        """Before any of the documents is written."""
        require_writable(self._log)
        entries = (
            {
                "row": row.encode(),
                "replaces": replaces.encode() if replaces else "",
                "sha256": sha256(new).hexdigest(),
                "owned": dict(_owned(new).items() - _owned(old).items()),
            }
            for row, replaces, old, new in intents
        )
        replace_file(
            self._journal, "".join(f"{encode_json(entry)}\n" for entry in entries).encode(errors="replace")
        )

    def settle(self) -> list[Row]:
        """Append the announced rows whose documents are as announced."""
        if not os.path.lexists(self._journal):
            return []
        try:
            stored = log.latest_rows(self.read())
        except log.LogError:
            return []
        rows = [
            row
            for row, replaces, marks in self._announced()
            if (stored[row.path].encode() if row.path in stored else "") == replaces
            and self._was_written(row.path, marks)
        ]
        self.append(rows)
        os.remove(self._journal)
        return rows

    def _announced(self) -> Iterator[tuple[Row, str, _Marks]]:
        data = read_file(self._journal, MAX_LOG_BYTES)
        for line in data.decode(errors="replace").split("\n") if isinstance(data, bytes) else ():
            with suppress(ValueError, KeyError, TypeError):
                entry = decode_object(line)
                marks = _Marks(entry["sha256"], dict(entry["owned"]))
                yield decode_row(entry["row"]), entry["replaces"], marks

    def _was_written(self, path: str, marks: _Marks) -> bool:
        try:
            data = read_file(writable_name(self._root, self._topic_root + path))
        except (OSError, ValueError):
            return False
        if not isinstance(data, bytes):
            return False
        return sha256(data).hexdigest() == marks.sha256 or (
            bool(marks.owned) and marks.owned == {key: _owned(data).get(key) for key in marks.owned}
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
