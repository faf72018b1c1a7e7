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


def entry_of(finding: Finding) -> Entry:
    return Entry(
        finding.rule,
        finding.severity,
        finding.path,
        finding.span,
        finding.message,
        finding.help,
        finding.new,
        [finding],
    )


def fold(findings: list[Finding], *, is_digest: bool = True) -> list[Entry]:
    """In the order of their places."""
    groups: dict[Hashable, list[Finding]] = {}
    singles = []
    for finding in findings:
        if (cause := finding.cause) and (is_digest or not cause.is_digest_only):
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
        cause = first.cause
        if len(group) < cause.fold_from:
            singles += group
        else:
            message = cause.message.replace("{count}", f"{len(group):,}", 1)
            entries.append(
                Entry(
                    first.rule, first.severity, cause.path, cause.span, message, cause.help, first.new, group
                )
            )
    entries += map(entry_of, singles)
    return sorted(
        entries, key=lambda entry: (entry.path, entry.span[0], entry.span[1], entry.rule, entry.message)
    )
