"""Fixes that are planned and not yet written."""

from typing import NamedTuple

from kbcheck.kb.rows import Row
from kbcheck.rules.base.actions import Action, AddEntry
from kbcheck.rules.base.finding import Finding


class Step(NamedTuple):
    finding: Finding
    action: Action

    @property
    def path(self) -> str:
        """Of the file that it edits."""
        return self.action.hub if isinstance(self.action, AddEntry) else self.finding.path


class Draft(NamedTuple):
    """Files and rows that differ from what the run began with."""

    files: dict[str, bytes]
    rows: dict[str, Row]
    """By the document's path in the tree."""
    repaired_logs: dict[str, bytes]

    def plus(self, *later: "Draft") -> "Draft":
        merged = Draft(dict(self.files), dict(self.rows), dict(self.repaired_logs))
        for draft in later:
            merged.files.update(draft.files)
            merged.rows.update(draft.rows)
            merged.repaired_logs.update(draft.repaired_logs)
        return merged
