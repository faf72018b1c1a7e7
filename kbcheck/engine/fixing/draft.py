"""Fixes that are planned and not yet written."""

from typing import NamedTuple

from kbcheck.kb.rows import Row
from kbcheck.rules.base.actions import Action
from kbcheck.rules.base.finding import Finding


class Step(NamedTuple):
    finding: Finding
    action: Action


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
