"""The commits that a push sends, as changes to check."""

import os
import sys
from typing import NamedTuple

from kbcheck.engine.options import Range
from kbcheck.errors import KbcheckError
from kbcheck.repo.remotes import pushed_bases
from kbcheck.topics.workspace import Workspace


class Update(NamedTuple):
    name: str
    local: str
    remote: str
    """What the remote ref is now; empty or all zeros if it is new."""


def managed_update() -> Update:
    """With the root commit in the push, pre-commit gives neither end of it and prek only one."""
    name = os.environ["PRE_COMMIT_LOCAL_BRANCH"]
    return Update(
        name, os.environ.get("PRE_COMMIT_TO_REF") or name, os.environ.get("PRE_COMMIT_FROM_REF", "")
    )


def updates_on_stdin() -> list[Update]:
    if sys.stdin is None or sys.stdin.isatty():
        raise KbcheckError("`hook pre-push` reads the refs that git sends it; by hand, use `--from-ref`")
    updates = []
    for number, line in enumerate(sys.stdin.buffer.read().splitlines(), 1):
        # The local ref is as it was typed, and can hold spaces.
        fields = line.decode(errors="replace").rsplit(" ", 3)
        if len(fields) == 4:
            updates.append(Update(fields[2], fields[1], fields[3]))
        elif line.strip():
            raise KbcheckError(f"standard input:{number}: expected `LOCAL-REF LOCAL-ID REMOTE-REF REMOTE-ID`")
    return updates


def pushed_ranges(remote: str, updates: list[Update]) -> dict[Range, str]:
    """Each with its ref's name. Deletions, tags of blobs and commits that the remote has are left out."""
    git = Workspace(()).require_git()
    ranges: dict[Range, str] = {}
    for update in updates:
        commit = git.commit_id(update.local) if update.local.strip("0") else None
        remote_tip = git.commit_id(update.remote) if update.remote.strip("0") else None
        if commit and (bases := pushed_bases(git, commit, remote, remote_tip)) is not None:
            change = Range(bases[0] if bases else None, commit, False, other_bases=tuple(bases[1:]))
            ranges.setdefault(change, update.name)
    return ranges
