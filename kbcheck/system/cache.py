"""A key-value file for one checkout, outside its working tree.

SQLite gives concurrent runs a consistent view. Every row carries a checksum and the file knows how many rows it
has. Where either is wrong, the run starts again without the cache.
"""

import os
import sqlite3
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from hashlib import sha256
from zlib import crc32

from kbcheck.system.jottings import CACHE_VARIABLE, cache_folder
from kbcheck.system.paths import is_within
from kbcheck.text.patterns import pattern

MAX_CACHE_BYTES = 1 << 30

_MAX_IDLE_SECONDS = 30 * 24 * 3600
_SUFFIX = ".sqlite"
_OWN_FILE = pattern(r"[0-9a-f]{32}\.sqlite")
_BUSY_SECONDS = 0.25
# Keys and values cross as bytes, since `sqlite3` refuses the lone surrogates of a name that is not UTF-8.
_SELECT = "SELECT CAST(key AS BLOB), crc, value FROM entries WHERE area = ?"
_WITH_KEY = " AND key = CAST(? AS TEXT)"


class CacheError(Exception):
    """The cache is damaged."""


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
            if self._db.execute("PRAGMA user_version").fetchone()[0] != self._row_count():
                raise sqlite3.DatabaseError("rows are missing")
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
                remove_database(name)
                return cls(name)
        except (OSError, sqlite3.Error):
            return None

    def file_beside(self, label: str) -> str:
        """Where to keep another database of this checkout, which is evicted as this one is."""
        identity = sha256(f"{self._name}\n{label}".encode(errors="backslashreplace")).hexdigest()[:32]
        return os.path.join(os.path.dirname(self._name), identity + _SUFFIX)

    def get(self, area: str, key: str) -> str | None:
        for _, value in self._rows(_SELECT + _WITH_KEY, area, _encoded(key)):
            return value
        return None

    def require(self, area: str, key: str) -> str:
        value = self.get(area, key)
        if value is None:
            raise CacheError(f"{key} is missing")
        return value

    def items(self, area: str) -> Iterator[tuple[str, str]]:
        return self._rows(_SELECT, area)

    def _rows(self, query: str, area: str, *keys: bytes) -> Iterator[tuple[str, str]]:
        try:
            for key, crc, value in self._db.execute(query, (area, *keys)):
                if crc != _checksum(area, key, value):
                    raise CacheError(f"wrong checksum for {key}")
                yield key.decode("utf-8", "surrogatepass"), value.decode("utf-8", "surrogatepass")
        except (sqlite3.Error, TypeError, ValueError, MemoryError) as error:
            raise CacheError(error) from None

    def _row_count(self) -> int:
        return int(self._db.execute("SELECT count(*) FROM entries").fetchone()[0])

    def put(self, area: str, key: str, value: str) -> None:
        self.update(area, {key: value})

    def update(self, area: str, changes: Mapping[str, str | None]) -> None:
        """None removes a key."""
        gone = ((area, _encoded(key)) for key, value in changes.items() if value is None)
        self._db.executemany("DELETE FROM entries WHERE area = ?" + _WITH_KEY, gone)
        kept = ((_encoded(key), _encoded(value)) for key, value in changes.items() if value is not None)
        rows = ((area, key, _checksum(area, key, value), value) for key, value in kept)
        self._db.executemany("INSERT OR REPLACE INTO entries VALUES (?, CAST(? AS TEXT), ?, ?)", rows)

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
            self._db.execute(f"PRAGMA user_version = {self._row_count()}")
            self._db.execute("COMMIT")
        except sqlite3.OperationalError:
            pass
        except (sqlite3.Error, CacheError):
            if is_open:
                self.discard()

    def discard(self) -> None:
        self._db.close()
        remove_database(self._name)

    def close(self) -> None:
        self._db.close()
        with suppress(OSError):
            os.utime(self._name)
            if self._wrote:
                _evict(os.path.dirname(self._name))


def _encoded(text: str) -> bytes:
    return text.encode("utf-8", "surrogatepass")


def _checksum(area: str, key: bytes, value: bytes) -> int:
    return crc32(value, crc32(key, crc32(area.encode())))


def remove_database(name: str) -> None:
    for suffix in ("", "-wal", "-shm"):
        with suppress(OSError):
            os.remove(name + suffix)


def _evict(folder: str) -> None:
    """Keeps the most recently used files that fit the bound."""
    files = [(entry.stat(), entry.path) for entry in os.scandir(folder) if _OWN_FILE.fullmatch(entry.name)]
    total = 0
    for status, name in sorted(files, key=lambda file: -file[0].st_mtime):
        if total + status.st_size > MAX_CACHE_BYTES or status.st_mtime < time.time() - _MAX_IDLE_SECONDS:
            remove_database(name)
        else:
            total += status.st_size
