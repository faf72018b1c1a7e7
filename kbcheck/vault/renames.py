"""What became of the file that a dead link once reached, as far as git or the log proves it."""

from functools import cached_property
from typing import TYPE_CHECKING

from kbcheck.pages.record import Link
from kbcheck.repo.history import History
from kbcheck.topics.topic import Topic
from kbcheck.vault.proof.fate import Fate
from kbcheck.vault.vault import Vault

if TYPE_CHECKING:
    from kbcheck.vault.proof.inquiry import Inquiry


class Renames:
    def __init__(self, vault: Vault, history: History) -> None:
        self._vault, self._history = vault, history
        self._fates: dict[tuple[str, Link], Fate] = {}

    def fate(self, topic: Topic, origin: str, link: Link) -> Fate:
        """What became of the target of a dead link on the page at `origin`."""
        if (origin, link) not in self._fates:
            self._fates[origin, link] = self._inquiry.fate(topic, origin, link)
        return self._fates[origin, link]

    def proven_successor(self, path: str) -> str | None:
        """Where the change under check has moved a file, if that is proven."""
        return self._inquiry.proven_successor(path)

    @cached_property
    def _inquiry(self) -> "Inquiry":
        """Loads what proves renames."""
        # Most runs have no dead link, and need not load all this.
        from kbcheck.vault.proof.inquiry import Inquiry

        return Inquiry(self._vault, self._history)
