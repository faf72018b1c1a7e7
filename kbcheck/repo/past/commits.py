"""Reading recent commits as steps. It takes their trees alone, and never fetches."""

from typing import NamedTuple

from kbcheck.repo.differences import by_commit
from kbcheck.repo.git import Git, GitError
from kbcheck.repo.past.step import Step

DEPTH = 500

NO_GIT = "there is no git history"
SHALLOW = "this clone is shallow; run `git fetch --unshallow`"
PARTIAL = "this partial clone lacks the earlier files"
TOO_OLD = f"only the last {DEPTH} commits are read"


class Past(NamedTuple):
    tips: list[str]
    """The commit asked for, then any that are being merged into it."""
    steps: list[Step]
    """To each commit from each of its parents. None comes before a step that is later than it."""
    gap: str
    """Why history may go on beyond these steps, as a clause; empty if it does not."""


def read_past(git: Git | None, commit: str | None, *, with_merging: bool) -> Past:
    head = git.commit_id(commit) if git and commit else None
    if not (git and head):
        return Past([], [], NO_GIT)
    tips = [head, *(git.merging() if with_merging else ())]
    try:
        listed = git.run_offline(
            "rev-list", "--parents", "--date-order", f"--max-count={DEPTH + 1}", *tips, "--"
        )
        commits = [line.split() for line in listed.splitlines()]
        pairs = [(child, parent) for child, *parents in commits[:DEPTH] for parent in parents]
        options = ("--stdin", "--always", "-r", "-z", "--no-renames", "--ignore-submodules=none")
        raw = git.run_offline(
            "diff-tree", *options, stdin="".join(f"{child} {parent}\n" for child, parent in pairs).encode()
        )
    except GitError:
        return Past(tips, [], PARTIAL if git.partial else "git cannot read the earlier commits")
    steps = [Step(*pair, changes) for pair, changes in zip(pairs, by_commit(raw)[1:], strict=True)]
    if not set(git.shallow_commits()).isdisjoint(child for child, *_ in commits):
        return Past(tips, steps, SHALLOW)
    return Past(tips, steps, TOO_OLD if len(commits) > DEPTH else "")
