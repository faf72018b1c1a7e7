"""Where other machines can get this kbcheck from, going by how it was installed."""

import json
import os
import shlex
import shutil
import sys
from importlib import metadata
from typing import NamedTuple
from urllib.parse import urlsplit
from urllib.request import url2pathname

from kbcheck.repo.git import Git, find_root
from kbcheck.repo.git_setup import published_commit
from kbcheck.text.patterns import pattern

_REMOTE = pattern(r"(?!file:)[a-z][a-z+]*://|[\w.-]+@[\w.-]+:")
_CREDENTIALS = pattern(r"^(https?://)[^/]*@")
_ON_GITHUB = pattern(r"(?:[a-z]+://)?(?:git@)?github\.com[:/]([\w.-]+/[\w.-]+?)(?:\.git)?/?")


class Source(NamedTuple):
    url: str
    revision: str

    @property
    def is_remote(self) -> bool:
        return bool(_REMOTE.match(self.url))

    @property
    def github_name(self) -> str | None:
        found = _ON_GITHUB.fullmatch(self.url)
        return found[1] if found else None


def installed_source() -> Source | None:
    try:
        record = json.loads(metadata.distribution("kbcheck").read_text("direct_url.json") or "{}")
    except (metadata.PackageNotFoundError, ValueError):
        return None
    url = record.get("url", "")
    if record.get("vcs_info", {}).get("vcs") == "git":
        return public_source(url, record["vcs_info"]["commit_id"])
    if "dir_info" not in record:
        return None
    folder = os.path.realpath(url2pathname(urlsplit(url).path))
    published = published_commit(Git(folder)) if find_root(folder) == folder else None
    return public_source(*published) if published and _REMOTE.match(published[0]) else None


def public_source(url: str, revision: str) -> Source:
    """A token in the URL must not end up in a committed file, and only pip knows `git+`."""
    return Source(_CREDENTIALS.sub(r"\1", url.removeprefix("git+")), revision)


def is_on_path() -> bool:
    return shutil.which("kbcheck") is not None


def own_command() -> str:
    """Starts this installation whatever PATH holds. `-P` keeps the repository's files from being imported."""
    return f"{own_python()} -P -m kbcheck"


def own_python() -> str:
    return shlex.quote(sys.executable.replace(os.sep, "/"))
