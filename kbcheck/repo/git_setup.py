"""How a repository is set up: where its hooks are, how it merges a file, and where it came from."""

import os
from typing import NamedTuple

from kbcheck.repo.git import Git
from kbcheck.system.paths import is_within


class HookFolder(NamedTuple):
    name: str
    is_configured: bool
    """By `core.hooksPath`."""
    is_in_worktree: bool
    """So that its hooks may be committed, and run on other machines."""
    is_shared: bool
    """With the user's other repositories."""


def hook_folder(git: Git) -> HookFolder:
    name = os.path.realpath(git.git_path("hooks"))
    common = os.path.realpath(os.path.join(git.root, git.run("rev-parse", "--git-common-dir").rstrip("\n")))
    is_configured = git.attempt("config", "core.hooksPath") is not None
    is_local = any(
        git.attempt("config", scope, "--includes", "core.hooksPath") is not None
        for scope in ("--local", "--worktree")
    )
    is_private = is_within(common, name)
    is_in_worktree = is_within(git.root, name) and not is_private
    is_shared = is_configured and not (is_local or is_private or is_in_worktree)
    return HookFolder(name, is_configured, is_in_worktree, is_shared)


def has_merge_rule(git: Git, path: str) -> bool:
    return git.run("check-attr", "-z", "merge", "--", path).split("\0")[2] != "unspecified"


def is_refused_by_add(git: Git, name: str) -> bool:
    """`git add` complains of an ignored folder even where the file in it is tracked."""
    return git.attempt("check-ignore", "--quiet", "--no-index", "--", name) is not None


def default_branch(git: Git) -> str:
    remote = git.attempt("symbolic-ref", "--short", "refs/remotes/origin/HEAD")
    usual = next((name for name in ("main", "master") if git.commit_id(f"refs/heads/{name}")), None)
    return (
        (remote or "").removeprefix("origin/") or usual or git.attempt("branch", "--show-current") or "main"
    )


def published_commit(git: Git) -> tuple[str, str] | None:
    """The URL of `origin`, and the newest commit of HEAD's history that it is known to have."""
    url = git.attempt("config", "remote.origin.url")
    tips = (git.attempt("for-each-ref", "--format=%(objectname)", "refs/remotes/origin/") or "").split()
    commit = git.attempt("merge-base", "HEAD", *tips) if tips else None
    return (url, commit) if url and commit else None
