"""Fixes that are planned and not yet written."""

from typing import NamedTuple

from kbcheck.kb.rows import Row
from kbcheck.rules.base.actions import Action, AddEntry
from kbcheck.rules.base.finding import Finding


class FixStep(NamedTuple):
    finding: Finding
    action: Action

    @property
    def path(self) -> str:
        """Of the file that it edits."""
        return self.action.hub if isinstance(self.action, AddEntry) else self.finding.path


class FixDraft(NamedTuple):
    """Files and rows that differ from what the run began with."""

    files: dict[str, bytes]
    """Documents, and repaired logs without their new rows."""
    rows: dict[str, Row]
    """By the document's path in the tree."""

    def plus(self, *later: "FixDraft") -> "FixDraft":
        merged = FixDraft(dict(self.files), dict(self.rows))
        for draft in later:
            merged.files.update(draft.files)
            merged.rows.update(draft.rows)
        return merged
