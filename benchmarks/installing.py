"""This checkout and the previous release, each installed by pip in an environment of its own, as a user's is."""

import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from benchmarks.vaults.repository import environment_without_git

CHECKOUT = Path(__file__).resolve().parent.parent
RELEASE = "272c120"
"""The commit of the previous release."""


class Installation(NamedTuple):
    folder: Path

    def program(self, name: str) -> str:
        return str(self.folder / "bin" / name)


def install_checkout(work: Path) -> Installation:
    """Anew each time, with what is on the disk."""
    return _install(Installation(work / "installed-checkout"), CHECKOUT)


def install_release(work: Path) -> Installation:
    """Once, from this repository's history."""
    release, archive = Installation(work / f"installed-{RELEASE}"), work / f"{RELEASE}.tar.gz"
    if not Path(release.program("kbcheck")).exists():
        _run("git", "-C", CHECKOUT, "archive", "--prefix=kbcheck/", "--output", archive, RELEASE)
        _install(release, archive)
    return release


def _install(installation: Installation, source: Path) -> Installation:
    print(f"installing {source}", file=sys.stderr)
    if not Path(installation.program("pip")).exists():
        _run(sys.executable, "-m", "venv", installation.folder)
    _run(installation.program("python"), "-I", "-m", "pip", "install", "-qq", source)
    return installation


def _run(*command: str | Path) -> None:
    subprocess.run(command, env=environment_without_git(), check=True)
