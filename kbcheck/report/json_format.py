"""The `json` format: complete, and never folded."""

import json
from typing import Any

from kbcheck.engine.options import Report
from kbcheck.kb.statuses import STATUSES
from kbcheck.report.folding import group_names
from kbcheck.report.presentation import Presentation
from kbcheck.report.summary import count_by_rule, topic_path
from kbcheck.rules.base.finding import Finding
from kbcheck.text.escaping import inert_json

JSON_VERSION = 1


def fields_of_findings(report: Report) -> list[dict[str, Any]]:
    """Each finding as the format gives it."""
    pairs = zip(report.findings, group_names(report), strict=True)
    return [_fields(report, finding, group) for finding, group in pairs]


def _fields(report: Report, finding: Finding, group: str | None) -> dict[str, Any]:
    line, column, end_line, end_column = finding.span
    return {
        "rule": finding.rule,
        "severity": finding.severity,
        "path": report.shown(finding.path),
        "line": line,
        "column": column,
        "end_line": end_line,
        "end_column": end_column,
        "message": finding.message,
        "help": finding.help,
        "subject": finding.subject,
        "reason": finding.reason,
        "new": finding.new,
        "fix": finding.fix,
        "group": group,
    }


def _change(report: Report) -> dict[str, list[dict[str, Any]]]:
    from kbcheck.engine.change_summary import ADDED, KINDS, MOVED

    lists: dict[str, list[dict[str, Any]]] = {kind: [] for kind in KINDS}
    for file in report.change.files if report.change else ():
        fields: dict[str, Any] = {"path": report.shown(file.path), "role": file.role}
        fields |= {"words_gained": file.gained, "words_lost": file.lost}
        if file.kind == MOVED:
            fields["old_path"] = report.shown(file.old_path)
        if file.kind == ADDED and file.is_source:
            fields["cited_by"] = list(map(report.shown, file.cited_by))
        lists[file.kind].append(fields)
    lists["relaxed"] = [
        {"path": report.shown(one.path), "line": one.span[0], "setting": one.setting, "message": str(one)}
        for one in (report.change.relaxed if report.change else ())
    ]
    return lists


def render(report: Report, presentation: Presentation) -> str:
    """One finding to a line, so that line tools work on it too."""
    summary: dict[str, Any] = {
        "documents": sum(topic.documents for topic in report.topics),
        "topics": [
            {"path": topic_path(report, topic), "layout": topic.layout, "dialect": topic.dialect}
            for topic in report.topics
        ],
        "writes": {status: report.writes.get(status, 0) for status in STATUSES},
        "notes": [*dict.fromkeys(note for topic in report.topics for note in topic.notes), *report.notes],
    }
    if report.is_change:
        summary["change"] = _change(report)
    if presentation.statistics:
        summary["statistics"] = {count.rule: count.findings for count in count_by_rule(report.findings)}
    encode = json.JSONEncoder().encode
    findings = ",".join([f"\n  {encode(fields)}" for fields in fields_of_findings(report)])
    return inert_json(
        f'{{"version": {JSON_VERSION},\n "findings": [{findings}],\n "summary": {encode(summary)}}}\n'
    )
