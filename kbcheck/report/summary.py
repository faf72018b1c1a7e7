"""The run summary: for each topic, its rules with their counts and paths; then the totals."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from kbcheck.engine.options import Report, TopicSummary
from kbcheck.report.presentation import DEFAULT_MAX_PATHS
from kbcheck.rules.base.finding import SEVERITY_ORDER, Finding, list_paths, plural, shortened
from kbcheck.system.paths import folder_of, folders_up
from kbcheck.text.chars import fold

Line = tuple[str, str]
"""A text with its role: `topic`, `note`, `total`, `plain`, or a severity."""

_MOST_TOPIC_LINES = 40
_MOST_NOTES = 6
_MOST_WANTED = 5
_LONGEST_NAME = 50
_MOST_CONCERNS = 3


class RuleCount(NamedTuple):
    rule: str
    severities: dict[str, int]
    """Gravest first."""
    findings: int
    fixable: int
    paths: list[str]
    """Distinct and sorted."""

    @property
    def severity(self) -> str:
        return next(iter(self.severities))


def count_by_rule(findings: list[Finding]) -> list[RuleCount]:
    """Gravest first, then most frequent."""
    by_rule: dict[str, list[Finding]] = {}
    for finding in findings:
        by_rule.setdefault(finding.rule, []).append(finding)
    counts = [
        RuleCount(
            rule,
            count_by_severity(found),
            len(found),
            sum(1 for finding in found if finding.fixes and finding.fixes[0].is_safe),
            sorted({finding.path for finding in found}),
        )
        for rule, found in by_rule.items()
    ]
    return sorted(counts, key=lambda count: (SEVERITY_ORDER[count.severity], -count.findings, count.rule))


def count_by_severity(findings: list[Finding]) -> dict[str, int]:
    counts = Counter(finding.severity for finding in findings)
    return {severity: counts[severity] for severity in SEVERITY_ORDER if counts[severity]}


def describe_severities(counts: dict[str, int]) -> str:
    return ", ".join(plural(count, severity) for severity, count in counts.items())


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
    new = count_by_severity([finding for finding in findings if finding.new])
    amount = plural(len(findings), "finding")
    if report.is_change:
        amount += f", {sum(new.values()):,} new"
    severities = [
        f"{plural(count, name)} ({new[name]:,} new)"
        if name in new and sum(new.values()) < len(findings)
        else plural(count, name)
        for name, count in count_by_severity(findings).items()
    ]
    fixes = Counter(finding.fix for finding in findings)
    offers = [f"{fixes['safe']:,} fixable with --fix"] if fixes["safe"] else []
    if fixes["unsafe"]:
        offers.append(f"{fixes['unsafe']:,} with an unsafe fix")
    return "; ".join(filter(None, (amount, ", ".join(severities), ", ".join(offers))))


def describe_writes(report: Report) -> str:
    statuses = ", ".join(f"{count} {status}" for status, count in report.writes.items() if count)
    return f"Fixed {plural(report.fixed, 'finding')}{f' ({statuses})' if statuses else ''}"


def summary_lines(report: Report, max_paths: int, *, is_bounded: bool) -> Iterator[Line]:
    """All but the totals. A bounded summary has a length that does not grow with the number of topics."""
    lines, notes = list(_topic_lines(report, max_paths)), report.notes
    if is_bounded and len(lines) > _MOST_TOPIC_LINES and len(report.topics) > 1:
        documents = plural(sum(topic.documents for topic in report.topics), "document")
        lines = [
            (f"{len(report.topics):,} topics, {documents} (`--max-findings 0` lists each topic)", "topic")
        ]
        lines += _rule_lines(report.findings, max_paths, report.shown)
        notes = [*notes, *_merged_topic_notes(report)]
    if is_bounded and len(notes) > _MOST_NOTES:
        notes = [
            *notes[:_MOST_NOTES],
            f"(+{len(notes) - _MOST_NOTES} more) notes; `--max-findings 0` shows them",
        ]
    yield from _change_lines(report, max_paths)
    yield from lines
    yield from ((note, "note") for note in notes)
    if wanted := _most_wanted(report.findings):
        yield f"Most wanted pages: {list_paths(wanted, _MOST_WANTED)}", "plain"
    if report.writes:
        yield describe_writes(report), "total"


def _change_lines(report: Report, max_paths: int) -> Iterator[Line]:
    if report.change is None:
        return

    from kbcheck.report.review import concerns_of, describe_change

    if deeds := describe_change(report.change):
        yield f"This change: {deeds}", "total"
    if concerns := [f"{report.shown(one.path)} ({one.reason})" for one in concerns_of(report.change)]:
        limit = _MOST_CONCERNS if max_paths == DEFAULT_MAX_PATHS else max_paths
        yield f"Read first: {list_paths(concerns, limit)}", "plain"


def _topic_lines(report: Report, max_paths: int) -> Iterator[Line]:
    said = set()
    for topic, findings in findings_by_topic(report):
        label = topic_path(report, topic)
        yield f"{label if label.strip('./') else topic.name}: {describe_topic(topic)}", "topic"
        yield from _rule_lines(findings, max_paths, partial(_without, topic.root))
        for note in topic.notes:
            if (topic.layout, note) not in said or topic.layout == "kb":
                said.add((topic.layout, note))
                yield f"  {note}", "note"


def _without(folder: str, path: str) -> str:
    return path.removeprefix(folder)


def _rule_lines(findings: list[Finding], max_paths: int, shown: Callable[[str], str]) -> Iterator[Line]:
    counts = count_by_rule(findings)
    rule_width = max((len(count.rule) for count in counts), default=0)
    number_width = max((len(str(count.findings)) for count in counts), default=0) + 1
    for count in counts:
        paths = list_paths(list(map(shown, count.paths)), max_paths)
        yield f"  {count.rule:<{rule_width}} {count.findings:>{number_width}}  {paths}", count.severity


def _merged_topic_notes(report: Report) -> list[str]:
    topics: dict[str, list[str]] = {}
    for topic in report.topics:
        for note in topic.notes:
            topics.setdefault(note, []).append(topic_path(report, topic))
    return [f"{list_paths(paths, 1)}: {note}" for note, paths in topics.items()]


def _most_wanted(findings: list[Finding]) -> list[str]:
    spellings: dict[str, list[str]] = {}
    for finding in findings:
        if name := finding.missing_page:
            spellings.setdefault(fold(name), []).append(name)
    ranked = sorted(spellings.values(), key=lambda names: (-len(names), names[0]))
    return [f"`{shortened(names[0], _LONGEST_NAME)}` ({plural(len(names), 'link')})" for names in ranked]


def statistics_lines(report: Report) -> Iterator[Line]:
    counts = sorted(count_by_rule(report.findings), key=lambda count: (-count.findings, count.rule))
    for count in counts:
        details = [describe_severities(count.severities)] if len(count.severities) > 1 else []
        if count.fixable:
            details.append(f"{count.fixable} fixable")
        line = f"{count.findings:>{len(str(counts[0].findings))}}  {count.severity:<7}  {count.rule}"
        yield f"{line}  ({'; '.join(details)})" if details else line, count.severity
