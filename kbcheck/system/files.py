"""Reading files and folders without trusting what they are."""

import os
import stat
from collections.abc import Iterator

from kbcheck.system.paths import native, portable
from kbcheck.text.decoding import MAX_DOCUMENT_BYTES, UnreadableError, too_large

MAX_LOG_BYTES = 1 << 30

# Non-blocking, so that a named pipe cannot hang the run; no following, since symlinks are resolved beforehand.
_READ_FLAGS = os.O_RDONLY | sum(getattr(os, name, 0) for name in ("O_BINARY", "O_NONBLOCK", "O_NOFOLLOW"))
_NEVER_WALKED = (".git", "node_modules", "__pycache__")


def read_file(name: str, limit: int = MAX_DOCUMENT_BYTES) -> bytes | UnreadableError:
    try:
        descriptor = os.open(name, _READ_FLAGS)
        try:
            status = os.fstat(descriptor)
            if not stat.S_ISREG(status.st_mode):
                return UnreadableError("it is not a regular file", "remove it, or exclude it")
            if status.st_size > limit:
                return too_large(limit)
            data = os.read(descriptor, status.st_size + 1)
            while (
                len(data) != status.st_size and len(data) <= limit and (more := os.read(descriptor, 1 << 24))
            ):
                data += more
            return data
        finally:
            os.close(descriptor)
    except OSError as error:
        return UnreadableError(
            (error.strerror or "it cannot be opened").lower(), "check the file's permissions"
        )


def walk(root: str, folder: str) -> Iterator[str]:
    """The path in the tree of every entry that is not a real folder."""
    waiting = [folder]
    while waiting:
        folder = waiting.pop()
        try:
            with os.scandir(native(root, folder)) as scan:
                entries = list(scan)
        except OSError:
            continue
        if any(entry.name == "pyvenv.cfg" for entry in entries):
            continue
        for entry in entries:
            if not entry.is_dir(follow_symlinks=False):
                yield folder + portable(entry.name)
            elif entry.name not in _NEVER_WALKED:
                waiting.append(f"{folder}{portable(entry.name)}/")
