"""Running a move, with the checks that every move must pass."""

import shutil
import subprocess
from collections import Counter

from kbcheck.kb.log import STATE_LOG, latest_rows
from tests.edit.fix.vaults import contents
from tests.support import Repo


def state(folder):
    """The files, with each log as its rows without their times."""
    return {
        path: {name: row._replace(updated="") for name, row in latest_rows(data).items()}
        if path.endswith(STATE_LOG)
        else data
        for path, data in contents(folder).items()
    }


def patched(folder, *arguments, command="mv"):
    """A copy of the folder with the move's patch applied."""
    before = folder.files()
    result = folder.run(command, *arguments, "--diff")
    assert result.code == int(bool(result.out)), result.err
    assert folder.files() == before
    copy = folder.path.parent / "patched"
    shutil.rmtree(copy, ignore_errors=True)
    shutil.copytree(folder.path, copy, symlinks=True)
    if result.out:
        done = subprocess.run(["git", "apply"], cwd=copy, input=result.out.encode(), capture_output=True)
        assert done.returncode == 0, done.stderr
    return Repo(copy)


def mv(folder, *arguments):
    """Moves, and gives the output. The patch must do the same, and a second run nothing."""
    expected = state(patched(folder, *arguments))
    result = folder.run("mv", *arguments)
    assert result.code == 0, result.err
    assert state(folder) == expected
    moved = contents(folder)
    again = folder.run("mv", *arguments)
    assert again.code == 0, again.err
    assert contents(folder) == moved
    return result.out


def refusal(folder, *arguments):
    before = folder.files()
    result = folder.run("mv", *arguments)
    assert (result.code, result.out) == (2, "")
    assert folder.files() == before
    return result.err


def faults(folder):
    """How many errors and warnings each rule has."""
    return Counter(found["rule"] for found in folder.findings() if found["severity"] != "notice")
