"""Knowing, without the engine, that a commit cannot concern the wiki. `concerns.py` writes down what does."""

import os
from typing import NamedTuple

from kbcheck.repo.differences import ABSENT, Difference, differences
from kbcheck.repo.git import Git, GitError, find_root
from kbcheck.system.jottings import installation_stamp, read_jotting
from kbcheck.system.paths import folder_of, is_markdown

KIND = "commits"
"""Of the jottings that hold the concerns."""

_REGULAR = ("100644", "100755")


class Concerns(NamedTuple):
    """What a check can depend on, as of one commit."""

    installation: str
    commit: str
    loose_pages: list[str]
    """The only Markdown files that do not matter."""
    files: list[str]
    """The other files whose contents matter."""
    open_folders: list[str]
    """Those in which a new file matters only if it has one of the following."""
    new_endings: list[str]
    names: str
    """The names that links have, each between line breaks."""

    def holds(self, changes: list[Difference]) -> bool:
        files, folders = set(self.files), set(self.open_folders)
        return any(self._holds(change, files, folders) for change in changes)

    def _holds(self, change: Difference, files: set[str], folders: set[str]) -> bool:
        name = change.path.rpartition("/")[2].lower()
        if change.new_mode not in _REGULAR or (is_markdown(name) and change.path not in self.loose_pages):
            return True
        if change.old_mode != ABSENT:
            return change.path in files or change.old_mode not in _REGULAR
        # Other names are folded in ways that only the engine knows.
        is_plain = name.isascii() and " " not in name and name.isprintable()
        is_linked = any(f"\n{one}\n" in self.names for one in (name, name.rpartition(".")[0]) if one)
        is_open = folder_of(change.path) in folders and change.path not in files
        return is_linked or not (is_plain and is_open) or name.endswith(tuple(self.new_endings))


def is_plain_commit(arguments: list[str]) -> bool:
    """Whether the hook was called, with no options, to check the index."""
    variables = os.environ
    has_range = variables.get("PRE_COMMIT_TO_REF") or variables.get("PRE_COMMIT_LOCAL_BRANCH")
    is_staged = not variables.get("PRE_COMMIT") or ("GIT_INDEX_FILE" in variables and not has_range)
    return is_staged and arguments in (["pre-commit"], ["pre-merge-commit"])


def is_idle_commit(arguments: list[str]) -> bool:
    if not is_plain_commit(arguments) or not (root := find_root(os.path.realpath(os.getcwd()))):
        return False
    noted = read_jotting(KIND, root)
    if noted.get("installation") != installation_stamp():
        return False
    concerns, git = Concerns(**noted), Git(root)
    try:
        staged = _since(git, "HEAD")
        # The concerns stand for as long as nothing that they hold has changed.
        return bool(staged) and not (concerns.holds(staged) or concerns.holds(_since(git, concerns.commit)))
    except GitError:
        return False


def _since(git: Git, commit: str) -> list[Difference]:
    return differences(git.start_index_diff(commit, renames=False).output())
