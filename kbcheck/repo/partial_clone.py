"""A partial clone fetches each blob when it is first read. Here they are fetched together, or not at all."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress

from kbcheck.pages.vocabulary import DATA_ENDINGS
from kbcheck.repo.differences import SUBMODULE, SYMLINK, Difference
from kbcheck.repo.git_process import GitError, GitProcesses
from kbcheck.system.paths import is_markdown

_READ_ENDINGS = (*DATA_ENDINGS, ".gitattributes")
# What git itself runs to fetch one blob.
_FETCH = ("-c", "fetch.negotiationAlgorithm=noop", "-c", "gc.auto=0", "-c", "maintenance.auto=false", "fetch")
_FETCH_OPTIONS = (
    "--no-tags",
    "--no-write-fetch-head",
    "--recurse-submodules=no",
    "--filter=blob:none",
    "--stdin",
)


class PartialClone:
    def __init__(self, git: GitProcesses) -> None:
        self._git = git
        self._present: set[str] | None = None
        self._expected_files: list[Mapping[str, str]] = []
        self._expected_ids: set[str] = set()
        self._may_fetch = True

    def expect(self, files: Mapping[str, str], others: Iterable[str] = ()) -> None:
        """Notes the files that a check reads, and other ids, so that any fetch brings them along."""
        self._expected_files.append(files)
        self._expected_ids.update(others)

    def prepare_comparison(self, files: Mapping[str, str], changes: list[Difference]) -> None:
        """Gets the blobs that git needs to find the renames among these changes."""
        # git reads the files that came and went to pair them, and would fetch those by itself.
        changes = [change for change in changes if change.old_mode != SUBMODULE]
        self._expected_ids.update(
            change.old_id for change in changes if _is_read(change.path) or change.old_mode == SYMLINK
        )
        gone = [change.old_id for change in changes if change.status == "D"]
        if gone and (
            arrived := [change.new_id for change in changes if change.status == "A" and change.path in files]
        ):
            self.obtain([*gone, *arrived])

    def obtain(self, ids: Iterable[str]) -> set[str]:
        """Fetches the blobs that are missing, if it may, and returns the ids that must not be asked for."""
        missing = self._missing(ids)
        if not self._may_fetch:
            return missing
        if missing:
            expected = (
                blob for files in self._expected_files for path, blob in files.items() if _is_read(path)
            )
            self._fetch(missing | self._missing([*expected, *self._expected_ids]))
        return set()

    @contextmanager
    def without_fetching(self) -> Iterator[None]:
        before, self._may_fetch = self._may_fetch, False
        try:
            yield
        finally:
            self._may_fetch = before

    def _missing(self, ids: Iterable[str]) -> set[str]:
        if self._present is None:
            listing = ("cat-file", "--batch-all-objects", "--unordered", "--batch-check=%(objectname)")
            self._present = set(self._git.run_offline(*listing).split())
        # The id of a file that git does not hold is a word, or all zeros.
        return {blob for blob in ids if blob not in self._present and blob.isalnum() and blob.strip("0")}

    def _fetch(self, ids: set[str]) -> None:
        """Fetches the blobs at once. If this fails, git still tries for each, and says why it cannot."""
        promisors = (
            self._git.attempt("config", "--name-only", "--get-regexp", r"^remote\..*\.promisor$") or ""
        )
        remote = promisors.partition("\n")[0].removeprefix("remote.").removesuffix(".promisor")
        remote = remote or self._git.attempt("config", "extensions.partialClone") or "origin"
        with suppress(GitError):
            self._git.run(
                *_FETCH,
                *_FETCH_OPTIONS,
                "--",
                remote,
                stdin="".join(f"{blob}\n" for blob in sorted(ids)).encode(),
            )
        self._present, self._expected_files, self._expected_ids = None, [], set()


def _is_read(path: str) -> bool:
    return is_markdown(path) or path.endswith(_READ_ENDINGS)
