"""What lies behind the questions that rules ask. Only the engine and this package see it."""

from typing import Any

from kbcheck.repo.history import History
from kbcheck.rules.base.change_view import ChangeView
from kbcheck.vault.beyond_git import BeyondGit
from kbcheck.vault.moved_headings import MovedHeadings
from kbcheck.vault.renames import Renames
from kbcheck.vault.suggestions import Suggestions
from kbcheck.vault.vault import Vault


class Context:
    def __init__(self, vault: Vault, history: History, changes: list[ChangeView], *, advises: bool) -> None:
        self.vault = vault
        self.history = history
        self.changes = changes
        """One for each base of the change under check."""
        self.beyond_git = BeyondGit(vault, history)
        self.renames = Renames(vault, history)
        self.moved_headings = MovedHeadings(vault, history)
        self.suggestions = Suggestions(vault)
        self.advises = advises
        """False where suggestions and fixes would be wasted work, as on the base of a change."""
        self.declared: tuple[str, ...] = ()
        """What the rule that is running says that it reads."""
        self.change: ChangeView | None = None
        self.memo: dict[tuple[Any, ...], Any] = {}

    def require(self, what: str) -> None:
        if what not in self.declared:
            raise AssertionError(f"a rule reads {what}, and does not say so")
