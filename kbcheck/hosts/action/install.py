"""The Action's installer: a script for an empty environment, so it imports nothing of kbcheck.

Building kbcheck, putting pip into the environment and byte-compiling modules that are never imported would each
take longer than most checks. So the package is copied, and the pip of the Python named by the argument does the rest.
"""

import shutil
import subprocess
import sys
import sysconfig
import tomllib
from pathlib import Path

_INSTALL = ("install", "--quiet", "--no-compile", "--only-binary=:all:", "--no-warn-script-location")


def install(outer_python: str) -> int:
    package = Path(__file__).parents[2]
    shutil.copytree(package, Path(sysconfig.get_path("purelib"), package.name))
    project = tomllib.loads((package.parent / "pyproject.toml").read_text("utf-8"))["project"]
    pip = [*_pip(outer_python), "--disable-pip-version-check", "--no-input", *_INSTALL]
    if subprocess.run([*pip, *project["dependencies"]], capture_output=True).returncode == 0:
        return 0
    # No marker can rule out a free-threaded or 32-bit Python, or an index that lacks the accelerators' wheels.
    print("Installing without the native accelerators.", flush=True)
    # Their markers alone name a version of Python.
    return subprocess.call(
        [*pip, *(name for name in project["dependencies"] if "python_version" not in name)]
    )


def _pip(outer_python: str) -> list[str]:
    # `--python` came with pip 22.3, which is the oldest that a Python 3.11 ships.
    if subprocess.call([outer_python, "-I", "-c", "import pip"], stderr=subprocess.DEVNULL) == 0:
        return [outer_python, "-I", "-m", "pip", "--python", sys.executable]
    subprocess.run([sys.executable, "-I", "-m", "ensurepip"], stdout=subprocess.DEVNULL, check=True)
    return [sys.executable, "-I", "-m", "pip"]


if __name__ == "__main__":
    sys.exit(install(sys.argv[1]))
