"""What to show first on a host that shows only so much, and under which path."""

from collections import Counter

from kbcheck.engine.options import Report
from kbcheck.report.folding import Entry
from kbcheck.rules.base.finding import SEVERITY_ORDER


def host_path(report: Report, path: str) -> str:
    """Hosts match a path against the repository's root, wherever the job's working directory is."""
    return path if report.in_repository else report.shown(path)


def most_telling_first(entries: list[Entry]) -> list[Entry]:
    """New before old and grave before mild. Within that the rules take turns, and within a rule the files."""
    in_file: Counter[tuple[bool, str, str, str]] = Counter()
    turns = []
    for position, entry in enumerate(entries):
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
    return [entries[position] for *_, position in sorted(ranks)]
