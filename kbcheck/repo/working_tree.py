"""A commit's files, with some of them replaced by what git does not hold."""

from collections.abc import Iterator, Sequence

from kbcheck.repo.differences import SUBMODULE, SYMLINK
from kbcheck.repo.git import Git
from kbcheck.repo.git_tree import GitTree, Special
from kbcheck.repo.tree import UNKNOWN_ID
from kbcheck.system.files import read_file
from kbcheck.system.paths import native
from kbcheck.text.decoding import MAX_DOCUMENT_BYTES, UnreadableError, too_large

Unstored = dict[str, bytes | UnreadableError]
"""Contents by id."""


class WorkingTree(GitTree):
    def __init__(self, git: Git, regular: dict[str, str], special: Special, unstored: Unstored) -> None:
        super().__init__(git, regular, {path: one for path, one in special.items() if one[0] == SUBMODULE})
        self._unstored = unstored
        links = {path: blob for path, (mode, blob) in special.items() if mode == SYMLINK}
        targets = {
            path: unstored[blob] if blob in unstored else next(git.blobs([blob], 4096))
            for path, blob in links.items()
        }
        self._follow({path: target for path, target in targets.items() if isinstance(target, bytes)})

    def contents(
        self, paths: Sequence[str], limit: int = MAX_DOCUMENT_BYTES
    ) -> Iterator[bytes | UnreadableError]:
        stored = super().contents([path for path in paths if self._is_stored(path)], limit)
        return (next(stored) if self._is_stored(path) else self._content(path, limit) for path in paths)

    def _is_stored(self, path: str) -> bool:
        return self.files[path] != UNKNOWN_ID and self.files[path] not in self._unstored

    def _content(self, path: str, limit: int) -> bytes | UnreadableError:
        if self.files[path] == UNKNOWN_ID:
            return read_file(native(self.root, path), limit)
        data = self._unstored[self.files[path]]
        return too_large(limit) if isinstance(data, bytes) and len(data) > limit else data
