"""The `gitlab` format: a Code Quality report."""

import hashlib
import json
from collections import Counter

from kbcheck.engine.options import Report
from kbcheck.report.manual import manual
from kbcheck.report.presentation import Presentation
from kbcheck.report.selection import host_path
from kbcheck.rules.base.finding import ERROR, NOTICE, WARNING
from kbcheck.rules.registry import RULES
from kbcheck.text.escaping import inert, inert_json

_SEVERITIES = {ERROR: "major", WARNING: "minor", NOTICE: "info"}


def render(report: Report, presentation: Presentation) -> str:
    manuals = {name: manual(RULES[name]) for name in {finding.rule for finding in report.findings}}
    seen: Counter[str] = Counter()
    items = []
    for finding in report.findings:
        path = host_path(report, finding.path)
        # GitLab takes equal fingerprints for one finding, and a changed fingerprint for a new one.
        # So repeats are numbered, and lines are left out.
        identity = json.dumps([finding.rule, path, *finding.identity[2:]])
        seen[identity] += 1
        item = {
            "description": inert(f"{finding.message}; {finding.help}"),
            "check_name": finding.rule,
            "fingerprint": hashlib.sha256(f"{identity}{seen[identity]}".encode()).hexdigest(),
            "severity": _SEVERITIES[finding.severity],
            "location": {"path": path, "lines": {"begin": finding.span[0], "end": finding.span[2]}},
            "content": {"body": manuals[finding.rule]},
        }
        items.append(f"\n {json.dumps(item)}")
    return inert_json(f"[{','.join(items)}]\n")
