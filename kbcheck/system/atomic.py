"""Replacing a file so that it is always its old self or its new self."""

import errno
import os
import stat
import sys
import time
from contextlib import suppress

from kbcheck.system.files import MAX_LOG_BYTES, read_file
from kbcheck.system.paths import is_within, native
from kbcheck.text.patterns import pattern

BINARY = getattr(os, "O_BINARY", 0)

_TEMPORARY = pattern(r"\.kbcheck-[0-9a-f]{12}\.tmp")
_WINDOWS_RETRIES = 20


def writable_name(root: str, path: str) -> str:
    """Raises `OSError` if a write to the path would pass through a symlink or leave the tree."""
    name = os.path.normpath(native(root, path))
    if not is_within(root, name) or os.path.normcase(os.path.realpath(name)) != os.path.normcase(name):
        raise OSError(errno.ELOOP, "kbcheck does not write through a symlink")
    return name


def require_writable(name: str) -> None:
    """A rename would replace a read-only file, and root may write to one, but its owner has said no."""
    with suppress(FileNotFoundError):
        if not (os.lstat(name).st_mode & 0o222 and os.access(name, os.W_OK)):
            raise PermissionError(errno.EACCES, "it is read-only")


def write_all(descriptor: int, data: bytes) -> None:
    view = memoryview(data)
    while view:
        view = view[os.write(descriptor, view) :]
    os.fsync(descriptor)


def replace_file(name: str, data: bytes, *, expected: bytes | None = None) -> bool:
    """False, with nothing written, if the file no longer holds `expected`. Its mode and owner are kept."""
    try:
        status = os.lstat(name)
    except FileNotFoundError:
        if expected is not None:
            return False
        status = None
    require_writable(name)
    temporary = os.path.join(os.path.dirname(name), f".kbcheck-{os.urandom(6).hex()}.tmp")
    try:
        descriptor = os.open(
            temporary, os.O_WRONLY | os.O_CREAT | os.O_EXCL | BINARY, 0o600 if status else 0o666
        )
        try:
            write_all(descriptor, data)
        finally:
            os.close(descriptor)
        if status:
            _copy_attributes(name, temporary, status)
        # On Windows a virus scanner or indexer that has the file open blocks the rename for a moment.
        for _ in range(_WINDOWS_RETRIES if sys.platform == "win32" else 0):
            with suppress(PermissionError):
                return _rename_over(temporary, name, expected)
            time.sleep(0.05)
        return _rename_over(temporary, name, expected)
    finally:
        with suppress(OSError):
            os.remove(temporary)


def clear_temporaries(folder: str) -> None:
    """What a killed run left behind. Only while holding the tree's lock."""
    with suppress(OSError):
        for name in os.listdir(folder):
            if _TEMPORARY.fullmatch(name):
                os.remove(os.path.join(folder, name))


def _copy_attributes(original: str, copy: str, status: os.stat_result) -> None:
    if sys.platform != "win32":
        with suppress(OSError):
            os.chown(copy, status.st_uid, status.st_gid)
    if sys.platform == "linux":
        with suppress(OSError):
            for attribute in os.listxattr(original):
                with suppress(OSError):
                    os.setxattr(copy, attribute, os.getxattr(original, attribute))
    # Some mounts give every file one mode, and refuse any `chmod`.
    if os.stat(copy).st_mode != status.st_mode:
        os.chmod(copy, stat.S_IMODE(status.st_mode))


def _rename_over(temporary: str, name: str, expected: bytes | None) -> bool:
    # As late as can be, so that an editor's save during the slow part is not overwritten.
    if expected is not None and read_file(name, MAX_LOG_BYTES) != expected:
        return False
    os.replace(temporary, name)
    return True
