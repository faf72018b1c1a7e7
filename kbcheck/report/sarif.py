"""The `sarif` format: SARIF 2.1.0, within what GitHub's code scanning accepts."""

import json
from contextlib import suppress
from importlib import metadata
from typing import Any
from urllib.parse import quote

from kbcheck.engine.options import Report
from kbcheck.report.manual import manual
from kbcheck.report.presentation import Presentation
from kbcheck.report.selection import host_path
from kbcheck.rules.base.finding import ERROR, NOTICE, SEVERITY_ORDER, WARNING, Finding, shortened
from kbcheck.rules.base.rule import Rule
from kbcheck.rules.registry import RULES
from kbcheck.text.escaping import inert, inert_json

MAX_RESULTS = 25_000
"""Code scanning rejects a file with more."""
KEPT_RESULTS = 5_000

_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
_LEVELS = {ERROR: "error", WARNING: "warning", NOTICE: "note"}
_MAX_DESCRIPTION = 1024
_RULE_INDEXES = {name: index for index, name in enumerate(RULES)}


def render(report: Report, presentation: Presentation) -> str:
    findings = report.findings
    notes = list(report.notes)
    if len(findings) > MAX_RESULTS:
        notes.append(f"only the gravest {MAX_RESULTS:,} of {len(findings):,} findings are listed")
        findings = sorted(findings, key=lambda found: (not found.new, SEVERITY_ORDER[found.severity]))
    if len(findings) > KEPT_RESULTS:
        notes.append(
            f"GitHub's code scanning keeps only the top {KEPT_RESULTS:,} of {len(findings):,} results"
        )
    driver = {"name": "kbcheck", "rules": list(map(_rule, RULES.values()))}
    with suppress(metadata.PackageNotFoundError):
        driver["version"] = metadata.version("kbcheck")
    notifications = [{"level": "note", "message": _message(note)} for note in notes]
    run = {
        "tool": {"driver": driver},
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": notifications}],
        "columnKind": "unicodeCodePoints",
        "results": [_result(report, finding) for finding in findings[:MAX_RESULTS]],
    }
    return inert_json(json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2)) + "\n"


def _rule(rule: Rule) -> dict[str, Any]:
    text = manual(rule)
    return {
        "id": rule.name,
        "shortDescription": {"text": shortened(rule.summary, _MAX_DESCRIPTION)},
        "fullDescription": {"text": shortened(rule.why, _MAX_DESCRIPTION)},
        "help": {"text": text, "markdown": text},
        "defaultConfiguration": {"level": _LEVELS[rule.severity]},
    }


def _result(report: Report, finding: Finding) -> dict[str, Any]:
    """It has no fingerprint: `upload-sarif` computes its own, and warns of each one that differs."""
    line, column, end_line, end_column = finding.span
    location = {
        "artifactLocation": {"uri": quote(host_path(report, finding.path), errors="surrogateescape")},
        "region": {"startLine": line, "startColumn": column, "endLine": end_line, "endColumn": end_column},
    }
    result = {
        "ruleId": finding.rule,
        "ruleIndex": _RULE_INDEXES[finding.rule],
        "level": _LEVELS[finding.severity],
        "message": _message(finding.message, f"help: {finding.help}"),
        "locations": [{"physicalLocation": location}],
    }
    if report.is_change:
        result["baselineState"] = "new" if finding.new else "unchanged"
    return result


def _message(*sentences: str) -> dict[str, str]:
    text = "\n".join(map(inert, sentences))
    if "](" in text:
        # SARIF reads `[text](target)` as a link, even in plain text.
        text = text.replace("\\", "\\\\").replace("[", "\\[").replace("]", "\\]")
    # A single brace would open or close a placeholder.
    return {"text": text.replace("{", "{{").replace("}", "}}")}
