"""The questions that are put to git. They use plumbing and `-z`, which no user setting reformats."""

import os
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import cached_property
from typing import TYPE_CHECKING

from kbcheck.errors import KbcheckError
from kbcheck.repo.differences import Difference, differences
from kbcheck.repo.git_process import GitError as GitError
from kbcheck.repo.git_process import GitProcesses, Pending
from kbcheck.repo.git_process import find_root as find_root
from kbcheck.text.decoding import UnreadableError, encode, too_large

if TYPE_CHECKING:
    from kbcheck.repo.ignore_files import IgnoreFiles
    from kbcheck.repo.partial_clone import PartialClone

# Requests must fit the smallest pipe buffer (4 KiB on Windows), or both processes would wait for each other.
_REQUESTS_AT_ONCE = 60
_COMMON_ATTRIBUTES = ("-c", f"core.attributesFile={os.devnull}")
_COMMON_IGNORES = ("-c", f"core.excludesFile={os.devnull}")
# What git takes for a binary file bears on how alike it finds two files.
_DIFF_SETTINGS = (*_COMMON_ATTRIBUTES, "-c", "core.bigFileThreshold=512m")
_INDEX_LISTING = ("ls-files", "--stage", "-z")
_UNTRACKED = ("ls-files", "--others", "--exclude-standard", "-z")
_FILTERS = ("config", "--name-only", "--get-regexp", r"^filter\.")
_BLOB_SERVER = ("cat-file", "--batch")
_IGNORE_SERVER = (
    *(*_COMMON_IGNORES, "-c", "core.ignoreCase=false"),
    *("check-ignore", "--stdin", "-z", "--verbose", "--non-matching", "--no-index"),
)

NOT_FETCHED = UnreadableError("git does not have its contents", "run `git fetch`")


class Git(GitProcesses):
    def anticipate_staged_change(self) -> None:
        """Lets git read the index while Python is still importing."""
        self._anticipated[_INDEX_LISTING] = self._spawn(_INDEX_LISTING, subprocess.DEVNULL)
        diff = _index_diff("HEAD", renames=not self.promisor_packs())
        self._anticipated[diff] = self._spawn(diff, subprocess.PIPE)
        self._server(*_BLOB_SERVER)

    def look_at_disk(self) -> None:
        """Starts to list what differs from HEAD. From now on the answer stays the same."""
        for arguments in (_disk_diff("HEAD"), _UNTRACKED):
            self._kept[arguments] = self.start(*arguments)

    def anticipate_working_change(self) -> None:
        self.look_at_disk()
        self._anticipated[_FILTERS] = self._spawn(_FILTERS, subprocess.PIPE)
        self._anticipated[_commit_listing("HEAD")] = self._spawn(_commit_listing("HEAD"), subprocess.DEVNULL)
        self._server(*_BLOB_SERVER)

    def commit_id(self, ref: str) -> str | None:
        if ref.startswith("-") or "\0" in ref:
            return None
        return self.attempt("rev-parse", "--verify", "--quiet", f"{ref}^{{commit}}")

    def require_commit(self, ref: str) -> str:
        if found := self.commit_id(ref):
            return found
        self.run("rev-parse", "--git-dir")
        raise KbcheckError(
            f"`{ref}` is not a commit in this repository (a shallow clone may need to fetch it)"
        )

    def merge_bases(self, one: str, other: str) -> list[str]:
        return (self.attempt("merge-base", "--all", one, other) or "").split()

    def empty_tree(self) -> str:
        return self.run("hash-object", "-t", "tree", "--stdin", stdin=b"").strip()

    def merging(self) -> list[str]:
        """The commits that are being merged into HEAD."""
        # A clean merge runs its hook before it writes MERGE_HEAD, but exports what it is merging.
        names = self._commits_listed_in("MERGE_HEAD") or [
            name[8:].lower() for name in sorted(self._environment) if name.startswith("GITHEAD_")
        ]
        return [found for name in names if (found := self.commit_id(name))]

    def settings_files(self) -> list[str]:
        """The repository's own, which no commit holds."""
        return [self._own_files["config"], self._own_files["info/exclude"]]

    def shallow_commits(self) -> list[str]:
        """Those whose parents a shallow clone lacks."""
        return self._commits_listed_in("shallow")

    def promisor_packs(self) -> list[str]:
        """The names of the packs that a partial clone has fetched."""
        try:
            return sorted(
                name for name in os.listdir(self._own_files["objects/pack"]) if name.endswith(".promisor")
            )
        except OSError:
            return []

    @cached_property
    def partial(self) -> "PartialClone | None":
        if not self.promisor_packs():
            return None

        from kbcheck.repo.partial_clone import PartialClone

        return PartialClone(self)

    def attribute(self, name: str, paths: Sequence[str]) -> dict[str, str]:
        """The value of a git attribute for each path that has one."""
        asked = encode("".join(f"{path}\0" for path in paths))
        fields = (
            self.run(*_COMMON_ATTRIBUTES, "check-attr", "--stdin", "-z", name, stdin=asked).split("\0")
            if paths
            else [""]
        )
        values = zip(fields[:-1:3], fields[2::3], strict=True)
        return {path: value for path, value in values if value not in ("unspecified", "unset", "set")}

    def _commits_listed_in(self, name: str) -> list[str]:
        try:
            with open(self._own_files[name], "rb") as file:
                return file.read().decode(errors="replace").split()
        except OSError:
            return []

    def start_index_listing(self) -> Iterator[str]:
        return self._start_listing(_INDEX_LISTING)

    def start_index_diff(self, base: str, *, intended: bool = True, renames: bool = True) -> Pending:
        """Starts to compare `base` with the index.

        `intended` takes in the files of `git add -N`, which a commit leaves out. Only `renames` reads any file.
        """
        return self.start(*_index_diff(base, intended=intended, renames=renames))

    def commit_listing(self, commit: str) -> Iterator[str]:
        return self._start_listing(_commit_listing(commit))

    def commit_diff(self, base: str, head: str) -> list[Difference]:
        return differences(
            self.run(
                *_DIFF_SETTINGS,
                "diff-tree",
                "-r",
                "--ignore-submodules=none",
                "-M",
                "-l0",
                "-z",
                base,
                head,
                "--",
            )
        )

    def start_untracked(self) -> Pending:
        return self.start(*_UNTRACKED)

    def start_disk_diff(self, base: str) -> Pending:
        """Starts to compare `base` with the disk. A file that was only touched is listed too."""
        return self.start(*_disk_diff(base))

    def stored_ids(self, paths: Sequence[str]) -> list[str]:
        """The ids that `git add` would give these files. Nothing is stored."""
        escaped = (path.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") for path in paths)
        lines = encode("".join(f'"{path}"\n' for path in escaped))
        return self.run("hash-object", "--stdin-paths", stdin=lines).split() if paths else []

    def filtered_files(self) -> list[str]:
        """Tracked files with a `filter` attribute, if any filter is set up but Git LFS, which holds no pages."""
        if all(name.startswith("filter.lfs.") for name in (self.attempt(*_FILTERS) or "").split()):
            return []
        others = (f":(exclude,attr:{state})" for state in ("!filter", "-filter", "filter=lfs"))
        return self.run("ls-files", "-z", "--", *others).split("\0")[:-1]

    def as_checked_out(self, path: str, blob: str) -> bytes:
        return encode(self.run("cat-file", "--filters", f"--path={path}", blob))

    def deleted_files(self) -> list[str]:
        return self.run("ls-files", "--deleted", "-z").split("\0")[:-1]

    def ignored_entries(self, *, by_user_too: bool) -> list[str]:
        """Ignored files on the disk; a folder that is ignored whole is one entry, ending in `/`."""
        settings = () if by_user_too else _COMMON_IGNORES
        listed = self.run(
            *settings, "ls-files", "--others", "--ignored", "--exclude-standard", "--directory", "-z"
        )
        return listed.split("\0")[:-1]

    def is_ignored(self, path: str) -> bool:
        """Whether the repository ignores an untracked file at this path, which need not exist."""
        return bool(self.ignoring_pattern(path))

    def ignoring_pattern(self, path: str) -> bytes:
        if "\0" in path or len(path) > 2000 or not self._ignore_files.may_ignore(path):
            return b""
        server = self._server(*_IGNORE_SERVER)
        assert server.stdin
        assert server.stdout
        answer = b""
        with suppress(OSError):
            # The `./` keeps a name that starts with `:` from being read as pathspec magic.
            server.stdin.write(encode(f"./{path}\0"))
            server.stdin.flush()
            while answer.count(b"\0") < 4 and (more := os.read(server.stdout.fileno(), 65536)):
                answer += more
        if answer.count(b"\0") < 4:
            # git gives up on a path beyond a symlink or inside a submodule.
            self._stop_server(*_IGNORE_SERVER)
            return b""
        rule = answer.split(b"\0")[2]
        return b"" if rule.startswith(b"!") else rule

    @cached_property
    def _ignore_files(self) -> "IgnoreFiles":
        from kbcheck.repo.ignore_files import IgnoreFiles

        return IgnoreFiles(self.root, self._own_files["info/exclude"])

    def blobs(self, ids: Sequence[str], limit: int) -> Iterator[bytes | UnreadableError]:
        lacking = self.partial.obtain(ids) if self.partial else set()
        for first in range(0, len(ids), _REQUESTS_AT_ONCE):
            batch = ids[first : first + _REQUESTS_AT_ONCE]
            found = iter(self._blob_batch([blob for blob in batch if blob not in lacking], limit))
            yield from (NOT_FETCHED if blob in lacking else next(found) for blob in batch)

    def without_fetching(self) -> AbstractContextManager[None]:
        """A context in which a blob that a partial clone lacks is unreadable."""
        return self.partial.without_fetching() if self.partial else nullcontext()

    def _blob_batch(self, ids: Sequence[str], limit: int) -> list[bytes | UnreadableError]:
        server = self._server(*_BLOB_SERVER)
        assert server.stdin
        assert server.stdout
        with suppress(OSError):
            server.stdin.write("".join(f"{blob}\n" for blob in ids).encode())
            server.stdin.flush()
        results: list[bytes | UnreadableError] = []
        for blob in ids:
            header = server.stdout.readline().split()
            if not header:
                raise GitError(
                    f"git cannot read the object {blob} (is this a partial clone with no network?)"
                )
            if len(header) < 3:
                results.append(NOT_FETCHED)
            elif (size := int(header[2])) <= limit:
                results.append(server.stdout.read(size))
                server.stdout.read(1)
            else:
                for done in range(0, size + 1, limit):
                    server.stdout.read(min(limit, size + 1 - done))
                results.append(too_large(limit))
        return results


def _index_diff(base: str, *, intended: bool = True, renames: bool = True) -> tuple[str, ...]:
    visibility = "--ita-visible-in-index" if intended else "--ita-invisible-in-index"
    pairing = ("-M", "-l0") if renames else ("--no-renames",)
    return (
        *_DIFF_SETTINGS,
        "diff-index",
        "--cached",
        "--ignore-submodules=none",
        visibility,
        *pairing,
        "-z",
        base,
        "--",
    )


def _disk_diff(base: str) -> tuple[str, ...]:
    return "diff-index", "--ignore-submodules=dirty", "--no-renames", "-z", base, "--"


def _commit_listing(commit: str) -> tuple[str, ...]:
    return "ls-tree", "-r", "-z", "--full-tree", commit
