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

from benchmarks.installing import CHECKOUT, Installation
from benchmarks.vaults.repository import environment_without_git

_STOPWATCH = Path(__file__).with_name("stopwatch.py")
# These would change kbcheck's output format, or which code runs and how.
_UNWANTED_VARIABLES = ("GITHUB_", "PRE_COMMIT", "RUMDL_", "FORCE_COLOR", "PYTHON")
_RUMDL_COUNT = r"(?m)^(?:Issues|Success): .*?(\d+) files? "


class BenchmarkError(Exception):
    """A run did not do the work, so its time means nothing."""


class Sample(NamedTuple):
    seconds: float
    peak_bytes: int
    files: int | None = None
    """How many files rumdl says that it linted."""


def find_rumdl() -> str | None:
    found = shutil.which("rumdl") or shutil.which("rumdl", path=os.path.dirname(sys.executable))
    return found and os.path.abspath(found)


class Tools:
    """One installation of kbcheck, and what it is compared with. Output and caches go to `scratch`."""

    def __init__(self, installation: Installation, scratch: Path, *, by_processor: bool) -> None:
        scratch.mkdir()
        self._stdout, self._stderr = scratch / "stdout", scratch / "stderr"
        self._installation = installation
        self._by_processor = by_processor
        self._environment = {
            name: value
            for name, value in environment_without_git().items()
            if not name.startswith(_UNWANTED_VARIABLES)
        } | {"KBCHECK_CACHE_DIR": str(scratch / "cache")}
        self._kbcheck = [installation.program("kbcheck")]
        self._run([*self._kbcheck, "--version"], scratch, exit_codes=(0,))

    def kbcheck(self, folder: Path, *arguments: str, finds: str = "") -> Sample:
        """`finds` is a rule that must have findings."""
        sample = self._run([*self._kbcheck, *arguments], folder)
        if finds.encode() not in self._stdout.read_bytes():
            raise BenchmarkError(f"`{finds}` found nothing in {folder}")
        return sample

    def uncached(self, folder: Path, *arguments: str, finds: str = "") -> Sample:
        return self.kbcheck(folder, *arguments, "--no-cache", finds=finds)

    def infer(self, folder: Path) -> Sample:
        """It has no flag for doing without the cache, so it gets an empty one."""
        with TemporaryDirectory(dir=self._stdout.parent) as cache:
            command = [*self._kbcheck, "init", "--infer", "--dry-run"]
            return self._run(command, folder, (0,), variables={"KBCHECK_CACHE_DIR": cache})

    def search(self, folder: Path, query: str) -> Sample:
        sample = self.kbcheck(folder, "search", "--format", "json", "--", query)
        if b'"anchor"' not in self._stdout.read_bytes():
            raise BenchmarkError(f"a search for `{query}` found nothing in {folder}")
        return sample

    def agent_hook(self, folder: Path, edited: str | None) -> Sample:
        """After an edit, or else a shell command, as Claude Code calls it."""
        event = {
            "session_id": "benchmark",
            "cwd": str(folder),
            "hook_event_name": "PostToolUse",
            "tool_name": "Edit" if edited else "Bash",
            "tool_input": {"file_path": str(folder / edited)} if edited else {"command": "ls"},
        }
        sample = self._run([*self._kbcheck, "hook", "agent"], folder, (0,), json.dumps(event))
        # It exits with 0 whatever happens.
        if complaints := self._stderr.read_text(errors="replace"):
            raise BenchmarkError(f"the agent hook failed in {folder}:\n{complaints[-2000:]}")
        return sample

    def bare_python(self, folder: Path) -> Sample:
        return self._run([self._installation.program("python"), "-c", "pass"], folder, exit_codes=(0,))

    def rumdl(self, program: str, folder: Path) -> Sample:
        sample = self._run([program, "check", "--no-cache", "--no-config", "."], folder)
        counts = re.findall(_RUMDL_COUNT, self._stdout.read_text(errors="replace"))
        if not counts or not int(counts[-1]):
            raise BenchmarkError(f"rumdl linted no file in {folder}")
        return sample._replace(files=int(counts[-1]))

    def action_install(self) -> Sample:
        step = YAML(typ="safe").load(CHECKOUT / "action.yml")["runs"]["steps"][0]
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
                "GITHUB_ACTION_PATH": str(CHECKOUT),
                "GITHUB_OUTPUT": f"{temp}/output",
                "RUNNER_OS": "Linux",
                "RUNNER_TEMP": temp,
                "RUNNER_TOOL_CACHE": temp,
            }
            command = [shutil.which("bash") or "bash", "-e", "-c", script]
            return self._run(command, Path(temp), (0,), variables=variables)

    def _run(
        self,
        command: list[str],
        folder: Path,
        exit_codes: tuple[int, ...] = (0, 1),
        stdin: str = "",
        variables: dict[str, str] | None = None,
    ) -> Sample:
        timed = subprocess.run(
            [sys.executable, "-I", "-S", _STOPWATCH, self._stdout, self._stderr, *command],
            cwd=folder,
            env=self._environment | (variables or {}),
            input=stdin,
            capture_output=True,
            text=True,
        )
        if timed.returncode:
            raise BenchmarkError(f"`{' '.join(command)}` did not start:\n{timed.stderr}")
        seconds, processor_seconds, peak_bytes, exit_code = timed.stdout.split()
        complaints = self._stderr.read_text(errors="replace")
        # An uncaught exception exits with 1, as findings do.
        if int(exit_code) not in exit_codes or "Traceback (most recent call last)" in complaints:
            raise BenchmarkError(
                f"`{' '.join(command)}` exited with {exit_code} in {folder}:\n{complaints[-2000:]}"
            )
        return Sample(float(processor_seconds if self._by_processor else seconds), int(peak_bytes))
