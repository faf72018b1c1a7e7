"""Folding many findings with one cause into one entry."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple
from zlib import crc32

from kbcheck.engine.options import Report
from kbcheck.rules.base.finding import FOLD_FROM, SEVERITY_ORDER, Finding
from kbcheck.system.paths import folder_of, folders_up
from kbcheck.text.spans import Span

GroupKey = tuple[str, ...]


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


def fold(report: Report, findings: list[Finding], *, is_digest: bool = True) -> list[Entry]:
    """Entries in the order of their places. Outside a digest, only what one edit cures is folded."""
    key_of = _group_keys(report)
    groups: dict[tuple[GroupKey, bool], list[Finding]] = {}
    for finding in findings:
        groups.setdefault((key_of(finding), finding.new), []).append(finding)
    entries: list[Entry] = []
    for group in groups.values():
        is_one_edit = group[0].cause is not None and group[0].cause.is_one_edit
        is_folded = len(group) >= FOLD_FROM and (is_digest or is_one_edit)
        entries += [_folded(group)] if is_folded else map(entry_of, group)
    return sorted(
        entries, key=lambda entry: (entry.path, entry.span[0], entry.span[1], entry.rule, entry.message)
    )


def group_names(report: Report) -> list[str | None]:
    """For each finding, a name for the cause that it shares with others; None if it shares none."""
    keys = list(map(_group_keys(report), report.findings))
    names = {
        key: f"{key[0]}:{crc32(ascii(key).encode()):08x}" for key, count in Counter(keys).items() if count > 1
    }
    return list(map(names.get, keys))


def _folded(group: list[Finding]) -> Entry:
    """The first of the gravest findings stands for all."""
    first = min(group, key=lambda finding: SEVERITY_ORDER[finding.severity])
    entry, cause = entry_of(first)._replace(findings=group), first.cause
    if cause is None:
        return entry._replace(message=f"{first.message} (+{len(group) - 1:,} more like it)")
    path, span = cause.place or (first.path, first.span)
    message = cause.message.replace("{count}", f"{len(group):,}", 1)
    return entry._replace(path=path, span=span, message=message, help=cause.help)


def _group_keys(report: Report) -> Callable[[Finding], GroupKey]:
    """Gives a key that is equal for the findings of one rule and topic that have one cause."""
    roots = {topic.root for topic in report.topics}
    root_of: dict[str, str] = {}

    def key_of(finding: Finding) -> GroupKey:
        if (folder := folder_of(finding.path)) not in root_of:
            root_of[folder] = next((up for up in folders_up(folder) if up in roots), "")
        cause = (finding.cause.key,) if finding.cause else (finding.reason or "", finding.help)
        return finding.rule, root_of[folder], *cause

    return key_of
