"""Which findings to show, which of them first, and under which path."""

import os
from collections import Counter

from kbcheck.engine.options import Report
from kbcheck.report.folding import Entry, entry_of
from kbcheck.report.presentation import Presentation
from kbcheck.rules.base.finding import SEVERITY_ORDER, Finding
from kbcheck.system.paths import portable


def host_path(report: Report, path: str) -> str:
    """Hosts match a path against the repository's root, wherever the job's working directory is."""
    return path if report.in_repository else report.shown(path)


def as_on_host(report: Report) -> Report:
    """With its paths, and those in the commands that it advises, as `host_path` gives them."""
    if not report.in_repository:
        return report
    options = report.options
    paths = [portable(os.path.relpath(path, report.root)) for path in options.paths or ["."]]
    config = options.config_file and portable(os.path.relpath(options.config_file, report.root))
    return report._replace(
        shown=str, options=options._replace(paths=[] if paths == ["."] else paths, config_file=config)
    )


def visible(findings: list[Finding], presentation: Presentation) -> list[Finding]:
    """Those that `--new-only` and `--min-severity` leave."""
    mildest = SEVERITY_ORDER[presentation.min_severity]
    return [
        finding
        for finding in findings
        if SEVERITY_ORDER[finding.severity] <= mildest and (finding.new or not presentation.new_only)
    ]


def for_programs(report: Report, presentation: Presentation) -> Report:
    """For a format that folds nothing. The findings stay in the order of their places."""
    findings, limit = visible(report.findings, presentation), presentation.max_findings
    if not limit or len(findings) <= limit:
        return report._replace(findings=findings)
    kept = sorted(_most_telling_positions(list(map(entry_of, findings)))[:limit])
    note = f"{limit} of the findings are listed (+{len(findings) - limit} more); `--max-findings 0` lists all"
    return report._replace(findings=[findings[position] for position in kept], notes=[*report.notes, note])


def most_telling_first(entries: list[Entry]) -> list[Entry]:
    """New before old and grave before mild. Within that the rules take turns, and within a rule the files."""
    return [entries[position] for position in _most_telling_positions(entries)]


def _most_telling_positions(entries: list[Entry]) -> list[int]:
    in_file: Counter[tuple[bool, str, str, str]] = Counter()
    turns = []
    # Of one file's entries, the one that stands for most findings takes its first turn.
    for position, entry in sorted(enumerate(entries), key=lambda pair: -len(pair[1].findings)):
        place = (entry.new, entry.severity, entry.rule, entry.path)
        turns.append((in_file[place], -len(entry.findings), position))
        in_file[place] += 1
    in_rule: Counter[tuple[bool, str, str]] = Counter()
    ranks = []
    for *_, position in sorted(turns):
        entry = entries[position]
        kind = (entry.new, entry.severity, entry.rule)
        ranks.append((not entry.new, SEVERITY_ORDER[entry.severity], in_rule[kind], position))
        in_rule[kind] += 1
    return [position for *_, position in sorted(ranks)]
