"""The three ways in which findings reach people, as items that a label can be tied to."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from benchmarks.field.replay import replay
from benchmarks.field.repositories import Repository
from benchmarks.field.sides import SEVERITIES, Finding, Side
from benchmarks.field.storage import digest

VIEWS = {
    "first": "Entries of a first report",
    "replay": "New findings of real commits",
    "all": "All findings",
}

_ENTRY = re.compile(
    rf"^(?P<path>\S.*?):(?P<line>\d+):(?P<column>\d+): (?P<severity>{'|'.join(SEVERITIES)}) "
    r"(?P<rule>[a-z-]+) (?P<message>.*)(?P<details>(?:\n  .*)*)",
    re.MULTILINE,
)


class Item(NamedTuple):
    """A finding. In a first report it stands for `entry`, the text that was shown."""

    view: str
    repository: Repository
    commit: str
    finding: Finding
    entry: str = ""

    @property
    def name(self) -> str:
        """What its label is stored under. Wording and severity play no part, so the label outlives them."""
        finding = self.finding
        about = finding["subject"] or finding["line"]
        return f"{self.view}-{digest(self.repository.name, self.commit, finding['rule'], finding['path'], about)}"


def items(side: Side, repository: Repository, view: str, commits: int) -> list[Item]:
    if view == "replay":
        replayed = replay(side, repository, commits)
        return [Item(view, repository, one.commit, finding) for one in replayed for finding in one.findings]
    findings = side.check(repository, "--format", "json").findings
    if view == "all":
        return [Item(view, repository, repository.commit, finding) for finding in findings]
    entries = _entries(side.check(repository, "--format", "text").output, findings)
    return [Item(view, repository, repository.commit, *entry) for entry in entries]


def _entries(report: str, findings: list[Finding]) -> Iterator[tuple[Finding, str]]:
    """Each entry of a text report, with the finding at its place or else in the first file that it lists."""
    for entry in _ENTRY.finditer(report):
        place = {"path": entry["path"], "line": int(entry["line"]), "column": int(entry["column"])}
        alike = [
            one for one in findings if (one["rule"], one["severity"]) == (entry["rule"], entry["severity"])
        ]
        here = (one for one in alike if place.items() <= one.items())
        listed = (one for one in alike if f"\n  in: {one['path']}" in entry["details"])
        finding = next(here, None) or next(listed, entry.groupdict() | place | {"subject": None, "help": ""})
        yield finding, entry[0].replace(f": {entry['severity']} ", ": ", 1)
