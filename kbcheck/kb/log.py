"""The state log as a whole: reading, appending, compacting and repair."""

import json
from collections.abc import Callable, Iterable, Iterator
from io import BytesIO
from typing import NamedTuple

from kbcheck.kb.rows import Row, decode_row
from kbcheck.text.chars import trim
from kbcheck.text.decoding import BOM, MIB, UnreadableError, read_text

STATE_LOG = ".decisions/state.jsonl"
MAX_LINE_BYTES = MIB

_MARKERS = (b"<<<<<<<", b"|||||||", b"=======", b">>>>>>>")


class LogFlaw(NamedTuple):
    line: int
    reason: str
    """`torn tail`, `stray byte`, `byte order mark`, `merge marker`, `malformed row`, `line too long`, `encoding`."""
    detail: str = ""

    @property
    def is_fatal(self) -> bool:
        return self.reason not in ("torn tail", "stray byte")


class LogError(Exception):
    def __init__(self, flaw: LogFlaw) -> None:
        super().__init__(f"line {flaw.line}: {flaw.detail or flaw.reason}")
        self.flaw = flaw


def iter_rows(data: bytes, start: int = 0) -> Iterator[tuple[Row, str, int]]:
    """Each row with its line and its offset. Raises `LogError` at the first flaw, even a torn tail."""
    stream = BytesIO(data)
    stream.seek(start)
    for raw in stream:
        try:
            if len(raw) > MAX_LINE_BYTES + 2:
                raise ValueError
            if line := trim(raw.decode(errors="replace")):
                yield decode_row(line), line, stream.tell() - len(raw)
        except ValueError as error:
            number = data.count(b"\n", 0, stream.tell() - len(raw)) + 1
            raise LogError(_flaw(raw, number, str(error))) from None


def _flaw(raw: bytes, number: int, cause: str) -> LogFlaw:
    # A row that was cut off begins like a row, or is all NULs. A file in another encoding does neither.
    if number == 1 and raw.strip(b"\0") and not raw.startswith(b'{"'):
        try:
            read_text(raw)
        except UnreadableError as error:
            return LogFlaw(1, "encoding", f"{error}; {error.remedy}")
    if b"}\r{" in raw:
        return LogFlaw(number, "encoding", "its lines end in a lone CR; save it with LF line ends")
    if len(raw) > MAX_LINE_BYTES + 2:
        return LogFlaw(
            number, "line too long", f"the line is longer than the limit of {MAX_LINE_BYTES // MIB} MiB"
        )
    if raw.startswith(BOM):
        return LogFlaw(number, "byte order mark")
    if raw.startswith(_MARKERS):
        return LogFlaw(number, "merge marker")
    cause = "it holds NUL bytes" if b"\0" in raw else cause
    return LogFlaw(number, "malformed row" if raw.endswith(b"\n") else "torn tail", cause)


def stray_byte(data: bytes) -> LogFlaw | None:
    """kb reads past bytes that are not UTF-8, but the path that they spell is then nobody's."""
    try:
        data.decode()
    except UnicodeDecodeError as error:
        detail = f"byte 0x{data[error.start]:02X} is not UTF-8 (the file may be Latin-1); save it as UTF-8"
        return LogFlaw(data.count(b"\n", 0, error.start) + 1, "stray byte", detail)
    return None


def read_rows(data: bytes) -> Iterator[Row]:
    """Every row in order, as kb reads them: a torn tail is passed over."""
    try:
        for row, _, _ in iter_rows(data):
            yield row
    except LogError as error:
        if error.flaw.is_fatal:
            raise


def latest_rows(data: bytes) -> dict[str, Row]:
    return {row.path: row for row in read_rows(data)}


def renamed_from(paths_with_body: Iterable[str], is_gone: Callable[[str], bool]) -> str | None:
    """Of the paths whose rows have a document's body hash, the one whose row it inherits."""
    return next(filter(is_gone, sorted(paths_with_body)), None)


def plan_append(data: bytes, rows: Iterable[Row]) -> tuple[int, bytes]:
    """How many bytes of the log to keep, and what to write after them."""
    added = "".join(f"{row.encode()}\n" for row in rows).encode(errors="replace")
    tail_start = data.rfind(b"\n") + 1
    if tail_start == len(data):
        return len(data), added
    if _is_torn(data[tail_start:]):
        return tail_start, added
    return len(data), b"\n" + added


def _is_torn(tail: bytes) -> bool:
    try:
        list(iter_rows(tail))
    except LogError as error:
        return not error.flaw.is_fatal or (error.flaw.reason == "encoding" and b"\r" not in tail)
    return False


def would_lose_text(data: bytes) -> bool:
    """Whether kb takes for a torn tail what is more than the start of one row, such as rows with no line ends."""
    tail = data[data.rfind(b"\n") + 1 :]
    if not (_is_torn(tail) and (text := tail.strip(b"\0").decode(errors="replace"))):
        return False
    try:
        json.JSONDecoder().raw_decode(text)
    except (ValueError, RecursionError):
        return not text.startswith("{") or text.count('"path"') > 1
    return True


def repaired(data: bytes) -> bytes | None:
    """The log without BOMs, merge markers and a torn tail; None if it would lose text, or still not be readable."""
    if would_lose_text(data):
        return None
    kept: list[bytes] = []
    conflict: list[bytes] | None = None
    in_ancestor = False
    for raw in BytesIO(data):
        line = raw.removeprefix(BOM)
        if line.startswith(_MARKERS):
            in_ancestor = line.startswith(b"|")
            if line.startswith(b">") and conflict is not None:
                kept += _newest_last(conflict)
                conflict = None
            elif line.startswith(b"<") and conflict is None:
                conflict = []
        elif not (in_ancestor or (not line.endswith(b"\n") and _is_torn(line))):
            (kept if conflict is None else conflict).append(line)
    mended = b"".join(kept)
    try:
        list(iter_rows(mended))
    except LogError:
        return None
    return mended if conflict is None and not in_ancestor else None


def _newest_last(lines: list[bytes]) -> list[bytes]:
    def updated(line: bytes) -> str:
        try:
            return decode_row(line.decode(errors="replace")).updated
        except ValueError:
            return ""

    distinct = list(dict.fromkeys(reversed(lines)))[::-1]
    return sorted(distinct, key=updated)
