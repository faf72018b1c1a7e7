"""The two sides of a change, read from git."""

from typing import NamedTuple

from kbcheck.errors import KbcheckError
from kbcheck.repo.disk_tree import DiskTree
from kbcheck.repo.git import Difference, Git, GitError, differences
from kbcheck.repo.git_tree import GitTree, parse_listing
from kbcheck.repo.history import History
from kbcheck.repo.tree import Tree, blob_id
from kbcheck.system.paths import is_markdown


class Base(NamedTuple):
    tree: Tree
    changed: set[str]
    """Paths that differ from the head's, on either side."""
    renames: dict[str, str]


class Change(NamedTuple):
    head: Tree
    bases: list[Base]
    """More than one in a merge."""
    history: History


def staged_change(git: Git) -> Change:
    listing, against_head = git.start_index_listing(), git.start_index_diff("HEAD")
    try:
        first = against_head.output()
        parent: str | None = "HEAD"
    except GitError:
        parent, first = None, ""
    regular, special = parse_listing(listing)
    first_base = parent or git.empty_tree()
    if parent is None:
        first = git.start_index_diff(first_base).output()
    diffs = [
        differences(first),
        *(differences(git.start_index_diff(other).output()) for other in git.merging()),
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
    return _change(git, GitTree(git, regular, special), diffs, parent)


def range_change(
    git: Git, from_ref: str | None, to_ref: str, other_bases: tuple[str, ...] = (), *, from_merge_base: bool
) -> Change:
    """With no `from_ref`, everything in `to_ref` is new."""
    head = git.require_commit(to_ref)
    bases = [git.require_commit(from_ref)] if from_ref is not None else [git.empty_tree()]
    if from_ref is not None and from_merge_base and not (bases := git.merge_bases(bases[0], head)):
        raise KbcheckError(
            f"`{from_ref}` and `{to_ref}` have no commit in common (in a shallow clone, run `git fetch --unshallow`)"
        )
    bases += map(git.require_commit, other_bases)
    tree = GitTree(git, *parse_listing(git.commit_listing(head)))
    return _change(git, tree, [git.commit_diff(base, head) for base in bases], head)


def _change(git: Git, head: GitTree, diffs: list[list[Difference]], commit: str | None) -> Change:
    bases = []
    for diff in diffs:
        tree = head.undone(diff)
        changed = {path for change in diff for path in (change.old_path, change.path)}
        changed |= {
            path for path in head.symlinks | tree.symlinks if head.files.get(path) != tree.files.get(path)
        }
        renames = {change.old_path: change.path for change in diff if change.status == "R"}
        bases.append(Base(tree, changed, renames))
    return Change(head, bases, History(git, commit, lambda: diffs[0]))


def disk_history(tree: DiskTree) -> History:
    return History(tree.git, "HEAD", lambda: _uncommitted(tree))


def _uncommitted(tree: DiskTree) -> list[Difference]:
    """From HEAD to the disk. Every tracked page is listed, since only reading it tells if it was edited."""
    if tree.git is None or tree.index is None:
        return []
    indexed = tree.index.files
    try:
        staged = differences(tree.git.start_index_diff("HEAD").output())
    except GitError:
        staged = []
    # Either half of a rename may be staged without the other.
    gone = {path: blob for path, blob in indexed.items() if path not in tree.files}
    gone |= {
        change.path: change.old_id
        for change in staged
        if change.status == "D" and change.path not in tree.files
    }
    added = {change.path for change in staged if change.status == "A"}
    arrived = [path for path in tree.files if path not in indexed or path in added] if gone else []
    heirs = {}
    if arrived:
        from kbcheck.repo.unstaged_moves import moved_pages

        heirs = moved_pages(tree.git, tree, gone, list(filter(is_markdown, arrived)))
    return [
        *(Difference("M", "", blob, "", path, path) for path, blob in indexed.items() if path in tree.files),
        *(
            Difference("R" if path in heirs else "D", "", blob, "", path, heirs.get(path, path))
            for path, blob in gone.items()
        ),
        *(change for change in staged if change.status != "D" or change.path not in gone),
    ]
