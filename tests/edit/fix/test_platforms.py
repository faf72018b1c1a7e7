"""The code paths for Windows and for odd file systems, with stand-ins for their system calls."""

import errno
import os
import sys
import tempfile
import time
from types import SimpleNamespace

import pytest

from kbcheck.system import atomic, locks


@pytest.fixture
def windows(monkeypatch):
    """Gives the calls to `msvcrt.locking`, and the errors that its next calls are to raise."""
    calls, errors = [], []

    def locking(descriptor, mode, length):
        calls.append((mode, os.lseek(descriptor, 0, os.SEEK_CUR), length))
        if errors:
            raise OSError(errors.pop(), "refused")

    monkeypatch.setitem(
        sys.modules, "msvcrt", SimpleNamespace(locking=locking, LK_LOCK="lock", LK_UNLCK="unlock")
    )
    monkeypatch.setattr(errno, "EDEADLOCK", errno.EDEADLK, raising=False)
    monkeypatch.setattr(time, "sleep", lambda _: None)
    for module in (atomic, locks):
        monkeypatch.setattr(module, "sys", SimpleNamespace(platform="win32"))
    return calls, errors


def test_windows_locks_the_first_byte_and_waits_as_long_as_kb_would(windows, tmp_path):
    calls, errors = windows
    errors += [errno.EDEADLK] * 2
    (tmp_path / "lock").write_text("Not empty.")
    with locks.locked_file(str(tmp_path / "lock")):
        assert calls == [("lock", 0, 1)] * 3
    assert calls[3:] == [("unlock", 0, 1)]
    assert (tmp_path / "lock").read_text() == "Not empty."


def test_windows_does_not_wait_out_another_error(windows, tmp_path):
    windows[1].append(errno.EINVAL)
    with pytest.raises(OSError, match="refused"), locks.locked_file(str(tmp_path / "lock")):
        pytest.fail("it went on without the lock")


def test_windows_locks_a_tree_by_a_file_outside_it(windows, folder, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    for _ in range(2):
        with locks.locked_folder(str(folder.path)):
            assert windows[0][-1] == ("lock", 0, 1)
    assert len(list(tmp_path.glob("kbcheck-*.lock"))) == 1
    assert folder.files() == {}


def refuse(monkeypatch, name, times):
    real, left = getattr(os, name), iter(range(times))

    def call(*arguments):
        if next(left, None) is not None:
            raise PermissionError(errno.EACCES, "Access is denied")
        return real(*arguments)

    monkeypatch.setattr(os, name, call)


@pytest.mark.usefixtures("windows")
def test_windows_waits_for_a_scanner_to_let_go(folder, monkeypatch):
    refuse(monkeypatch, "replace", 3)
    assert atomic.replace_file(str(folder.write({"a.md": "old"}) / "a.md"), b"new\r\n", expected=b"old")
    assert folder.files() == {"a.md": b"new\r\n"}


@pytest.mark.usefixtures("windows")
def test_windows_gives_up_on_a_file_that_stays_open(folder, monkeypatch):
    refuse(monkeypatch, "replace", 1000)
    with pytest.raises(PermissionError):
        atomic.replace_file(str(folder.write({"a.md": "old"}) / "a.md"), b"new", expected=b"old")
    assert folder.files() == {"a.md": b"old"}


@pytest.mark.usefixtures("windows")
def test_a_save_by_the_program_that_held_the_file_open_wins(folder, monkeypatch):
    refuse(monkeypatch, "replace", 1)
    monkeypatch.setattr(time, "sleep", lambda _: folder.write({"a.md": "saved"}))
    assert not atomic.replace_file(str(folder.write({"a.md": "old"}) / "a.md"), b"new", expected=b"old")
    assert folder.files() == {"a.md": b"saved"}


def test_a_mount_with_one_mode_and_one_owner_can_be_written_to(folder, monkeypatch):
    (folder.write({"a.md": "old"}) / "a.md").chmod(0o600)
    for name in {"chmod", "chown"}.intersection(dir(os)):
        refuse(monkeypatch, name, 1000)
    assert atomic.replace_file(str(folder / "a.md"), b"new", expected=b"old")
    assert folder.files() == {"a.md": b"new"}


def test_a_file_system_that_cannot_lock_a_folder_can_be_written_to(folder, monkeypatch):
    def unsupported(*_):
        raise OSError(errno.EBADF, "Bad file descriptor")

    monkeypatch.setattr(pytest.importorskip("fcntl"), "flock", unsupported)
    folder.write({"wiki/a.md": "---\ntitle: a: b\n---\n"}).run("--fix", "--unsafe-fixes")
    assert folder.read("wiki/a.md") == '---\ntitle: "a: b"\n---\n'


def test_extended_attributes_are_kept(folder):
    name = str(folder.write({"a.md": "old"}) / "a.md")
    try:
        os.setxattr(name, "user.tag", b"red")
    except (AttributeError, OSError):
        pytest.skip("no extended attributes here")
    atomic.replace_file(name, b"new")
    assert os.getxattr(name, "user.tag") == b"red"
