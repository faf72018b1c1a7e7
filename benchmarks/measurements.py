"""How each kind of work is timed. Whatever is compared runs in turn, so that a busy machine slows both."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.edits import Editor
from benchmarks.results import MB, Result
from benchmarks.tools import MARKDOWNLINT, RUMDL, BenchmarkError, Rival, Sample, Tools, find_rival
from benchmarks.vaults.plan import plan_vault
from benchmarks.vaults.repository import Repository
from benchmarks.vaults.spec import Spec

Edit = Callable[[Editor], list[str]]

_LINKED_NAME = re.compile(r"\[\[(?:[^\]|#]*/)?([^\]|#/\\]+)")

_SCHEMA_SETTINGS = {
    "kbcheck.toml": '[[pages]]\npaths = ["*.md"]\ndates = ["created", "updated"]\nschema = "page.json"\n',
    "page.json": '{"properties": {"title": {"type": "string"}, "tags": {"items": {"type": "string"}}}}\n',
}


def markdown_sizes(folder: Path) -> list[int]:
    """Of the files outside hidden folders."""
    return [
        path.stat().st_size
        for path in folder.rglob("*.md")
        if path.is_file() and not any(part.startswith(".") for part in path.relative_to(folder).parts[:-1])
    ]


class Measurements:
    def __init__(self, tools: Tools, rounds: int) -> None:
        self._tools = tools
        self._rounds = range(rounds)

    def cold(self, folder: Path, max_ratio: float | None, *, generated: bool) -> list[Result]:
        sizes = markdown_sizes(folder)
        work = f"no cache, {len(sizes):,} files, {sum(sizes) / MB:.1f} MB"
        obstacles = {rival: _obstacle(rival, folder) for rival in (RUMDL, MARKDOWNLINT)}
        ours: list[Sample] = []
        theirs: dict[Rival, list[Sample]] = {rival: [] for rival in obstacles}
        # Untimed, so that the first tool does not pay for reading the disk.
        self._uncached(folder)
        for _ in self._rounds:
            ours.append(self._uncached(folder))
            for rival in obstacles:
                if not obstacles[rival]:
                    theirs[rival].append(self._tools.rival(rival, folder))
        results = []
        for rival, samples in theirs.items():
            against = rival.name
            if samples and samples[0].files != len(sizes):
                if generated:
                    raise BenchmarkError(f"{rival.name} linted {samples[0].files} of {len(sizes)} files")
                against += f" ({samples[0].files:,} files)"
            target = max_ratio if rival is RUMDL else None
            results.append(Result(work, ours, against, samples, target, remark=obstacles[rival]))
        return results

    def selected(self, folder: Path, rules: str, max_ratio: float) -> list[Result]:
        few, wholes = [], []
        for _ in self._rounds:
            few.append(self._uncached(folder, "--select", rules))
            wholes.append(self._uncached(folder))
        return [Result(f"--select {rules}, no cache, long pages", few, "every rule", wholes, max_ratio)]

    def warm(self, folder: Path, max_ratio: float | None) -> list[Result]:
        self._fill_cache(folder)
        warm, cold = [], []
        for _ in self._rounds:
            warm.append(self._tools.kbcheck(folder))
            cold.append(self._uncached(folder))
        return [Result("warm, nothing changed", warm, "no cache", cold, max_ratio)]

    def memory(self, folder: Path, max_bytes: int, label: str = "") -> list[Result]:
        samples = {
            "no cache": self._uncached(folder),
            "filling the cache": self._fill_cache(folder),
            "warm": self._tools.kbcheck(folder),
        }
        return [Result(work + label, [sample], max_bytes=max_bytes) for work, sample in samples.items()]

    def staged(
        self,
        root: Path,
        spec: Spec,
        work: str,
        edit: Edit,
        max_ratio: float,
        settings: dict[str, str] | None = None,
    ) -> list[Result]:
        """A series of commits. The cache knows the commits before each edit, and never the edit itself."""
        ours, python = [], []
        with _editing(root, spec) as (editor, repository):
            if settings:
                for name, text in settings.items():
                    (root / name).write_text(text, encoding="utf-8")
                repository.stage(list(settings))
                repository.commit("Configure")
            self._fill_cache(root)
            for change in (Editor.edit_page, *(edit for _ in self._rounds)):
                repository.stage(change(editor))
                ours.append(self._tools.kbcheck(root, "--staged"))
                python.append(self._tools.bare_python(root))
                repository.commit("Edit")
        # The first commit stands for the hook's earlier use in this checkout.
        return [Result(work, ours[1:], "python -c pass", python[1:], max_ratio)]

    def staged_with_schema(self, root: Path, spec: Spec, max_ratio: float) -> list[Result]:
        work = "--staged, an edited page, with a JSON Schema"
        return self.staged(root, spec, work, Editor.edit_page, max_ratio, _SCHEMA_SETTINGS)

    def unstaged(self, root: Path, spec: Spec, max_ratio: float) -> list[Result]:
        """As `staged`, with each edit left on the disk until it has been checked."""
        changed, hook, python = [], [], []
        with _editing(root, spec) as (editor, repository):
            self._fill_cache(root)
            for _ in range(len(self._rounds) + 1):
                edited = editor.edit_page()
                changed.append(self._tools.kbcheck(root, "--changed"))
                hook.append(self._tools.agent_hook(root, edited[0]))
                python.append(self._tools.bare_python(root))
                repository.stage(edited)
                repository.commit("Edit")
        return [
            Result(f"{work}, an edited page", ours[1:], "python -c pass", python[1:], max_ratio)
            for work, ours in (("--changed", changed), ("hook agent", hook))
        ]

    def pull_request(self, root: Path, spec: Spec, max_ratio: float) -> list[Result]:
        ranges, wholes = [], []
        with _editing(root, spec) as (editor, repository):
            for _ in self._rounds:
                repository.stage(editor.pull_request())
                repository.commit("Edit three pages and add one")
                ranges.append(self._uncached(root, "--from-ref", "HEAD~1"))
                wholes.append(self._uncached(root))
        work = f"--from-ref, no cache, 1 topic of {spec.topics}"
        return [Result(work, ranges, "whole run", wholes, max_ratio)]

    def search(self, root: Path, spec: Spec, max_ratio: float, max_bytes: int) -> list[Result]:
        """Each round asks for another article by its title."""
        articles = plan_vault(spec)[0].articles
        self._tools.empty_cache()
        first = self._tools.search(root, articles[0].title)
        ours, python = [], []
        for number in self._rounds:
            ours.append(self._tools.search(root, articles[number % len(articles)].title))
            python.append(self._tools.bare_python(root))
        return [
            Result("search, warm", ours, "python -c pass", python, max_ratio),
            Result("search, building the index", [first], max_bytes=max_bytes),
        ]

    def move(self, root: Path, links: int, max_ratio: float) -> list[Result]:
        """Renames an article that has that many links to rewrite, or else the most. Neither run has a cache."""
        page, count = _linked_article(root, links)
        moves, checks = [], []
        for _ in self._rounds:
            checks.append(self._uncached(root))
            try:
                moves.append(self._tools.kbcheck(root, "mv", "--no-cache", page, f"{page[:-3]} renamed.md"))
            finally:
                Repository(root).restore()
        return [Result(f"mv, no cache, {count:,} links", moves, "whole run", checks, max_ratio)]

    def scaling(
        self, small: Path, large: Path, labels: tuple[str, str], max_ratio: float, *arguments: str
    ) -> list[Result]:
        smalls, larges = [], []
        for _ in self._rounds:
            smalls.append(self._uncached(small, *arguments))
            larges.append(self._uncached(large, *arguments))
        return [Result(", ".join([*arguments, "no cache", labels[1]]), larges, labels[0], smalls, max_ratio)]

    def install(self, max_ratio: float) -> list[Result]:
        """It needs a package index. The first round fills pip's cache for both."""
        ours, usual = [], []
        for _ in range(len(self._rounds) + 1):
            ours.append(self._tools.action_install())
            usual.append(self._tools.pip_install())
        return [Result("the Action's install step", ours[1:], "venv, pip install .", usual[1:], max_ratio)]

    def _uncached(self, folder: Path, *arguments: str) -> Sample:
        return self._tools.kbcheck(folder, "--no-cache", *arguments)

    def _fill_cache(self, folder: Path) -> Sample:
        self._tools.empty_cache()
        return self._tools.kbcheck(folder)


def _linked_article(root: Path, links: int) -> tuple[str, int]:
    """Only links outside the sources count, since a move leaves those alone."""
    pages = {page.stem.lower(): page for page in sorted(root.glob("**/wiki/**/*.md"))}
    names = (
        name for page in pages.values() for name in _LINKED_NAME.findall(page.read_text("utf-8").lower())
    )
    counts = Counter(name for name in names if name in pages).most_common()
    name, count = min((one for one in counts if one[1] >= links), key=lambda one: one[1], default=counts[0])
    return pages[name].relative_to(root).as_posix(), count


def _obstacle(rival: Rival, folder: Path) -> str:
    if not find_rival(rival):
        return "missing"
    # Its settings files can turn fixing on or name report files, and no flag overrides them.
    if rival is MARKDOWNLINT and _has_markdownlint_settings(folder):
        return "skipped: its settings might write"
    return ""


def _has_markdownlint_settings(folder: Path) -> bool:
    package = folder / "package.json"
    in_package = package.is_file() and b'"markdownlint-cli2"' in package.read_bytes()
    return in_package or any(folder.rglob(".markdownlint-cli2.*"))


@contextmanager
def _editing(root: Path, spec: Spec) -> Iterator[tuple[Editor, Repository]]:
    repository = Repository(root)
    try:
        yield Editor(root, spec), repository
    finally:
        repository.restore()
