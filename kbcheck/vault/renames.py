"""What became of the file that a dead link once reached, as far as git or the log proves it."""

from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from kbcheck.pages.record import Link
from kbcheck.repo.history import History
from kbcheck.topics.topic import Topic
from kbcheck.vault.vault import Vault

if TYPE_CHECKING:
    from kbcheck.vault.proof.inquiry import Inquiry


class Fate(NamedTuple):
    successor: str | None = None
    is_proven: bool = False
    """The rename to `successor`; with none, that the file was deleted and nothing can have taken its place."""
    doubt: str = ""
    """Why nothing is proven, as a clause for the help."""
    distrusts_name: bool = False
    """Another file may once have had the link's name, so one that has it now, or as its title, may be a stranger."""


class Renames:
    def __init__(self, vault: Vault, history: History) -> None:
        self._vault, self._history = vault, history
        self._fates: dict[tuple[str, Link], Fate] = {}

    def fate(self, topic: Topic, origin: str, link: Link) -> Fate:
        """For a dead link on the page at `origin`. A deletion is proven only for an item of `concepts`."""
        if (origin, link) not in self._fates:
            self._fates[origin, link] = self._inquiry.fate(topic, origin, link)
        return self._fates[origin, link]

    def proven_successor(self, path: str) -> str | None:
        """Where the change under check has moved a file, if that is proven."""
        return self._inquiry.proven_successor(path)

    @cached_property
    def _inquiry(self) -> "Inquiry":
        """Most runs have no dead link, and need not load all this."""
        from kbcheck.vault.proof.inquiry import Inquiry

        return Inquiry(self._vault, self._history)
