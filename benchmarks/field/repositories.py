"""The set of repositories, and copies of them to work in. A clone is only ever read."""

import csv
import os
import shutil
import subprocess
import zlib
from pathlib import Path
from typing import NamedTuple

from benchmarks.field.storage import made_once

KINDS = ("wiki", "vault", "site")


class FieldError(Exception):
    """The benchmark cannot go on."""


class Repository(NamedTuple):
    name: str
    commit: str
    kind: str
    is_sealed: bool
    clone: Path

    @property
    def slug(self) -> str:
        return f"{self.name.replace('/', '+')}-{self.commit[:12]}"


def plain_environment() -> dict[str, str]:
    """Without the user's git settings, so that no hook or filter is defined and every machine agrees."""
    foreign = ("GIT_", "GITHUB_", "KBCHECK_", "PRE_COMMIT", "PYTHON", "FORCE_COLOR")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(foreign)}
    return kept | {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1", "GIT_TERMINAL_PROMPT": "0"}


def git(folder: Path, *arguments: str, **variables: str) -> str:
    done = subprocess.run(
        ["git", "-C", folder, *arguments],
        env=plain_environment() | variables,
        capture_output=True,
        encoding="utf-8",
        errors="surrogateescape",
    )
    if done.returncode:
        raise FieldError(f"git {arguments[0]} failed in {folder}: {done.stderr.strip()}")
    return done.stdout.removesuffix("\n")


def read_set(table: Path, clones: Path) -> list[Repository]:
    with table.open(encoding="utf-8", newline="") as file:
        return [
            Repository(
                row["repository"],
                row["commit"],
                row["kind"],
                row["sealed"] == "yes",
                clones / row["repository"].replace("/", "+"),
            )
            for row in csv.DictReader(file, delimiter="\t")
        ]


def named(folder: Path, members: list[Repository], cache: Path) -> Repository:
    """A member of the set by its name, a repository at its HEAD, or any other folder as it now is."""
    for member in members:
        if str(folder) == member.name or folder.resolve().name == member.clone.name:
            return member._replace(clone=folder.resolve()) if (folder / ".git").exists() else member
    if not folder.is_dir():
        raise FieldError(f"{folder} is neither a folder nor a repository of the set")
    folder = folder.resolve()
    if (folder / ".git").exists():
        return Repository(folder.name, git(folder, "rev-parse", "HEAD"), "wiki", False, folder)
    store = made_once(cache / "folders.git", lambda path: _create(path, "--bare"))
    return Repository(folder.name, _snapshot(folder, store), "wiki", False, store)


def _create(folder: Path, *options: str) -> None:
    folder.mkdir(parents=True)
    git(folder, "init", "--quiet", "--template=", *options)


def _snapshot(folder: Path, store: Path) -> str:
    """A commit of the folder's files, whose id depends on them alone."""
    index = store / f"index-{os.getpid()}"
    variables = {"GIT_DIR": str(store), "GIT_WORK_TREE": str(folder), "GIT_INDEX_FILE": str(index)}
    for who in ("GIT_AUTHOR", "GIT_COMMITTER"):
        variables |= {f"{who}_NAME": "field", f"{who}_EMAIL": "", f"{who}_DATE": "2026-01-01T00:00:00Z"}
    git(folder, "add", "--all", **variables)
    tree = git(folder, "write-tree", **variables)
    index.unlink(missing_ok=True)
    return git(folder, "commit-tree", tree, "-m", "Snapshot", **variables)


def clone_if_absent(repository: Repository, base: str) -> None:
    def fetch(folder: Path) -> None:
        _create(folder, "--bare")
        git(folder, "fetch", "--quiet", f"{base}/{repository.name}", f"{repository.commit}:refs/heads/field")

    made_once(repository.clone, fetch)


def checkout(repository: Repository, cache: Path) -> Path:
    """The copy that all runs share, and that none may change."""
    return made_once(cache / "checkouts" / repository.slug, lambda folder: copy_to(folder, repository))


def copy_to(folder: Path, repository: Repository) -> None:
    """Check the commit out in a new repository that borrows the clone's objects, and none of its settings."""
    store = Path(git(repository.clone, "rev-parse", "--path-format=absolute", "--git-common-dir"))
    _create(folder)
    (folder / ".git/objects/info/alternates").write_text(f"{store / 'objects'}\n")
    if (store / "shallow").exists():
        shutil.copyfile(store / "shallow", folder / ".git/shallow")
    listed = git(folder, "rev-list", "--objects", "--quiet", "--missing=print", repository.commit)
    for missing in listed.split():
        _stand_in(folder, missing.removeprefix("?"))
    git(folder, "checkout", "--quiet", "-b", "field", repository.commit)


def _stand_in(folder: Path, blob: str) -> None:
    """Store a line of text under a missing file's id, which git does not verify. Commits keep their ids."""
    text = f"A stand-in for {blob}.\n".encode()
    file = folder / ".git/objects" / blob[:2] / blob[2:]
    file.parent.mkdir(exist_ok=True)
    file.write_bytes(zlib.compress(b"blob %d\0%b" % (len(text), text)))
