"""The one module that runs git. It uses plumbing and `-z`, so that no user setting changes what it reads."""

import os
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from kbcheck.errors import KbcheckError
from kbcheck.system.paths import native
from kbcheck.text.decoding import UnreadableError, too_large

# A repository's own configuration can name a file-system monitor, which git would execute.
_GIT = ("git", "-c", "core.fsmonitor=false")
_OFFLINE = ("-c", "protocol.allow=never")
_FOLDER_VARIABLES = ("GIT_DIR", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY")
_REPOSITORY_VARIABLES = (*_FOLDER_VARIABLES, "GIT_WORK_TREE", "GIT_INDEX_FILE")
_PATHSPEC_VARIABLES = tuple(f"GIT_{mode}_PATHSPECS" for mode in ("LITERAL", "GLOB", "NOGLOB", "ICASE"))
# Requests must fit the smallest pipe buffer (4 KiB on Windows), or both processes would wait for each other.
_REQUESTS_AT_ONCE = 60
_HISTORY_DEPTH = 500
_INDEX_LISTING = ("ls-files", "--stage", "-z")
_UNTRACKED = ("ls-files", "--others", "--exclude-standard", "-z")
_FILTERS = ("config", "--name-only", "--get-regexp", r"^filter\.")
_BLOB_SERVER = ("cat-file", "--batch")
_BLOCK_BYTES = 1 << 15

SYMLINK = "120000"
SUBMODULE = "160000"
ABSENT = "000000"


class GitError(KbcheckError):
    pass


class Difference(NamedTuple):
    status: str
    old_mode: str
    old_id: str
    new_id: str
    old_path: str
    path: str


def find_root(folder: str) -> str | None:
    """Not `rev-parse --show-toplevel`: with a hook's `GIT_DIR` set, that takes any subfolder for the top."""
    while not (os.path.isfile(marker := os.path.join(folder, ".git")) or os.path.exists(f"{marker}/HEAD")):
        if folder == (folder := os.path.dirname(folder)):
            return None
    return folder


class Pending:
    """A git command that runs while Python does something else."""

    def __init__(self, process: "subprocess.Popen[bytes]") -> None:
        self._process = process

    def output(self, stdin: bytes | None = None) -> str:
        out, err = self._process.communicate(stdin)
        if self._process.returncode:
            said = err.decode(errors="replace").strip().removeprefix("fatal: ")
            raise GitError(f"git failed: {said or f'exit code {self._process.returncode}'}")
        return out.decode("utf-8", "surrogateescape")

    def discard(self) -> None:
        self._process.communicate()


class Git:
    def __init__(self, root: str) -> None:
        self.root = root
        self._environment = dict(os.environ, GIT_OPTIONAL_LOCKS="0", GIT_FLUSH="1")
        # A hook's variables describe the repository that it runs in, and no other.
        own = find_root(os.path.realpath(os.getcwd()))
        foreign = own is None or not os.path.samefile(own, root)
        for name in _PATHSPEC_VARIABLES + (_REPOSITORY_VARIABLES if foreign else ()):
            self._environment.pop(name, None)
        self._servers: dict[str, subprocess.Popen[bytes]] = {}
        self._owner = os.getpid()
        self._anticipated: dict[tuple[str, ...], subprocess.Popen[bytes]] = {}

    def start(self, *arguments: str) -> Pending:
        return Pending(self._started(arguments, subprocess.PIPE))

    def anticipate_staged_change(self) -> None:
        """Lets git read the index while Python is still importing."""
        self._anticipated[_INDEX_LISTING] = self._spawn(_INDEX_LISTING, subprocess.DEVNULL)
        self._anticipated[_index_diff("HEAD")] = self._spawn(_index_diff("HEAD"), subprocess.PIPE)
        self._server(*_BLOB_SERVER)

    def anticipate_working_change(self) -> None:
        for arguments in (_disk_diff("HEAD"), _UNTRACKED, _FILTERS):
            self._anticipated[arguments] = self._spawn(arguments, subprocess.PIPE)
        self._anticipated[_commit_listing("HEAD")] = self._spawn(_commit_listing("HEAD"), subprocess.DEVNULL)
        self._server(*_BLOB_SERVER)

    def run(self, *arguments: str, stdin: bytes | None = None) -> str:
        return self.start(*arguments).output(stdin)

    def attempt(self, *arguments: str) -> str | None:
        """The trimmed output, or None if the command fails."""
        try:
            return self.run(*arguments).strip()
        except GitError:
            return None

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

    def git_path(self, name: str) -> str:
        """Where git keeps one of its own files, which in a linked worktree is not under `.git/`."""
        return os.path.join(
            self.root, os.fsdecode(_encoded(self.run("rev-parse", "--git-path", name))).rstrip("\n")
        )

    def merging(self) -> list[str]:
        """The commits that are being merged into HEAD."""
        # A clean merge runs its hook before it writes MERGE_HEAD, but exports what it is merging.
        names = self._commits_listed_in("MERGE_HEAD") or [
            name[8:].lower() for name in sorted(self._environment) if name.startswith("GITHEAD_")
        ]
        return [found for name in names if (found := self.commit_id(name))]

    def shallow_commits(self) -> list[str]:
        """Those whose parents a shallow clone lacks."""
        return self._commits_listed_in("shallow")

    def promisor_packs(self) -> list[str]:
        """Only a partial clone has any, and each fetch adds one."""
        try:
            return sorted(
                name for name in os.listdir(self._own("objects/pack")) if name.endswith(".promisor")
            )
        except OSError:
            return []

    def attribute(self, name: str, paths: Sequence[str]) -> dict[str, str]:
        """Its value for each path that has one."""
        asked = _encoded("".join(f"{path}\0" for path in paths))
        fields = self.run("check-attr", "--stdin", "-z", name, stdin=asked).split("\0") if paths else [""]
        values = zip(fields[:-1:3], fields[2::3], strict=True)
        return {path: value for path, value in values if value not in ("unspecified", "unset", "set")}

    def _commits_listed_in(self, name: str) -> list[str]:
        try:
            with open(self._own(name), "rb") as file:
                return file.read().decode(errors="replace").split()
        except OSError:
            return []

    def _own(self, name: str) -> str:
        """`git_path`, which in an ordinary clone needs no process."""
        folder = os.path.join(self.root, ".git")
        is_ordinary = os.path.isdir(folder) and self._environment.keys().isdisjoint(_FOLDER_VARIABLES)
        return os.path.join(folder, name) if is_ordinary else self.git_path(name)

    def start_index_listing(self) -> Iterator[str]:
        return self._start_listing(_INDEX_LISTING)

    def start_index_diff(self, base: str, *, intended: bool = True) -> Pending:
        """`intended` takes in the files of `git add -N`, which a commit leaves out."""
        return self.start(*_index_diff(base, intended=intended))

    def commit_listing(self, commit: str) -> Iterator[str]:
        return self._start_listing(_commit_listing(commit))

    def commit_diff(self, base: str, head: str) -> list[Difference]:
        return differences(
            self.run("diff-tree", "-r", "--ignore-submodules=none", "-M", "-l0", "-z", base, head, "--")
        )

    def start_untracked(self) -> Pending:
        return self.start(*_UNTRACKED)

    def start_disk_diff(self, base: str) -> Pending:
        """It also lists a file that was only touched."""
        return self.start(*_disk_diff(base))

    def stored_ids(self, paths: Sequence[str]) -> list[str]:
        """The ids that `git add` would give these files. Nothing is stored."""
        escaped = (path.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") for path in paths)
        lines = _encoded("".join(f'"{path}"\n' for path in escaped))
        return self.run("hash-object", "--stdin-paths", stdin=lines).split() if paths else []

    def filtered_files(self) -> list[str]:
        """Tracked files with a `filter` attribute, if any filter is set up but Git LFS, which holds no pages."""
        if all(name.startswith("filter.lfs.") for name in (self.attempt(*_FILTERS) or "").split()):
            return []
        others = (f":(exclude,attr:{state})" for state in ("!filter", "-filter", "filter=lfs"))
        return self.run("ls-files", "-z", "--", *others).split("\0")[:-1]

    def as_checked_out(self, path: str, blob: str) -> bytes:
        return _encoded(self.run("cat-file", "--filters", f"--path={path}", blob))

    def deleted_files(self) -> list[str]:
        return self.run("ls-files", "--deleted", "-z").split("\0")[:-1]

    def ignored_entries(self) -> list[str]:
        """Ignored files on the disk; a folder that is ignored whole is one entry, ending in `/`."""
        listed = self.run("ls-files", "--others", "--ignored", "--exclude-standard", "--directory", "-z")
        return listed.split("\0")[:-1]

    def past_changes(self, commit: str) -> list[list[Difference]]:
        """Renames, edits and deletions in recent commits, newest first. Never fetches for a partial clone."""
        depth = f"--max-count={_HISTORY_DEPTH}"
        commits = self.attempt("rev-list", depth, "--no-merges", "--date-order", commit, "--")
        options = ("--stdin", "-r", "-M", "-l500", "-z", "--diff-filter=DMR")
        try:
            raw = self.run(*_OFFLINE, "diff-tree", *options, stdin=f"{commits}\n".encode()) if commits else ""
        except GitError:
            return []
        return _by_commit(raw)

    def is_ignored(self, path: str) -> bool:
        """Whether git would ignore an untracked file at this path, which need not exist."""
        return bool(self.ignoring_pattern(path))

    def ignoring_pattern(self, path: str) -> bytes:
        if "\0" in path or len(path) > 2000:
            return b""
        server = self._server("check-ignore", "--stdin", "-z", "--verbose", "--non-matching", "--no-index")
        assert server.stdin
        assert server.stdout
        answer = b""
        with suppress(OSError):
            # The `./` keeps a name that starts with `:` from being read as pathspec magic.
            server.stdin.write(_encoded(f"./{path}\0"))
            server.stdin.flush()
            while answer.count(b"\0") < 4 and (more := os.read(server.stdout.fileno(), 65536)):
                answer += more
        if answer.count(b"\0") < 4:
            # git gives up on a path beyond a symlink or inside a submodule.
            _stop(self._servers.pop("check-ignore"))
            return b""
        rule = answer.split(b"\0")[2]
        return b"" if rule.startswith(b"!") else rule

    def blobs(self, ids: Sequence[str], limit: int) -> Iterator[bytes | UnreadableError]:
        for first in range(0, len(ids), _REQUESTS_AT_ONCE):
            yield from self._blob_batch(ids[first : first + _REQUESTS_AT_ONCE], limit)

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
                results.append(UnreadableError("git does not have its contents", "run `git fetch`"))
            elif (size := int(header[2])) <= limit:
                results.append(server.stdout.read(size))
                server.stdout.read(1)
            else:
                for done in range(0, size + 1, limit):
                    server.stdout.read(min(limit, size + 1 - done))
                results.append(too_large(limit))
        return results

    def close(self) -> None:
        while self._servers:
            _stop(self._servers.popitem()[1])

    def _start_listing(self, arguments: tuple[str, ...]) -> Iterator[str]:
        """Blocks of whole entries as git writes them: gathering megabytes first would take as long as parsing them."""
        process = self._started(arguments, subprocess.DEVNULL)

        def blocks() -> Iterator[str]:
            assert process.stdout
            rest = b""
            with process:
                while more := process.stdout.read(_BLOCK_BYTES):
                    whole, _, rest = (rest + more).rpartition(b"\0")
                    if whole:
                        yield whole.decode("utf-8", "surrogateescape")
            if process.returncode:
                # Nobody was reading its complaints, so it is asked again for them.
                self.run(*arguments)
                raise GitError(f"git failed: exit code {process.returncode}")

        return blocks()

    def _started(self, arguments: tuple[str, ...], stderr: int) -> "subprocess.Popen[bytes]":
        return (
            self._anticipated.pop(arguments)
            if arguments in self._anticipated
            else self._spawn(arguments, stderr)
        )

    def _server(self, *arguments: str) -> "subprocess.Popen[bytes]":
        if self._owner != os.getpid():
            # A forked worker must not talk over its parent.
            self._owner, self._servers = os.getpid(), {}
        if arguments[0] not in self._servers:
            self._servers[arguments[0]] = self._spawn(arguments, subprocess.DEVNULL)
        return self._servers[arguments[0]]

    def _spawn(self, arguments: Sequence[str], stderr: int) -> "subprocess.Popen[bytes]":
        pipe = subprocess.PIPE
        command = [
            *_GIT,
            *(native("", word) if not word.isascii() and os.sep == "/" else word for word in arguments),
        ]
        try:
            return subprocess.Popen(
                command, stdin=pipe, stdout=pipe, stderr=stderr, cwd=self.root, env=self._environment
            )
        except OSError as error:
            raise GitError(f"cannot run git: {error.strerror}") from None


def _index_diff(base: str, *, intended: bool = True) -> tuple[str, ...]:
    visibility = "--ita-visible-in-index" if intended else "--ita-invisible-in-index"
    return "diff-index", "--cached", "--ignore-submodules=none", visibility, "-M", "-l0", "-z", base, "--"


def _disk_diff(base: str) -> tuple[str, ...]:
    return "diff-index", "--ignore-submodules=dirty", "--no-renames", "-z", base, "--"


def _commit_listing(commit: str) -> tuple[str, ...]:
    return "ls-tree", "-r", "-z", "--full-tree", commit


def _stop(server: "subprocess.Popen[bytes]") -> None:
    # Closing its input is not enough: a worker process may have inherited the other end.
    server.kill()
    for pipe in (server.stdin, server.stdout):
        with suppress(OSError):
            assert pipe
            pipe.close()
    server.wait()


def _encoded(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def differences(raw: str) -> list[Difference]:
    return _by_commit(raw)[0]


def _by_commit(raw: str) -> list[list[Difference]]:
    """A commit's id starts a new list."""
    fields = iter(raw.split("\0")[:-1])
    found: list[list[Difference]] = [[]]
    for header in fields:
        if not header.startswith(":"):
            found.append([])
            continue
        old_mode, _, old_id, new_id, status = header[1:].split(" ")
        old_path = next(fields)
        path = next(fields) if status[0] in "RC" else old_path
        found[-1].append(Difference(status[0], old_mode, old_id, new_id, old_path, path))
    return found
