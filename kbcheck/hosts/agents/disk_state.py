"""All that a check of the uncommitted changes rests on, taken without reading the wiki."""

import os
import time
from typing import NamedTuple
from zlib import crc32

from kbcheck.repo.differences import differences
from kbcheck.repo.git import Git
from kbcheck.system.jottings import installation_stamp, stamp_of
from kbcheck.system.paths import native

# FAT keeps times to two seconds.
_CLOCK_GRAIN_SECONDS = 3
_MAX_BYTES_READ = 1 << 26


class DiskState(NamedTuple):
    stamps: str
    """The commit, git's list of what differs from it, and each such file's size and times."""
    checksums: dict[str, int]
    """Of files so fresh that another edit could leave their times as they are."""
    paths: list[str]
    """Those that may differ from the commit's."""


def are_unchanged(checksums: dict[str, int]) -> bool:
    return all(_checksum(name) == checksum for name, checksum in checksums.items())


def disk_state(git: Git) -> DiskState:
    """A check through the same `git` is given the same list of files, so it cannot see less than this."""
    fresh_from = time.time() - _CLOCK_GRAIN_SECONDS
    head = git.commit_id("HEAD")
    git.look_at_disk()
    tracked = git.start_disk_diff("HEAD" if head else git.empty_tree()).output()
    untracked = git.start_untracked().output().split("\0")[:-1]
    paths = [*(change.path for change in differences(tracked)), *untracked]
    names = [*git.settings_files(), *(native(git.root, path) for path in paths)]
    # Rules about dates know what day it is.
    days = time.localtime()[:3], time.gmtime()[:3]
    stamps = [(name, stamp_of(name)) for name in names]
    return DiskState(
        repr((installation_stamp(), days, head, git.merging(), tracked, stamps)),
        {name: _checksum(name) for name in names if _is_touched_since(name, fresh_from)},
        paths,
    )


def _is_touched_since(name: str, moment: float) -> bool:
    try:
        status = os.lstat(name)
    except OSError:
        return False
    return max(status.st_mtime, status.st_ctime) >= moment


def _checksum(name: str) -> int:
    if not os.path.isfile(name):
        return -1
    try:
        with open(name, "rb") as file:
            return crc32(file.read(min(os.path.getsize(name), _MAX_BYTES_READ)))
    except OSError:
        return -1
