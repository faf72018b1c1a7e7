"""A small wiki, and real commands run in it."""

import subprocess
import sys
from typing import NamedTuple

import pytest

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell or POSIX file names")


def page(title, body="Nothing more.\n", extra=""):
    """The body starts on line 4, plus the lines of `extra`."""
    return f"---\ntitle: {title}\n{extra}---\n{body}"


def broken(title="Broken", target="Nowhere"):
    """Its dead link is at line 4, column 5."""
    return page(title, f"See [[{target}]].\n")


WIKI = {
    "kbcheck.toml": 'ignore = ["orphan", "duplicate-document"]\n',
    "wiki/Hive.md": page("Hive", "It holds a [[Frame]].\n"),
    "wiki/Frame.md": page("Frame", "Wood and wax.\n"),
}


class Done(NamedTuple):
    code: int
    said: str


def shell(repo, *command, cwd=".", stdin=""):
    done = subprocess.run(
        [str(word) for word in command],
        cwd=repo.path / cwd,
        input=stdin.encode(),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    return Done(done.returncode, done.stdout.decode(errors="replace").replace("\r\n", "\n"))


def commit(repo, *arguments, cwd="."):
    return shell(repo, "git", "commit", "-q", "-m", "Change", *arguments, cwd=cwd)


def commit_unchecked(repo, files=None):
    repo.stage(files).git("commit", "-q", "--no-verify", "--allow-empty", "-m", "Change")
    return repo.git("rev-parse", "HEAD")
