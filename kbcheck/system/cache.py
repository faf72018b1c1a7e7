"""A key-value file for one checkout, outside its working tree.

SQLite gives concurrent runs a consistent view. Every value carries a checksum and every value that is asked
for must exist, so damage is always noticed, and the run then starts again without the cache.
"""

import os
import sqlite3
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from zlib import crc32

from kbcheck.system.paths import is_within
from kbcheck.text.patterns import pattern

CACHE_VARIABLE = "KBCHECK_CACHE_DIR"
MAX_CACHE_BYTES = 1 << 30

_MAX_IDLE_SECONDS = 30 * 24 * 3600
_SUFFIX = ".sqlite"
_OWN_FILE = pattern(r"[0-9a-f]{32}\.sqlite")
_BUSY_SECONDS = 0.25


class CacheError(Exception):
    """The cache is damaged."""


def cache_folder() -> str:
    if chosen := os.environ.get(CACHE_VARIABLE):
        return chosen
    home = os.path.expanduser("~")
    usual = {"win32": os.environ.get("LOCALAPPDATA"), "darwin": os.path.join(home, "Library", "Caches")}
    return os.path.join(
        os.environ.get("XDG_CACHE_HOME") or usual.get(sys.platform) or f"{home}/.cache", "kbcheck"
    )


def _installation() -> str:
    """Changes with kbcheck's code and with its dependencies, even where the version number does not."""
    package = os.path.dirname(os.path.dirname(__file__))
    stamps = [package, sys.version]
    for folder, inner, names in os.walk(package):
        inner[:] = sorted(name for name in inner if name != "__pycache__")
        statuses = ((name, os.stat(f"{folder}/{name}")) for name in sorted(names))
        stamps += (f"{name} {status.st_size} {status.st_mtime_ns}" for name, status in statuses)
    for folder in sys.path:
        if folder.endswith("-packages") and os.path.isdir(folder):
            stamps += sorted(name for name in os.listdir(folder) if name.endswith(".dist-info"))
    return "\n".join(stamps)


class Cache:
    def __init__(self, name: str) -> None:
        self._name = name
        self._wrote = False
        self._db = sqlite3.connect(name, timeout=_BUSY_SECONDS, isolation_level=None)
        try:
            self._db.executescript(
                "PRAGMA page_size=16384; PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF;"
                "CREATE TABLE IF NOT EXISTS entries (area TEXT, key TEXT, crc INT, value BLOB, UNIQUE (area, key));"
                "BEGIN"
            )
        except BaseException:
            self._db.close()
            raise

    @classmethod
    def open(cls, root: str) -> "Cache | None":
        """None if there is nowhere to keep one."""
        folder = os.path.realpath(cache_folder())
        if is_within(root, folder) and CACHE_VARIABLE not in os.environ:
            return None
        try:
            identity = sha256(f"{root}\n{_installation()}".encode(errors="backslashreplace")).hexdigest()[:32]
            name = os.path.join(folder, identity + _SUFFIX)
            os.makedirs(folder, mode=0o700, exist_ok=True)
            try:
                return cls(name)
            except sqlite3.OperationalError:
                return None
            except (sqlite3.Error, ValueError):
                _remove(name)
                return cls(name)
        except (OSError, sqlite3.Error):
            return None

    def get(self, area: str, key: str) -> str | None:
        data = self._bytes(area, key)
        return None if data is None else data.decode("utf-8", "surrogatepass")

    def require(self, area: str, key: str) -> str:
        return self.require_bytes(area, key).decode("utf-8", "surrogatepass")

    def require_bytes(self, area: str, key: str) -> bytes:
        data = self._bytes(area, key)
        if data is None:
            raise CacheError(f"{key} is missing")
        return data

    def _bytes(self, area: str, key: str) -> bytes | None:
        query = "SELECT crc, value FROM entries WHERE area = ? AND key = ?"
        try:
            row = self._db.execute(query, (area, key)).fetchone()
        except (sqlite3.Error, ValueError, MemoryError) as error:
            raise CacheError(error) from None
        if row is None:
            return None
        if not isinstance(row[1], bytes) or row[0] != _checksum(area, key, row[1]):
            raise CacheError(f"wrong checksum for {key}")
        return row[1]

    def put(self, area: str, key: str, value: str) -> None:
        data = value.encode("utf-8", "surrogatepass")
        row = area, key, _checksum(area, key, data), data
        self._db.execute("INSERT OR REPLACE INTO entries VALUES (?, ?, ?, ?)", row)

    def clear(self, area: str) -> None:
        self._db.execute("DELETE FROM entries WHERE area = ?", (area,))

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Ends the run's consistent view, so it comes last. If it fails, the next run is slower, no more."""
        self._wrote = True
        is_open = False
        with suppress(sqlite3.Error):
            self._db.execute("COMMIT")
            self._db.execute("BEGIN IMMEDIATE")
            is_open = True
        if not is_open:
            # Another run is writing. Whatever the block tries then fails at once, and harms nothing.
            self._db.close()
        try:
            yield
            self._db.execute("COMMIT")
        except sqlite3.OperationalError:
            pass
        except (sqlite3.Error, CacheError):
            if is_open:
                self.discard()

    def discard(self) -> None:
        self._db.close()
        _remove(self._name)

    def close(self) -> None:
        self._db.close()
        with suppress(OSError):
            os.utime(self._name)
            if self._wrote:
                _evict(os.path.dirname(self._name))


def _checksum(area: str, key: str, data: bytes) -> int:
    return crc32(data, crc32(f"{area}\0{key}".encode()))


def _remove(name: str) -> None:
    for suffix in ("", "-wal", "-shm"):
        with suppress(OSError):
            os.remove(name + suffix)


def _evict(folder: str) -> None:
    """Keeps the most recently used files that fit the bound."""
    files = [(entry.stat(), entry.path) for entry in os.scandir(folder) if _OWN_FILE.fullmatch(entry.name)]
    total = 0
    for status, name in sorted(files, key=lambda file: -file[0].st_mtime):
        if total + status.st_size > MAX_CACHE_BYTES or status.st_mtime < time.time() - _MAX_IDLE_SECONDS:
            _remove(name)
        else:
            total += status.st_size
