"""The two sides of a change, read from git."""

from typing import NamedTuple

from kbcheck.errors import KbcheckError
from kbcheck.repo.differences import ABSENT, SYMLINK, Difference, differences
from kbcheck.repo.disk_tree import DiskTree
from kbcheck.repo.git import Git, GitError
from kbcheck.repo.git_tree import GitTree, parse_listing
from kbcheck.repo.history import History, staged_since
from kbcheck.repo.tree import Tree, blob_id


class Base(NamedTuple):
    tree: Tree
    changed: set[str]
    """Paths that differ from the head's, on either side."""
    renames: dict[str, str]
    commit: str
    """Its name for git."""


class Change(NamedTuple):
    head: Tree
    bases: list[Base]
    """More than one in a merge."""
    history: History


def staged_change(git: Git) -> Change:
    listing, against_head = git.start_index_listing(), git.start_index_diff("HEAD", renames=not git.partial)
    try:
        first = against_head.output()
        parent: str | None = "HEAD"
    except GitError:
        parent, first = None, ""
    regular, special = parse_listing(listing)
    first_base = parent or git.empty_tree()
    merging = git.merging()
    if git.partial:
        others = [git.start_index_diff(other, renames=False).output() for other in merging]
        git.partial.expect(regular, [blob for mode, blob in special.values() if mode == SYMLINK])
        git.partial.prepare_comparison(
            regular, [change for raw in (first, *others) for change in differences(raw)]
        )
    if parent is None or git.partial:
        first = git.start_index_diff(first_base).output()
    diffs = [
        differences(first),
        *(differences(git.start_index_diff(other).output()) for other in merging),
    ]
    if unmerged := next((change.path for change in diffs[0] if change.status == "U"), None):
        raise KbcheckError(f"{unmerged}: it has unresolved merge conflicts; resolve and stage it first")
    if any(change.new_id == blob_id(b"", len(change.new_id)) for change in diffs[0]):
        visible = differences(git.start_index_diff(first_base, intended=False).output())
        intended = {change.path for change in diffs[0]} - {
            change.path for change in visible if change.status != "D"
        }
        for path in intended:
            regular.pop(path, None)
        diffs = [
            visible,
            *(
                [change for change in diff if change.status != "A" or change.path not in intended]
                for diff in diffs[1:]
            ),
        ]
    return _change(
        GitTree(git, regular, special), [first_base, *merging], diffs, History(git, parent, lambda: diffs[0])
    )


def range_change(
    git: Git, from_ref: str | None, to_ref: str, other_bases: tuple[str, ...] = (), *, from_merge_base: bool
) -> Change:
    """The change between two commits. With no `from_ref`, everything in `to_ref` is new."""
    head = git.require_commit(to_ref)
    bases = [git.require_commit(from_ref)] if from_ref is not None else [git.empty_tree()]
    if from_ref is not None and from_merge_base and not (bases := git.merge_bases(bases[0], head)):
        raise KbcheckError(
            f"`{from_ref}` and `{to_ref}` have no commit in common (in a shallow clone, run `git fetch --unshallow`)"
        )
    bases += map(git.require_commit, other_bases)
    tree = GitTree(git, *parse_listing(git.commit_listing(head)))
    diffs = [git.commit_diff(base, head) for base in bases]
    return _change(tree, bases, diffs, History(git, head, lambda: diffs[0], is_committed=True))


def _change(head: GitTree, commits: list[str], diffs: list[list[Difference]], history: History) -> Change:
    bases = []
    for commit, diff in zip(commits, diffs, strict=True):
        tree = head.undone(diff)
        changed = {path for change in diff for path in (change.old_path, change.path)}
        changed |= {
            path for path in head.symlinks | tree.symlinks if head.files.get(path) != tree.files.get(path)
        }
        renames = {change.old_path: change.path for change in diff if change.status == "R"}
        bases.append(Base(tree, changed, renames, commit))
    return Change(head, bases, history)


def disk_history(tree: DiskTree) -> History:
    return History(tree.git, "HEAD", lambda: _uncommitted(tree), unstaged=lambda: _unstaged(tree))


def _uncommitted(tree: DiskTree) -> list[Difference]:
    """The change from HEAD to the disk."""
    if tree.git is None:
        return []
    staged = staged_since(tree.git, "HEAD")
    found = {change.path: change for change in _unstaged(tree)}
    for change in staged:
        was_there, is_there = change.status != "A", change.path in tree.files
        found.pop(change.path, None)
        if was_there or is_there:
            status = ("M" if was_there else "A") if is_there else "D"
            found[change.path] = change._replace(status=status, new_id="")
    return list(found.values())


def _unstaged(tree: DiskTree) -> list[Difference]:
    """The change from the index to the disk. A file that has not been hashed counts as edited."""
    indexed = tree.index.files if tree.index else {}
    return [
        *(
            Difference("M" if path in tree.files else "D", "", blob, "", path, path)
            for path, blob in indexed.items()
            if tree.files.get(path) != blob
        ),
        *(Difference("A", ABSENT, "", "", path, path) for path in tree.files if path not in indexed),
    ]
