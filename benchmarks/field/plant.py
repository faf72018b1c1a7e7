"""Recall: how many planted faults are reported."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.field.output import document, section, share, table, title, with_progress
from benchmarks.field.planters import PLANTERS, RUNS, Fault
from benchmarks.field.repositories import Repository, copy_to
from benchmarks.field.sides import SEVERITIES, Finding, RunError, Side
from benchmarks.field.storage import digest, remembered
from benchmarks.field.wiki import Wiki, name_of

SCALES = ("once", "ten", "most")
_MOST = 0.8


class Trial(NamedTuple):
    """One fault in one run. `severity` is None if it was missed."""

    kind: str
    scale: str
    run: str
    page: str
    severity: str | None


def sow(wiki: Wiki, kind: str, scale: str, seed: int) -> dict[Fault, str]:
    """Plant one kind, and return each fault with its page."""
    pages = Random(f"{seed} {kind}").sample(wiki.pages, len(wiki.pages))
    faults: dict[Fault, str] = {}
    for page in pages[: round(_MOST * len(pages))] if scale == "most" else pages:
        if fault := PLANTERS[kind].plant(wiki, page):
            faults[fault] = page
        if len(faults) == {"once": 1, "ten": 10}.get(scale):
            break
    return faults


class Plot:
    """One repository's scratch copy and warm cache, made when a result is not in the cache."""

    def __init__(self, side: Side, repository: Repository, folder: Path) -> None:
        self._side, self._repository, self._folder = side, repository, folder

    @cached_property
    def _wiki(self) -> Wiki:
        copy_to(self._folder / "copy", self._repository)
        return Wiki(self._folder / "copy", is_site=self._repository.kind == "site")

    @cached_property
    def _old(self) -> Counter[tuple[str, str, str]]:
        return Counter(map(_identity, self._side.check(self._repository, "--format", "json").findings))

    def trials(self, kinds: list[str], scale: str, seed: int) -> list[Trial]:
        method = [
            Path(__file__).with_name(name).read_text() for name in ("plant.py", "planters.py", "wiki.py")
        ]
        name = f"{self._repository.slug}-{digest(method, kinds, scale, seed)}.json"
        file = self._side.cache / "results" / self._side.name / name
        return [Trial(*row) for row in remembered(file, lambda: list(self._try(kinds, scale, seed)))]

    def _try(self, kinds: list[str], scale: str, seed: int) -> Iterator[Trial]:
        self._wiki.restore()
        planted = {kind: faults for kind in kinds if (faults := sow(self._wiki, kind, scale, seed))}
        if settings := {PLANTERS[kind].settings for kind in planted} - {""}:
            tables_last = sorted(settings, key=lambda text: (text.startswith("["), text))
            self._wiki.write("kbcheck.toml", "\n".join(tables_last) + "\n")
        for run in RUNS:
            due = [kind for kind in planted if run in PLANTERS[kind].runs]
            findings = self._new_findings(run) if due else []
            for kind in due:
                of_rule = [finding for finding in findings if finding["rule"] == PLANTERS[kind].rule]
                for fault, page in planted[kind].items():
                    yield Trial(kind, scale, run, page, _gravest(fault, of_rule))

    def _new_findings(self, run: str) -> list[Finding]:
        arguments = ("--format", "json", *(["--changed"] if run == "change" else []))
        findings = self._side.run(self._wiki.folder, *arguments, warm=self._folder / "cache").findings
        if run == "change":
            return [finding for finding in findings if finding["new"]]
        more = Counter(map(_identity, findings)) - self._old
        return [finding for finding in findings if _identity(finding) in more]


def _identity(finding: Finding) -> tuple[str, str, str]:
    return finding["rule"], finding["path"], finding["subject"]


def _gravest(fault: Fault, findings: list[Finding]) -> str | None:
    severities = (
        finding["severity"]
        for finding in findings
        if (not fault.paths or finding["path"] in fault.paths)
        and (not fault.subject or name_of(finding["subject"] or "") == name_of(fault.subject))
    )
    return min(severities, key=SEVERITIES.index, default=None)


def report(
    side: Side, repositories: list[Repository], kinds: list[str], scales: list[str], seed: int, samples: int
) -> str:
    batches = defaultdict(list)
    for kind in kinds:
        batches[PLANTERS[kind].batch].append(kind)
    trials: dict[Repository, list[Trial]] = defaultdict(list)
    failures = []
    for repository in with_progress(repositories):
        with TemporaryDirectory() as folder:
            plot = Plot(side, repository, Path(folder))
            for batch, scale in ((batch, scale) for batch in batches for scale in scales):
                try:
                    trials[repository] += plot.trials(batches[batch], scale, seed)
                except RunError as error:
                    failures.append(f"{title(repository)}, {batch}, {scale}: {error}")
    everything = [trial for some in trials.values() for trial in some]
    columns = [(scale, run) for scale in scales for run in RUNS]
    heading = ("Fault", "Rule", *(f"{scale.capitalize()}, {run}" for scale, run in columns), "Reported as")
    return document(
        f"Planted faults that were reported. Repositories: {len(repositories)}. Seed: {seed}.",
        table(heading, (_row(kind, columns, everything) for kind in kinds)),
        section("Runs that broke down, and are not counted", failures),
        section("Misses", _misses(trials, samples)),
    )


def _row(kind: str, columns: list[tuple[str, str]], trials: list[Trial]) -> list[str]:
    own = [trial for trial in trials if trial.kind == kind]
    planted = Counter((trial.scale, trial.run) for trial in own)
    found = Counter((trial.scale, trial.run) for trial in own if trial.severity)
    severities = Counter(trial.severity for trial in own)
    return [
        kind,
        f"`{PLANTERS[kind].rule}`",
        *(share(found[column], planted[column]) for column in columns),
        ", ".join(f"{severity} {severities[severity]}" for severity in SEVERITIES if severities[severity]),
    ]


def _misses(trials: dict[Repository, list[Trial]], samples: int) -> Iterator[str]:
    """A line for each kind and repository, which names pages unless that is sealed."""
    missed: dict[tuple[str, Repository], list[Trial]] = defaultdict(list)
    for repository, some in trials.items():
        for trial in some:
            if not trial.severity:
                missed[trial.kind, repository].append(trial)
    for (kind, repository), some in sorted(missed.items()):
        counts = Counter(f"{trial.scale} {trial.run}" for trial in some)
        pages = [] if repository.is_sealed else list(dict.fromkeys(trial.page for trial in some))[:samples]
        amounts = ", ".join(f"{column} {count}" for column, count in counts.items())
        yield "; ".join([f"{kind} in {title(repository)}: {amounts}", *pages])
