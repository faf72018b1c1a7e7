"""What two versions of kbcheck say differently."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from benchmarks.field.output import describe, document, section, table, title, with_progress
from benchmarks.field.repositories import Repository
from benchmarks.field.sides import SEVERITIES, Finding, Run, RunError, Side
from benchmarks.field.storage import digest

_WAYS = ("added", "removed", "raised", "lowered")


class Difference(NamedTuple):
    repository: Repository
    way: str
    finding: Finding


def compare(old: list[Finding], new: list[Finding]) -> Iterator[tuple[str, Finding]]:
    """Pair findings by rule, place and subject, whatever their wording, and yield those that differ."""
    places: dict[tuple[object, ...], tuple[list[Finding], list[Finding]]] = defaultdict(lambda: ([], []))
    for side, findings in enumerate((old, new)):
        for finding in findings:
            places[finding["rule"], finding["path"], finding["line"], finding["subject"]][side].append(
                finding
            )
    for before, after in places.values():
        for was, now in zip(before, after, strict=False):
            if step := SEVERITIES.index(now["severity"]) - SEVERITIES.index(was["severity"]):
                yield "lowered" if step > 0 else "raised", now
        yield from (("removed", finding) for finding in before[len(after) :])
        yield from (("added", finding) for finding in after[len(before) :])


def report(old: Side, new: Side, repositories: list[Repository], rules: list[str], samples: int) -> str:
    differences: list[Difference] = []
    runs: dict[Repository, tuple[Run, Run]] = {}
    failures = []
    for repository in with_progress(repositories):
        pair = []
        for name, side in (("old", old), ("new", new)):
            try:
                pair.append(_check(side, repository, rules))
            except RunError as error:
                failures.append(f"{title(repository)}, {name} side: {error}")
        if len(pair) == 2:
            before, after = runs[repository] = pair[0], pair[1]
            differences += (Difference(repository, *one) for one in compare(before.findings, after.findings))
    totals = [
        (
            name,
            sum(len(pair[side].findings) for pair in runs.values()),
            sum(pair[side].code for pair in runs.values()),
            f"{sum(pair[side].seconds for pair in runs.values()):.1f} s",
        )
        for side, name in enumerate(("old", "new"))
    ]
    codes = {title(repository): (before.code, after.code) for repository, (before, after) in runs.items()}
    return document(
        f"Repositories compared: {len(runs)}. Findings that differ: {len(differences)}.",
        table(("Side", "Findings", "Failing builds", "Processor time"), totals),
        section("Runs that broke down, and are not compared", failures),
        section("Builds that would newly fail", (name for name in codes if codes[name] == (0, 1))),
        section("Builds that would newly pass", (name for name in codes if codes[name] == (1, 0))),
        _counts("Rule", differences, lambda difference: difference.finding["rule"]),
        _counts("Repository", differences, lambda difference: title(difference.repository)),
        *_samples(differences, samples),
    )


def _check(side: Side, repository: Repository, rules: list[str]) -> Run:
    if not rules:
        return side.check(repository, "--format", "json")
    if known := sorted(side.rules.intersection(rules)):
        return side.check(repository, "--format", "json", "--select", ",".join(known))
    return Run(0, '{"findings": []}', 0)


def _counts(heading: str, differences: list[Difference], name_of: Callable[[Difference], str]) -> str:
    counts = Counter((name_of(difference), difference.way) for difference in differences)
    rows = [(name, *(counts[name, way] for way in _WAYS)) for name in sorted({name for name, _ in counts})]
    return table((heading, *map(str.capitalize, _WAYS)), rows) if rows else ""


def _samples(differences: list[Difference], limit: int) -> Iterator[str]:
    """Some of each rule and way, with the repositories taking turns. None is from a sealed one."""
    groups: dict[str, list[tuple[int, str]]] = defaultdict(list)
    turns: Counter[tuple[str, str]] = Counter()
    for repository, way, finding in sorted(differences, key=lambda one: digest(describe(one.finding))):
        if not repository.is_sealed:
            group = f"{finding['rule']}, {way}"
            turns[group, repository.name] += 1
            groups[group].append((turns[group, repository.name], f"{repository.name} {describe(finding)}"))
    for group, lines in sorted(groups.items()):
        yield section(group, [line for _, line in sorted(lines, key=lambda pair: pair[0])[:limit]])
