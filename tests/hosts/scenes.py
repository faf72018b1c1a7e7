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


def open_pull_request(origin, own, meanwhile=None):
    """The base branch moves on after the pull request is opened."""
    base = origin.git("rev-parse", "HEAD")
    origin.git("checkout", "-q", "-b", "side")
    origin.commit(own)
    head = origin.commit()
    origin.git("checkout", "-q", "main")
    origin.commit(meanwhile or {"wiki/Theirs.md": broken("Theirs")})
    origin.git("checkout", "-q", "--detach")
    origin.git("merge", "-q", "--no-ff", "side")
    origin.git("update-ref", "refs/pull/1/merge", "HEAD")
    origin.git("checkout", "-q", "main")
    return {"pull_request": {"base": {"sha": base}, "head": {"sha": head}}}


def push_event(before, ref="main", **flags):
    return {"before": before, "ref": f"refs/heads/{ref}", "repository": {"default_branch": "main"}, **flags}
