"""Exclusive, blocking locks that kb respects too."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress


@contextmanager
def locked_file(name: str) -> Iterator[None]:
    """kb's lock: `flock` on Unix, and the first byte on Windows. The file is never deleted."""
    descriptor = os.open(name, os.O_RDWR | os.O_CREAT | getattr(os, "O_NOFOLLOW", 0), 0o666)
    try:
        _acquire(descriptor)
        try:
            yield
        finally:
            _release(descriptor)
    finally:
        os.close(descriptor)


@contextmanager
def locked_folder(name: str) -> Iterator[None]:
    """Keeps two kbcheck runs from fixing one tree at once, and leaves no file in it."""
    if sys.platform == "win32":
        import hashlib
        import tempfile

        identity = hashlib.sha256(os.fsencode(os.path.normcase(name))).hexdigest()[:32]
        with locked_file(os.path.join(tempfile.gettempdir(), f"kbcheck-{identity}.lock")):
            yield
        return
    descriptor = os.open(name, os.O_RDONLY)
    try:
        # Some network file systems cannot lock a folder; each write still checks the file first.
        with suppress(OSError):
            _acquire(descriptor)
        yield
    finally:
        os.close(descriptor)


def _acquire(descriptor: int) -> None:
    if sys.platform == "win32":
        import errno
        import msvcrt

        while True:
            try:
                msvcrt.locking(descriptor, msvcrt.LK_LOCK, 1)
                break
            except OSError as error:
                # It gives up after ten seconds, where kb would go on waiting.
                if error.errno != errno.EDEADLOCK:
                    raise
    else:
        import fcntl

        fcntl.flock(descriptor, fcntl.LOCK_EX)


def _release(descriptor: int) -> None:
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(descriptor, msvcrt.LK_UNLCK, 1)
    else:
        import fcntl

        fcntl.flock(descriptor, fcntl.LOCK_UN)
