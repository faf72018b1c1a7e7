"""The files that were renamed on the disk, which git pairs only once they are staged."""

from collections import Counter

from kbcheck.repo.past.moves import Moves
from kbcheck.repo.past.versions import Snapshot, Versions
from kbcheck.repo.tree import Tree


def moved_files(tree: Tree, base: Tree, gone: list[str], arrived: list[str]) -> dict[str, str]:
    """Old path to new. Like git's pairs, these are likely and not proven."""
    versions = Versions(tree)
    before = Snapshot(versions, base.files)
    removed, added = {path: base.files[path] for path in gone}, {path: tree.files[path] for path in arrived}
    moves = Moves(versions, removed, added, lambda: before, is_stored=False)
    pairs = {path: new for path in gone if (new := moves.of(path).path)}
    uses = Counter(pairs.values())
    return {old: new for old, new in pairs.items() if uses[new] == 1}
