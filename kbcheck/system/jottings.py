"""The cache's folder, and small JSON files in it for hooks that have no time to open a database."""

import json
import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any
from zlib import adler32, crc32

from kbcheck.system.locks import locked_file
from kbcheck.system.paths import is_within

CACHE_VARIABLE = "KBCHECK_CACHE_DIR"

_MAX_IDLE_SECONDS = 14 * 24 * 3600


def cache_folder() -> str:
    if chosen := os.environ.get(CACHE_VARIABLE):
        return chosen
    home = os.path.expanduser("~")
    usual = {"win32": os.environ.get("LOCALAPPDATA"), "darwin": os.path.join(home, "Library", "Caches")}
    return os.path.join(
        os.environ.get("XDG_CACHE_HOME") or usual.get(sys.platform) or f"{home}/.cache", "kbcheck"
    )


def installation_stamp() -> str:
    """Changes whenever kbcheck, or a package beside it, is installed anew."""
    package = os.path.dirname(os.path.dirname(__file__))
    names = os.path.dirname(package), os.path.join(package, "__init__.py")
    return repr((package, sys.version, *map(stamp_of, names)))


def stamp_of(name: str) -> str:
    """Changes with every write to the file, unless two fall in one tick of the file system's clock."""
    try:
        status = os.lstat(name)
    except OSError:
        return ""
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_ino} {status.st_mode}"


def read_jotting(kind: str, key: str) -> dict[str, Any]:
    """Empty if there is none, or if it is damaged."""
    try:
        with open(f"{_name(kind, key)}.json", "rb") as file:
            checksum, _, data = file.read().partition(b"\n")
    except OSError:
        return {}
    return dict(json.loads(data)) if checksum == _checksum(key, data) else {}


@contextmanager
def jotting(kind: str, key: str, roots: list[str]) -> Iterator[dict[str, Any]]:
    """A jotting to change, which one process holds at a time.

    It is empty and is not kept if the folder cannot be written, or lies in one of these repositories.
    """
    name = _name(kind, key)
    folder, is_kept = os.path.dirname(name), False
    with ExitStack() as stack:
        if not any(is_within(root, folder) for root in roots):
            with suppress(OSError):
                os.makedirs(folder, mode=0o700, exist_ok=True)
                if not os.path.exists(f"{name}.lock"):
                    _remove_idle(folder)
                stack.enter_context(locked_file(f"{name}.lock"))
                os.utime(f"{name}.lock")
                is_kept = True
        values = read_jotting(kind, key) if is_kept else {}
        before = json.dumps(values).encode()
        yield values
        if is_kept and (data := json.dumps(values).encode()) != before:
            with suppress(OSError), open(f"{name}.json", "wb") as file:
                file.write(b"\n".join((_checksum(key, data), data)))


def file_beside(kind: str, key: str, roots: list[str]) -> str | None:
    """Where to keep a page's text for as long as the jottings of this kind. None where they are not kept."""
    name = f"{_name(kind, key)}.md"
    return None if any(is_within(root, name) for root in roots) else name


def _name(kind: str, key: str) -> str:
    # Importing `hashlib` would take a tenth of an idle hook's time.
    data = ascii(key).encode()
    return os.path.join(os.path.realpath(cache_folder()), kind, f"{crc32(data):08x}{adler32(data):08x}")


def _checksum(key: str, data: bytes) -> bytes:
    return f"{crc32(data)} {key!a}".encode()


def _remove_idle(folder: str) -> None:
    for name in os.listdir(folder):
        with suppress(OSError):
            file = os.path.join(folder, name)
            if (
                name.endswith((".lock", ".json", ".md"))
                and time.time() - os.path.getmtime(file) > _MAX_IDLE_SECONDS
            ):
                os.remove(file)
