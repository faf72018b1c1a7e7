"""What a rule may ask about the change under check, against one of its bases."""

from functools import cached_property

from kbcheck.links.lookup import Resolution
from kbcheck.pages.record import Link, Record
from kbcheck.repo.changes import Base
from kbcheck.repo.tree import UNKNOWN_ID, Tree
from kbcheck.system.files import MAX_LOG_BYTES
from kbcheck.text.decoding import decode, with_lf_breaks
from kbcheck.vault.displaced import displaced_pages
from kbcheck.vault.vault import Vault


class ChangeView:
    def __init__(self, base: Base, before: Vault, after: Vault) -> None:
        self._before, self._after = before, after
        self.paths = base.changed
        """Every path that differs, on either side."""
        self.renames = base.renames
        """Old path to new, as git pairs them. That is no proof."""
        self._origins = {new: old for old, new in base.renames.items()}

    def old_path(self, path: str) -> str | None:
        """Where a file stood before; None if it is new."""
        old = self._origins.get(path, path)
        return old if old in self._before.tree.files else None

    def exists(self, path: str) -> bool:
        return path in self._after.tree.files

    def existed(self, old_path: str) -> bool:
        return old_path in self._before.tree.files

    @cached_property
    def added(self) -> list[str]:
        return sorted(path for path in self.paths if self.exists(path) and not self.existed(path))

    @cached_property
    def displaced(self) -> dict[str, str]:
        """The paths that now hold another page, each with where its earlier page has gone."""
        return displaced_pages(self._before, self._after, self.paths)

    def is_same(self, old_path: str, path: str) -> bool:
        """Whether their ids show, with no reading, that two files are equal."""
        return self._before.tree.files[old_path] == self._after.tree.files[path] != UNKNOWN_ID

    def old_bytes(self, old_path: str) -> bytes | None:
        """None if the file is missing or cannot be read."""
        return _bytes_of(self._before.tree, old_path)

    def new_bytes(self, path: str) -> bytes | None:
        return _bytes_of(self._after.tree, path)

    def old_text(self, old_path: str) -> str:
        return with_lf_breaks(decode(self._before.tree.read_or_empty(old_path)))

    def new_text(self, path: str) -> str:
        return with_lf_breaks(decode(self._after.tree.read_or_empty(path)))

    def old_record(self, old_path: str) -> Record | None:
        return self._before.record(old_path)

    def old_links(self, old_path: str) -> list[tuple[Link, Resolution]]:
        return self._before.links(old_path)


def _bytes_of(tree: Tree, path: str) -> bytes | None:
    data = next(tree.contents([path], MAX_LOG_BYTES)) if path in tree.files else None
    return data if isinstance(data, bytes) else None
