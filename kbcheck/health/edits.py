"""When each file was last edited, going by the trees of recent commits."""

import itertools
from datetime import date
from typing import NamedTuple

from kbcheck.repo.differences import by_commit
from kbcheck.repo.git import Git, GitError

_DEPTH = 1000
_EPOCH = date(1970, 1, 1).toordinal()
_LAST = date.max.toordinal() - _EPOCH


class Commit(NamedTuple):
    id: str
    day: date
    is_root: bool


class Touch(NamedTuple):
    day: date
    is_revision: bool
    """The file was there before."""


def recent_commits(git: Git | None, limit: int = -1) -> list[Commit]:
    """Along the first parents of HEAD, the newest first."""
    if git is None or not git.commit_id("HEAD"):
        return []
    options = ("--first-parent", "--timestamp", "--parents", f"--max-count={limit}")
    rows = map(str.split, git.run_offline("rev-list", *options, "HEAD", "--").splitlines())
    cut = git.shallow_commits()
    return [
        Commit(name, date.fromordinal(_EPOCH + min(int(time) // 86400, _LAST)), not (parents or name in cut))
        for time, name, *parents in rows
    ]


def last_touches(git: Git | None) -> dict[str, Touch]:
    """A move that keeps the bytes is no edit. A file that no commit at hand touches is left out."""
    commits = recent_commits(git, _DEPTH + 1)
    steps = [(commit, f"{commit.id} {parent.id}\n") for commit, parent in itertools.pairwise(commits)]
    if commits and commits[-1].is_root:
        steps.append((commits[-1], f"{commits[-1].id}\n"))
    if git is None or not steps:
        return {}
    options = ("--stdin", "--always", "--root", "-r", "-z", "--no-renames")
    try:
        raw = git.run_offline("diff-tree", *options, stdin="".join(line for _, line in steps).encode())
    except GitError:
        # A partial clone may lack the earlier trees.
        return {}
    known: dict[str, Touch] = {}
    for (commit, _), changes in reversed(list(zip(steps, by_commit(raw)[1:], strict=True))):
        gone = {one.old_id: known.pop(one.path, None) for one in changes if one.status == "D"}
        for change in changes:
            if change.status == "A":
                if touch := gone.get(change.new_id, Touch(commit.day, False)):
                    known[change.path] = touch
            elif change.status != "D":
                known[change.path] = Touch(commit.day, True)
    return known
