"""The run summary: for each topic, its rules with their counts and paths; then the totals."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from kbcheck.engine.options import Report, TopicSummary
from kbcheck.report.escaping import inert
from kbcheck.rules.base.finding import SEVERITY_ORDER, Finding, list_paths, plural
from kbcheck.system.paths import folder_of, folders_up


class RuleCount(NamedTuple):
    rule: str
    severity: str
    """The gravest among its findings."""
    findings: int
    fixable: int
    paths: list[str]
    """Distinct and sorted."""


def count_by_rule(findings: list[Finding]) -> list[RuleCount]:
    """Gravest first, then most frequent."""
    by_rule: dict[str, list[Finding]] = {}
    for finding in findings:
        by_rule.setdefault(finding.rule, []).append(finding)
    counts = [
        RuleCount(
            rule,
            min({finding.severity for finding in found}, key=SEVERITY_ORDER.__getitem__),
            len(found),
            sum(1 for finding in found if finding.fixes and finding.fixes[0].is_safe),
            sorted({finding.path for finding in found}),
        )
        for rule, found in by_rule.items()
    ]
    return sorted(counts, key=lambda count: (SEVERITY_ORDER[count.severity], -count.findings, count.rule))


def findings_by_topic(report: Report) -> list[tuple[TopicSummary, list[Finding]]]:
    by_root: dict[str, list[Finding]] = {topic.root: [] for topic in report.topics}
    by_folder: dict[str, list[Finding]] = {}
    for finding in report.findings:
        folder = folder_of(finding.path)
        if folder not in by_folder:
            by_folder[folder] = next((by_root[up] for up in folders_up(folder) if up in by_root), [])
        by_folder[folder].append(finding)
    return [(topic, by_root[topic.root]) for topic in report.topics]


def topic_path(report: Report, topic: TopicSummary) -> str:
    """Relative to the working directory."""
    return report.shown(topic.root).rstrip("/") or "."


def describe_topic(topic: TopicSummary) -> str:
    changed = "" if topic.changed is None else f", {topic.changed} changed"
    return f"{topic.layout} topic, {plural(topic.documents, 'document')}{changed}"


def totals(report: Report) -> str:
    findings = report.findings
    if not findings:
        return "No findings"
    line = plural(len(findings), "finding")
    if report.is_change:
        line += f", {sum(finding.new for finding in findings)} new"
    fixes = Counter(finding.fixes[0].is_safe for finding in findings if finding.fixes)
    offers = [f"{fixes[True]} fixable with --fix"] if fixes[True] else []
    if fixes[False]:
        offers.append(f"{fixes[False]} {'more' if offers else 'fixable'} with --fix --unsafe-fixes")
    return f"{line}; {', '.join(offers)}" if offers else line


def describe_writes(report: Report) -> str:
    statuses = ", ".join(f"{count} {status}" for status, count in report.writes.items() if count)
    return f"Fixed {plural(report.fixed, 'finding')}{f' ({statuses})' if statuses else ''}"


def summary_lines(report: Report, max_paths: int) -> Iterator[tuple[str, str]]:
    """Each line, safe to print, with its role: `topic`, `note`, `total`, or a severity."""
    said = set()
    for topic, findings in findings_by_topic(report):
        label = topic_path(report, topic)
        yield inert(f"{label if label.strip('./') else topic.name}: {describe_topic(topic)}"), "topic"
        counts = count_by_rule(findings)
        rule_width = max((len(count.rule) for count in counts), default=0)
        number_width = max((len(str(count.findings)) for count in counts), default=0) + 1
        for count in counts:
            paths = list_paths([path[len(topic.root) :] for path in count.paths], max_paths)
            yield (
                inert(f"  {count.rule:<{rule_width}} {count.findings:>{number_width}}  {paths}"),
                count.severity,
            )
        for note in topic.notes:
            if (topic.layout, note) not in said or topic.layout == "kb":
                said.add((topic.layout, note))
                yield inert(f"  {note}"), "note"
    for note in report.notes:
        yield inert(note), "note"
    if report.writes:
        yield describe_writes(report), "total"
    yield totals(report), "total"


def statistics_lines(report: Report) -> Iterator[tuple[str, str]]:
    counts = sorted(count_by_rule(report.findings), key=lambda count: (-count.findings, count.rule))
    for count in counts:
        fixable = f"  ({count.fixable} fixable)" if count.fixable else ""
        width = len(str(counts[0].findings))
        yield f"{count.findings:>{width}}  {count.severity:<7}  {count.rule}{fixable}", count.severity
    yield totals(report), "total"
