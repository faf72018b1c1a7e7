"""The state log, indexed by path and by body hash so that a run decodes only the rows that it needs."""

from collections.abc import Callable, Iterable
from hashlib import sha256
from typing import BinaryIO, NamedTuple

from kbcheck.index.postings import ROW_BODY, Postings
from kbcheck.index.tables import Table
from kbcheck.kb.log import MAX_LINE_BYTES, LogError, LogFlaw, iter_rows, stray_byte
from kbcheck.kb.rows import Row, decode_row
from kbcheck.repo.tree import UNKNOWN_ID, Tree, blob_id
from kbcheck.system.files import MAX_LOG_BYTES
from kbcheck.text.decoding import UnreadableError

_EARLIER_ROWS = 50
_ALL_PATHS = ""
"""No row has an empty path, so this key can list them all, sparing a run that needs only that the rows."""


class LogHeader(NamedTuple):
    id: str = ""
    size: int = 0
    digest: str = ""
    """Empty unless the log is sound and ends in a whole line, so that a longer log can carry on from it."""
    flaw: LogFlaw | None = None


class LogIndex:
    def __init__(self, header: LogHeader, rows: Table, bodies: Postings) -> None:
        self.header = header
        self.rows = rows
        """By path: its last row, an LF, and the offsets of all its rows."""
        self.bodies = bodies
        self.is_readable = header.flaw is None or not header.flaw.is_fatal

    def row(self, path: str) -> Row | None:
        line = self._line(path)
        return decode_row(line) if line else None

    def earlier_rows(self, path: str, open_log: Callable[[], BinaryIO]) -> list[Row]:
        """Reads a path's earlier rows from the log, oldest first. The index holds only where they start."""
        starts = [int(start) for start in (self.rows.get(path) or "").partition("\n")[2].split()[:-1]]
        if not starts:
            return []
        found: list[Row] = []
        try:
            with open_log() as log:
                for start in starts:
                    log.seek(start)
                    found += (row for row, _, _ in iter_rows(log.readline(2 * MAX_LINE_BYTES)))
        except (LogError, OSError):
            # Another process has rewritten the log since it was indexed.
            return []
        return [row for row in found if row.path == path]

    def paths(self) -> list[str]:
        return (self.rows.get(_ALL_PATHS) or "").split("\0")[1:]

    def paths_that_differ(self, other: "LogIndex") -> set[str]:
        return {
            path
            for path in self.rows.keys_that_differ(other.rows) - {_ALL_PATHS}
            if self._line(path) != other._line(path)
        }

    def _line(self, path: str) -> str:
        return (self.rows.get(path) or "").partition("\n")[0]

    def paths_with_body(self, body_hash: str) -> list[str]:
        return self.bodies.get(ROW_BODY + body_hash)


def empty_log(header: LogHeader | None = None) -> LogIndex:
    return LogIndex(header or LogHeader(), Table(), Postings(Table()))


def index_log(tree: Tree, path: str, earlier: Iterable[LogIndex]) -> LogIndex:
    """Reuses the index of the same log, or of one that this log only adds to."""
    if path not in tree.files:
        return empty_log()
    log_id, earlier = tree.files[path], list(earlier)
    if same := next((index for index in earlier if index.header.id == log_id), None):
        return same
    try:
        data = tree.read(path, MAX_LOG_BYTES)
    except UnreadableError as error:
        return empty_log(LogHeader(log_id, flaw=LogFlaw(1, "unreadable", f"{error}; {error.remedy}")))
    if log_id != UNKNOWN_ID:
        log_id = blob_id(data, len(log_id))
    start = next((index for index in earlier if _continues(data, index.header)), empty_log())
    rows, bodies = start.rows.fork(), start.bodies.fork()
    latest_bodies = {}
    flaw = None
    try:
        for row, line, offset in iter_rows(data, start.header.size):
            if "\0" not in row.path:
                starts = (rows.get(row.path) or "").partition("\n")[2].split()[-_EARLIER_ROWS:]
                rows.changes[row.path] = f"{line}\n{' '.join([*starts, str(offset)])}"
                latest_bodies[row.path] = row.body_hash
    except LogError as error:
        flaw = error.flaw
        if flaw.is_fatal:
            return empty_log(LogHeader(log_id, flaw=flaw))
    if flaw is None and any("\ufffd" in row_path for row_path in latest_bodies):
        flaw = stray_byte(data)
    new_paths = []
    for row_path, body_hash in latest_bodies.items():
        if replaced := start.row(row_path):
            bodies.remove([ROW_BODY + replaced.body_hash], row_path)
        else:
            new_paths.append(row_path)
        bodies.add([ROW_BODY + body_hash], row_path)
    bodies.commit()
    rows.changes[_ALL_PATHS] = "\0".join([rows.get(_ALL_PATHS) or "", *new_paths])
    digest = sha256(data).hexdigest() if flaw is None and data.endswith(b"\n") else ""
    return LogIndex(LogHeader(log_id, len(data), digest, flaw), rows, bodies)


def _continues(data: bytes, header: LogHeader) -> bool:
    return bool(header.digest) and sha256(memoryview(data)[: header.size]).hexdigest() == header.digest
