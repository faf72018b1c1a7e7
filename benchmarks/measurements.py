"""How each kind of work is timed. Whatever is compared runs in turn, so that a busy machine slows both."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from benchmarks.edits import Editor
from benchmarks.installing import RELEASE
from benchmarks.results import MB, Result
from benchmarks.tools import Sample, Tools, find_rumdl
from benchmarks.vaults.plan import plan_vault
from benchmarks.vaults.repository import Repository
from benchmarks.vaults.spec import Spec

Edit = Callable[[Editor], list[str]]

_LINKED_NAME = re.compile(r"\[\[(?:[^\]|#]*/)?([^\]|#/\\]+)")

_PYTHON = "python -c pass"
_COMMIT_HOOK = ("hook", "pre-commit")
# A short run is the more disturbed by whatever else the machine does.
_SHORT_RUNS_A_ROUND = 3


class Scaling(NamedTuple):
    """An input, and ten times as much of it."""

    small: Path
    large: Path
    labels: tuple[str, str]
    arguments: tuple[str, ...] = ()
    finds: str = ""
    """The rule that the input is made for."""


def markdown_sizes(folder: Path) -> list[int]:
    """Of the files outside hidden folders."""
    return [
        path.stat().st_size
        for path in folder.rglob("*.md")
        if path.is_file() and not any(part.startswith(".") for part in path.relative_to(folder).parts[:-1])
    ]


class Measurements:
    def __init__(self, tools: Tools, release: Tools, rounds: int) -> None:
        self._tools = tools
        self._release = release
        self._rounds = range(rounds)
        self._short_rounds = range(rounds * _SHORT_RUNS_A_ROUND)
        self._fillings: dict[Path, Sample] = {}

    def cold(self, folder: Path, max_ratio: float | None, max_bytes: int) -> list[Result]:
        sizes = markdown_sizes(folder)
        work = f"no cache, {len(sizes):,} files, {sum(sizes) / MB:.1f} MB"
        rumdl = find_rumdl()
        ours, released, rivals = [], [], []
        for _ in self._rounds:
            released.append(self._release.uncached(folder))
            ours.append(self._tools.uncached(folder))
            if rumdl:
                rivals.append(self._tools.rumdl(rumdl, folder))
        rival = f"rumdl ({rivals[0].files:,} files)" if rivals else "rumdl"
        return [
            Result(work, ours, RELEASE, released, max_ratio, max_bytes),
            Result(work, ours, rival, rivals, remark="" if rumdl else "not installed"),
        ]

    def infer(self, folder: Path, max_ratio: float) -> list[Result]:
        ours, checks = [], []
        for _ in self._rounds:
            ours.append(self._tools.infer(folder))
            checks.append(self._tools.uncached(folder))
        return [Result("init --infer, no cache", ours, "whole run", checks, max_ratio)]

    def health(self, folder: Path, max_ratio: float, max_history_ratio: float) -> list[Result]:
        lists, histories, checks = [], [], []
        for _ in self._rounds:
            lists.append(self._tools.uncached(folder, "health"))
            histories.append(self._tools.uncached(folder, "health", "--format", "html"))
            checks.append(self._tools.uncached(folder))
        return [
            Result("health, no cache", lists, "whole run", checks, max_ratio),
            Result("health with history, no cache", histories, "whole run", checks, max_history_ratio),
        ]

    def warm(self, folder: Path, max_ratio: float, max_bytes: int) -> list[Result]:
        filling = self._fill_cache(folder)
        warm = [self._tools.kbcheck(folder) for _ in self._rounds]
        return [
            Result("filling the cache", [filling], max_bytes=max_bytes),
            Result("warm, nothing changed", warm, "filling the cache", [filling], max_ratio, max_bytes),
        ]

    def commits(self, root: Path, spec: Spec, work: str, edit: Edit, max_ratio: float) -> list[Result]:
        """A series of commits. The cache knows the commits before each edit, and never the edit itself."""
        ours, released, python = [], [], []
        self._fill_cache(root)
        self._release.kbcheck(root)
        with _editing(root, spec, work) as (editor, repository):
            for _ in range(len(self._short_rounds) + 1):
                repository.stage(edit(editor))
                ours.append(self._tools.kbcheck(root, *_COMMIT_HOOK))
                released.append(self._release.kbcheck(root, *_COMMIT_HOOK))
                python.append(self._tools.bare_python(root))
                repository.commit("Edit")
        # The first commit stands for the hook's earlier use in this checkout.
        return [
            Result(work, ours[1:], _PYTHON, python[1:], max_ratio),
            Result(work, ours[1:], RELEASE, released[1:]),
        ]

    def agent(self, root: Path, spec: Spec, max_ratio: float, max_idle_ratio: float) -> list[Result]:
        """An agent edits a page and then runs a shell command, and its edit is committed."""
        edits, idle, python = [], [], []
        self._fill_cache(root)
        with _editing(root, spec, "agent") as (editor, repository):
            for _ in range(len(self._short_rounds) + 1):
                edited = editor.edit_page()
                edits.append(self._tools.agent_hook(root, edited[0]))
                idle.append(self._tools.agent_hook(root, None))
                python.append(self._tools.bare_python(root))
                repository.stage(edited)
                repository.commit("Edit")
        return [
            Result("agent hook, an edited page", edits[1:], _PYTHON, python[1:], max_ratio),
            Result("agent hook, nothing changed", idle[1:], _PYTHON, python[1:], max_idle_ratio),
        ]

    def pull_request(self, root: Path, spec: Spec, max_ratio: float) -> list[Result]:
        ranges, wholes = [], []
        with _editing(root, spec, "pull request") as (editor, repository):
            for _ in self._rounds:
                repository.stage(editor.pull_request())
                repository.commit("Edit three pages and add one")
                ranges.append(self._tools.uncached(root, "--from-ref", "HEAD~1"))
                wholes.append(self._tools.uncached(root))
        work = f"--from-ref, no cache, 1 topic of {spec.topics}"
        return [Result(work, ranges, "whole run", wholes, max_ratio)]

    def search(self, root: Path, spec: Spec, max_ratio: float, max_bytes: int) -> list[Result]:
        """Each round asks for another article by its title."""
        articles = plan_vault(spec)[0].articles
        self._fill_cache(root)
        first = self._tools.search(root, articles[0].title)
        ours, python = [], []
        for number in self._short_rounds:
            ours.append(self._tools.search(root, articles[number % len(articles)].title))
            python.append(self._tools.bare_python(root))
        return [
            Result("search, warm", ours, _PYTHON, python, max_ratio),
            Result("search, building its index", [first], max_bytes=max_bytes),
        ]

    def move(self, root: Path, links: int, max_ratio: float) -> list[Result]:
        """Renames an article that has that many links to rewrite, or else the most. Neither run has a cache."""
        page, count = _linked_article(root, links)
        moves, checks = [], []
        for _ in self._rounds:
            checks.append(self._tools.uncached(root))
            try:
                moves.append(self._tools.uncached(root, "mv", page, f"{page[:-3]} renamed.md"))
            finally:
                Repository(root).restore()
        return [Result(f"mv, no cache, {count:,} links", moves, "whole run", checks, max_ratio)]

    def scaling(self, inputs: Scaling, max_ratio: float, max_bytes: int) -> list[Result]:
        """The large input is run once, amid the others: a long run evens out by itself."""

        def run(folder: Path) -> Sample:
            return self._tools.uncached(folder, *inputs.arguments, finds=inputs.finds)

        smalls = [run(inputs.small)]
        large = run(inputs.large)
        smalls += (run(inputs.small) for _ in self._rounds[1:])
        work = ", ".join([*inputs.arguments, "no cache", inputs.labels[1]])
        return [Result(work, [large], inputs.labels[0], smalls, max_ratio, max_bytes)]

    def install(self, max_ratio: float) -> list[Result]:
        """Once each, after the benchmark's own installing has filled pip's cache."""
        ours, usual = self._tools.action_install(), self._tools.pip_install()
        return [Result("the Action's install step", [ours], "venv, pip install .", [usual], max_ratio)]

    def _fill_cache(self, folder: Path) -> Sample:
        """Brings it up to date. The sample is that of the first time, when it was empty."""
        return self._fillings.setdefault(folder, self._tools.kbcheck(folder))


def _linked_article(root: Path, links: int) -> tuple[str, int]:
    """Only links outside the sources count, since a move leaves those alone."""
    pages = {page.stem.lower(): page for page in sorted(root.glob("**/wiki/**/*.md"))}
    names = (
        name for page in pages.values() for name in _LINKED_NAME.findall(page.read_text("utf-8").lower())
    )
    counts = Counter(name for name in names if name in pages).most_common()
    name, count = min((one for one in counts if one[1] >= links), key=lambda one: one[1], default=counts[0])
    return pages[name].relative_to(root).as_posix(), count


@contextmanager
def _editing(root: Path, spec: Spec, purpose: str) -> Iterator[tuple[Editor, Repository]]:
    repository = Repository(root)
    try:
        yield Editor(root, spec, purpose), repository
    finally:
        repository.restore()
