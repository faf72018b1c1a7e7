"""Folding many findings with one cause into one entry."""

from collections.abc import Hashable
from typing import NamedTuple

from kbcheck.rules.base.finding import Finding
from kbcheck.text.spans import Span


class Entry(NamedTuple):
    """One finding, or several at the place that caused them."""

    rule: str
    severity: str
    path: str
    span: Span
    message: str
    help: str
    new: bool
    findings: list[Finding]

    @property
    def other_paths(self) -> list[str]:
        """Where the folded findings are, unless they are all in the entry's own file."""
        paths = sorted({finding.path for finding in self.findings})
        return [] if paths == [self.path] else paths


def fold(findings: list[Finding]) -> list[Entry]:
    """In the order of their places."""
    groups: dict[Hashable, list[Finding]] = {}
    singles = []
    for finding in findings:
        if cause := finding.cause:
            key = (
                finding.rule,
                finding.severity,
                finding.new,
                cause.key or (cause.path, *cause.span, cause.message),
            )
            groups.setdefault(key, []).append(finding)
        else:
            singles.append(finding)
    entries = []
    for group in groups.values():
        first = group[0]
        assert first.cause
        path, span, message, advice, fold_from, *_ = first.cause
        if len(group) < fold_from:
            singles += group
        else:
            message = message.replace("{count}", f"{len(group):,}", 1)
            entries.append(Entry(first.rule, first.severity, path, span, message, advice, first.new, group))
    entries += [Entry(*finding[:6], finding.new, [finding]) for finding in singles]
    return sorted(
        entries, key=lambda entry: (entry.path, entry.span[0], entry.span[1], entry.rule, entry.message)
    )
