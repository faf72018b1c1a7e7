"""Whether a move has room: it must not take a name that git or another file system holds for a different file."""

import os
from collections.abc import Callable, Mapping

from kbcheck.errors import KbcheckError
from kbcheck.repo.tree import Tree
from kbcheck.system.paths import folder_of, folders_up, native
from kbcheck.text.chars import fold
from kbcheck.topics.discovery import paths_under


def require_checked_out(tree: Tree, path: str, shown: Callable[[str], str]) -> None:
    """Raises if a sparse checkout keeps the file, or one in the folder, off the disk."""
    for file in [path] if path in tree.files else paths_under(tree.paths, f"{path}/"):
        if not os.path.lexists(native(tree.root, file)):
            raise KbcheckError(
                f"{shown(file)}: git tracks it outside the sparse checkout; check it out first"
            )


def require_room(
    tree: Tree, renames: Mapping[str, str], moves: Mapping[str, str], shown: Callable[[str], str]
) -> None:
    """Raises if a new path is taken, or differs from one that stays only in case or in how its accents are encoded."""
    files = [path for path in tree.files if path not in moves]
    folders = {up[:-1] for folder in set(map(folder_of, files)) for up in folders_up(folder)}
    staying = {*files, *folders}
    folded = {fold(path): path for path in staying}
    for new in renames.values():
        if new in staying:
            require_checked_out(tree, new, shown)
            raise KbcheckError(f"{shown(new)}: it exists, and nothing is overwritten")
        for path in (up[:-1] for up in folders_up(f"{new}/")):
            if path not in staying and (twin := folded.get(fold(path))):
                raise KbcheckError(
                    f"{shown(path)}: on macOS and Windows it would be one with {shown(twin)}, "
                    "whose name differs only in case or Unicode form"
                )
