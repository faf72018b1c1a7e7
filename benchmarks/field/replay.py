"""Real commits, each checked as a change."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.field.output import describe, document, section, share, table, title, with_progress
from benchmarks.field.repositories import Repository, checkout, git
from benchmarks.field.sides import Finding, RunError, Side


class Replayed(NamedTuple):
    """`findings` are the new ones. A run that breaks down blocks too, and has a `failure`."""

    commit: str
    is_blocked: bool
    findings: list[Finding]
    failure: str = ""

    @property
    def errors(self) -> list[Finding]:
        return [finding for finding in self.findings if finding["severity"] == "error" and self.is_blocked]


def replay(side: Side, repository: Repository, count: int) -> Iterator[Replayed]:
    """The last commits on the line of first parents, oldest first. The root is no change, and is left out."""
    line = git(
        checkout(repository, side.cache), "rev-list", "--first-parent", f"-{count + 1}", "HEAD"
    ).split()
    with TemporaryDirectory() as warm:
        for commit, parent in reversed(list(pairwise(line))):
            change = ("--from-ref", parent, "--to-ref", commit)
            try:
                run = side.check(repository, *change, "--format", "json", warm=Path(warm))
            except RunError as error:
                yield Replayed(commit, True, [], str(error))
            else:
                yield Replayed(commit, run.code == 1, [finding for finding in run.findings if finding["new"]])


def report(side: Side, repositories: list[Repository], count: int, rules: list[str], samples: int) -> str:
    replayed = {
        repository: [_narrowed(one, rules) for one in replay(side, repository, count)]
        for repository in with_progress(repositories)
    }
    commits = [one for some in replayed.values() for one in some]
    findings = Counter((finding["rule"], finding["severity"]) for one in commits for finding in one.findings)
    hit = Counter(
        pair
        for one in commits
        for pair in {(finding["rule"], finding["severity"]) for finding in one.findings}
    )
    return document(
        f"Commits that would be blocked: {share(sum(one.is_blocked for one in commits), len(commits))}.",
        table(
            ("Rule", "Severity", "Commits", "New findings"),
            ((f"`{pair[0]}`", pair[1], hit[pair], findings[pair]) for pair in sorted(findings)),
        ),
        section(
            "Blocked commits",
            (
                _why(repository, one, samples)
                for repository in replayed
                for one in replayed[repository]
                if one.is_blocked
            ),
        ),
    )


def _narrowed(replayed: Replayed, rules: list[str]) -> Replayed:
    if not rules or replayed.failure:
        return replayed
    kept = replayed._replace(findings=[finding for finding in replayed.findings if finding["rule"] in rules])
    return kept._replace(is_blocked=bool(kept.errors))


def _why(repository: Repository, replayed: Replayed, samples: int) -> str:
    counts = Counter(finding["rule"] for finding in replayed.errors or replayed.findings)
    cause = replayed.failure or ", ".join(f"{count} {rule}" for rule, count in counts.most_common())
    examples = [] if repository.is_sealed else map(describe, replayed.errors[:samples])
    return "\n  - ".join([f"{title(repository)} {replayed.commit[:7]}: {cause}", *examples])
