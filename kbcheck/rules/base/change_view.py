"""What a rule may ask about the change under check, against one of its bases."""

from kbcheck.links.lookup import Resolution
from kbcheck.pages.record import Link, Record
from kbcheck.repo.changes import Base
from kbcheck.text.decoding import decode, with_lf_breaks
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

    def old_text(self, old_path: str) -> str:
        return with_lf_breaks(decode(self._before.tree.read_or_empty(old_path)))

    def new_text(self, path: str) -> str:
        return with_lf_breaks(decode(self._after.tree.read_or_empty(path)))

    def old_record(self, old_path: str) -> Record | None:
        return self._before.record(old_path)

    def old_links(self, old_path: str) -> list[tuple[Link, Resolution]]:
        return self._before.links(old_path)
