"""Running git, with the user's settings and environment kept from changing what it says."""

import os
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property

from kbcheck.errors import KbcheckError
from kbcheck.system.paths import native
from kbcheck.text.decoding import encode

_GIT = (
    "git",
    # A repository's own configuration can name a file-system monitor, which git would execute.
    *("-c", "core.fsmonitor=false"),
    # Replacements and grafts give one clone another history than the next.
    *("-c", "core.useReplaceRefs=false"),
)
_FIXED_VARIABLES = {
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_FLUSH": "1",
    "GIT_NO_REPLACE_OBJECTS": "1",
    "GIT_GRAFT_FILE": "",
}
# Unlike `protocol.allow`, the variable outranks a setting for one protocol.
_OFFLINE_VARIABLES = {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "none"}
_DROPPED_VARIABLES = (
    *(f"GIT_{mode}_PATHSPECS" for mode in ("LITERAL", "GLOB", "NOGLOB", "ICASE")),
    *("GIT_ATTR_SOURCE", "GIT_CONFIG", "GIT_REDIRECT_STDOUT", "GIT_REDIRECT_STDERR"),
)
_FOLDER_VARIABLES = ("GIT_DIR", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY")
_REPOSITORY_VARIABLES = (*_FOLDER_VARIABLES, "GIT_WORK_TREE", "GIT_INDEX_FILE")
_OWN_FILES = ("MERGE_HEAD", "shallow", "objects/pack", "info/exclude", "config")
_BLOCK_BYTES = 1 << 15


class GitError(KbcheckError):
    pass


def find_root(folder: str) -> str | None:
    """The nearest folder at or above this one that has a `.git`."""
    # Not `rev-parse --show-toplevel`: with a hook's `GIT_DIR` set, that takes any subfolder for the top.
    while not (os.path.isfile(marker := os.path.join(folder, ".git")) or os.path.exists(f"{marker}/HEAD")):
        if folder == (folder := os.path.dirname(folder)):
            return None
    return folder


class Pending:
    """A git command that runs while Python does something else."""

    def __init__(self, process: "subprocess.Popen[bytes]") -> None:
        self._process = process
        self._streams: tuple[bytes, bytes] | None = None

    def output(self, stdin: bytes | None = None) -> str:
        out, err = self._streams = self._streams or self._process.communicate(stdin)
        if self._process.returncode:
            said = err.decode(errors="replace").strip().removeprefix("fatal: ")
            raise GitError(f"git failed: {said or f'exit code {self._process.returncode}'}")
        return out.decode("utf-8", "surrogateescape")

    def discard(self) -> None:
        self._streams = self._streams or self._process.communicate()


class GitProcesses:
    def __init__(self, root: str) -> None:
        self.root = root
        self._environment = dict(os.environ, **_FIXED_VARIABLES)
        # A hook's variables describe the repository that it runs in, and no other.
        own = find_root(os.path.realpath(os.getcwd()))
        foreign = own is None or not os.path.samefile(own, root)
        for name in _DROPPED_VARIABLES + (_REPOSITORY_VARIABLES if foreign else ()):
            self._environment.pop(name, None)
        self._servers: dict[tuple[str, ...], subprocess.Popen[bytes]] = {}
        self._owner = os.getpid()
        self._anticipated: dict[tuple[str, ...], subprocess.Popen[bytes]] = {}
        self._kept: dict[tuple[str, ...], Pending] = {}
        """Commands that run once, however often they are asked for."""

    def start(self, *arguments: str) -> Pending:
        return self._kept.get(arguments) or Pending(self._started(arguments, subprocess.PIPE))

    def run_offline(self, *arguments: str, stdin: bytes | None = None) -> str:
        """Runs git, and fails where a partial clone would fetch."""
        return Pending(self._spawn(arguments, subprocess.PIPE, is_offline=True)).output(stdin)

    def run(self, *arguments: str, stdin: bytes | None = None) -> str:
        return self.start(*arguments).output(stdin)

    def attempt(self, *arguments: str) -> str | None:
        """The trimmed output, or None if the command fails."""
        try:
            return self.run(*arguments).strip()
        except GitError:
            return None

    def git_path(self, name: str) -> str:
        """Where git keeps one of its own files, which in a linked worktree is not under `.git/`."""
        return os.path.join(
            self.root, os.fsdecode(encode(self.run("rev-parse", "--git-path", name))).rstrip("\n")
        )

    @cached_property
    def _own_files(self) -> dict[str, str]:
        """`git_path` for those that are read directly. An ordinary clone needs no process for it."""
        folder = os.path.join(self.root, ".git")
        if os.path.isdir(folder) and self._environment.keys().isdisjoint(_FOLDER_VARIABLES):
            return {name: os.path.join(folder, name) for name in _OWN_FILES}
        listed = self.run("rev-parse", *(word for name in _OWN_FILES for word in ("--git-path", name)))
        paths = os.fsdecode(encode(listed)).split("\n")
        return {name: os.path.join(self.root, path) for name, path in zip(_OWN_FILES, paths, strict=False)}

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
        if arguments not in self._servers:
            self._servers[arguments] = self._spawn(arguments, subprocess.DEVNULL)
        return self._servers[arguments]

    def _stop_server(self, *arguments: str) -> None:
        _stop(self._servers.pop(arguments))

    def _spawn(
        self, arguments: Sequence[str], stderr: int, *, is_offline: bool = False
    ) -> "subprocess.Popen[bytes]":
        environment = self._environment | _OFFLINE_VARIABLES if is_offline else self._environment
        pipe = subprocess.PIPE
        command = [
            *_GIT,
            *(native("", word) if not word.isascii() and os.sep == "/" else word for word in arguments),
        ]
        try:
            return subprocess.Popen(
                command, stdin=pipe, stdout=pipe, stderr=stderr, cwd=self.root, env=environment
            )
        except OSError as error:
            raise GitError(f"cannot run git: {error.strerror}") from None


def _stop(server: "subprocess.Popen[bytes]") -> None:
    # Closing its input is not enough: a worker process may have inherited the other end.
    server.kill()
    for pipe in (server.stdin, server.stdout):
        with suppress(OSError):
            assert pipe
            pipe.close()
    server.wait()
