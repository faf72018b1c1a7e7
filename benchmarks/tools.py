"""Running each tool once, and making sure that it did its work."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from ruamel.yaml import YAML

from benchmarks.vaults.repository import environment_without_git

_STOPWATCH = Path(__file__).with_name("stopwatch.py")
_CHECKOUT = Path(__file__).resolve().parent.parent
# These would change kbcheck's output format, or make Python compile kbcheck on every run.
_UNWANTED_VARIABLES = ("GITHUB_", "PRE_COMMIT", "RUMDL_", "FORCE_COLOR", "PYTHONDONTWRITEBYTECODE")


class BenchmarkError(Exception):
    """A run did not do the work, so its time means nothing."""


class Sample(NamedTuple):
    seconds: float
    peak_bytes: int
    files: int | None = None
    """How many files a rival says that it linted."""


class Rival(NamedTuple):
    name: str
    arguments: tuple[str, ...]
    file_count: str
    """A pattern for the count in its summary."""


RUMDL = Rival(
    "rumdl", ("check", "--no-cache", "--no-config", "."), r"(?m)^(?:Issues|Success): .*?(\d+) files? "
)
MARKDOWNLINT = Rival("markdownlint-cli2", ("**/*.md", "#**/.*/**"), r"(?m)^Linting: (\d+) file")


def find_rival(rival: Rival) -> str | None:
    found = shutil.which(rival.name) or _beside_python(rival.name)
    return found and os.path.abspath(found)


def _beside_python(name: str) -> str | None:
    return shutil.which(name, path=os.path.dirname(sys.executable))


class Tools:
    """Output and kbcheck's cache go to `scratch`."""

    def __init__(self, scratch: Path) -> None:
        self._stdout, self._stderr, self._cache = scratch / "stdout", scratch / "stderr", scratch / "cache"
        self._environment = {
            name: value
            for name, value in environment_without_git().items()
            if not name.startswith(_UNWANTED_VARIABLES)
        } | {"KBCHECK_CACHE_DIR": str(self._cache), "PYTHONPATH": str(_CHECKOUT)}
        script = _beside_python("kbcheck")
        self._kbcheck = [script] if script else [sys.executable, "-m", "kbcheck"]
        self._run([*self._kbcheck, "--version"], scratch, exit_codes=(0,))

    def kbcheck(self, folder: Path, *arguments: str) -> Sample:
        return self._run([*self._kbcheck, *arguments], folder)

    def search(self, folder: Path, query: str) -> Sample:
        sample = self.kbcheck(folder, "search", "--format", "json", "--", query)
        if b'"anchor"' not in self._stdout.read_bytes():
            raise BenchmarkError(f"a search for `{query}` found nothing in {folder}")
        return sample

    def agent_hook(self, folder: Path, edited: str) -> Sample:
        """After an edit, as Claude Code calls it."""
        event = {
            "session_id": "benchmark",
            "cwd": str(folder),
            "hook_event_name": "PostToolUse",
            "tool_name": "Edit",
            "tool_input": {"file_path": str(folder / edited)},
        }
        sample = self._run([*self._kbcheck, "hook", "agent"], folder, (0,), json.dumps(event))
        # It exits with 0 whatever happens.
        if complaints := self._stderr.read_text(errors="replace"):
            raise BenchmarkError(f"the agent hook failed in {folder}:\n{complaints[-2000:]}")
        return sample

    def bare_python(self, folder: Path) -> Sample:
        return self._run([sys.executable, "-c", "pass"], folder, exit_codes=(0,))

    def rival(self, rival: Rival, folder: Path) -> Sample:
        sample = self._run([find_rival(rival) or rival.name, *rival.arguments], folder)
        counts = re.findall(rival.file_count, self._stdout.read_text(errors="replace"))
        if not counts or not int(counts[-1]):
            raise BenchmarkError(f"{rival.name} linted no file in {folder}")
        return sample._replace(files=int(counts[-1]))

    def action_install(self) -> Sample:
        step = YAML(typ="safe").load(_CHECKOUT / "action.yml")["runs"]["steps"][0]
        return self._installing(step["run"])

    def pip_install(self) -> Sample:
        return self._installing(
            'python3 -m venv venv; venv/bin/python -I -m pip install -q "$GITHUB_ACTION_PATH"'
        )

    def _installing(self, script: str) -> Sample:
        """In an empty folder, with a runner's variables, and the Python that this one's environment is made from."""
        with TemporaryDirectory(dir=self._stdout.parent) as temp:
            base = Path(sys.base_prefix, "bin")
            variables = {
                "PATH": f"{base}{os.pathsep}{os.environ['PATH']}",
                "GITHUB_ACTION_PATH": _CHECKOUT,
                "GITHUB_OUTPUT": f"{temp}/output",
                "RUNNER_OS": "Linux",
                "RUNNER_TEMP": temp,
                "RUNNER_TOOL_CACHE": temp,
            }
            assignments = [f"{name}={value}" for name, value in variables.items()]
            command = [shutil.which("env") or "env", *assignments, "bash", "-e", "-c", script]
            return self._run(command, Path(temp), exit_codes=(0,))

    def empty_cache(self) -> None:
        if self._cache.exists():
            shutil.rmtree(self._cache)

    def _run(
        self, command: list[str], folder: Path, exit_codes: tuple[int, ...] = (0, 1), stdin: str = ""
    ) -> Sample:
        timed = subprocess.run(
            [sys.executable, "-I", "-S", _STOPWATCH, self._stdout, self._stderr, *command],
            cwd=folder,
            env=self._environment,
            input=stdin,
            capture_output=True,
            text=True,
        )
        if timed.returncode:
            raise BenchmarkError(f"`{' '.join(command)}` did not start:\n{timed.stderr}")
        seconds, peak_bytes, exit_code = timed.stdout.split()
        complaints = self._stderr.read_text(errors="replace")
        # An uncaught exception exits with 1, as findings do.
        if int(exit_code) not in exit_codes or "Traceback (most recent call last)" in complaints:
            raise BenchmarkError(
                f"`{' '.join(command)}` exited with {exit_code} in {folder}:\n{complaints[-2000:]}"
            )
        return Sample(float(seconds), int(peak_bytes))
