"""One version of kbcheck, driven through its command line."""

import compileall
import json
import resource
import subprocess
import sys
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from benchmarks.field.repositories import FieldError, Repository, checkout, git, plain_environment
from benchmarks.field.storage import digest, made_once, remembered

PROJECT = Path(__file__).parents[2]
SEVERITIES = ("error", "warning", "notice")

Finding = dict[str, Any]


class RunError(FieldError):
    """kbcheck could not do its job."""


class Run(NamedTuple):
    code: int
    output: str
    seconds: float

    @property
    def findings(self) -> list[Finding]:
        return list(json.loads(self.output)["findings"])


class Side:
    """It runs a copy of the source, so that an edit during a run cannot spoil the cached results."""

    def __init__(self, project: Path, cache: Path) -> None:
        files = {
            file.relative_to(project).as_posix(): file.read_bytes()
            for file in sorted((project / "kbcheck").rglob("*"))
            if file.is_file() and "__pycache__" not in file.parts
        }
        self.name = digest({path: sha256(content).hexdigest() for path, content in files.items()})
        self.cache = cache
        self._source = made_once(cache / "sources" / self.name, lambda folder: _install(folder, files))

    @classmethod
    def at(cls, revision: str, project: Path, cache: Path) -> "Side":
        with TemporaryDirectory() as folder:
            index = {"GIT_INDEX_FILE": f"{folder}/index"}
            git(project, "read-tree", "--prefix=kbcheck/", f"{revision}:kbcheck", **index)
            git(project, "checkout-index", "--all", f"--prefix={folder}/", **index)
            return cls(Path(folder), cache)

    @cached_property
    def rules(self) -> set[str]:
        return {line.split()[0] for line in self.run(self._source, "rule").output.splitlines() if line}

    def run(self, folder: Path, *arguments: str, warm: Path | None = None) -> Run:
        """Run in one process. `warm` is a folder for kbcheck's own cache."""
        variables = {"PYTHONPATH": str(self._source), "PYTHONUTF8": "1", "KBCHECK_JOBS": "1"}
        variables["KBCHECK_CACHE_DIR"] = str(warm or self.cache / "unused")
        before = _processor_seconds()
        # Without -P, Python would import modules from the repository that is being checked.
        done = subprocess.run(
            [sys.executable, "-P", "-m", "kbcheck", *arguments],
            cwd=folder,
            env=plain_environment() | variables,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
        if done.returncode not in (0, 1) or not done.stdout:
            raise RunError(done.stderr.strip().rpartition("\n")[2] or f"exit code {done.returncode}")
        return Run(done.returncode, done.stdout, _processor_seconds() - before)

    def check(self, repository: Repository, *arguments: str, warm: Path | None = None) -> Run:
        """The result of a run on the repository's commit, from the cache if it is there."""

        def run() -> Run:
            cold = () if warm else ("--no-cache",)
            return self.run(checkout(repository, self.cache), *arguments, *cold, warm=warm)

        file = self.cache / "results" / self.name / f"{repository.slug}-{digest(arguments)}.json"
        return Run(*remembered(file, run))


def _install(folder: Path, files: dict[str, bytes]) -> None:
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
    # Or the first repository's time would include compiling.
    compileall.compile_dir(folder, quiet=2)


def _processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
