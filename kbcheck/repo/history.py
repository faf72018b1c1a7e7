"""What git knows beyond the tree under check: renames, earlier versions and ignored files. All on demand."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from kbcheck.pages.names import name_key
from kbcheck.repo.git import Difference, Git
from kbcheck.repo.tree import blob_id
from kbcheck.system.files import walk
from kbcheck.system.paths import is_markdown
from kbcheck.text.chars import fold
from kbcheck.text.decoding import MAX_DOCUMENT_BYTES

_EARLIER_VERSIONS = 30
_BUILT_FOLDERS = (
    "/node_modules/",
    "/site/",
    "/_site/",
    "/public/",
    "/build/",
    "/dist/",
    "/target/",
    "/venv/",
)


class Departure(NamedTuple):
    """A deletion or a rename."""

    age: int
    """Greater for an earlier commit."""
    change: Difference


class History:
    def __init__(self, git: Git | None, commit: str | None, recent: Callable[[], list[Difference]]) -> None:
        """`recent` gives the changes that lead from `commit`, or from a change's base, to the tree."""
        self._git = git
        self._commit = commit
        self._read_recent = recent
        self.answers: dict[str, bool] = {}
        """What was asked about ignored files. A cached result holds only while these do."""

    def state(self) -> str:
        """Changes when history can prove more or less, though HEAD and the index are as they were."""
        if self._git is None:
            return ""
        packs = self._git.promisor_packs()
        loose = [self._git.run("count-objects")] if packs else []
        return " ".join([*self._git.shallow_commits(), "|", *self._git.merging(), "|", *packs, *loose])

    def clean_filters(self, paths: Iterable[str]) -> dict[str, str]:
        """The name of the filter through which git stores each path that has one."""
        return self._git.attribute("filter", list(paths)) if self._git else {}

    def earlier_versions(self, path: str) -> Iterator[bytes]:
        """Newest first, through renames."""
        if self._git is None:
            return
        seen: set[str] = set()
        for by_path in self._edits():
            waiting = [path]
            for current in waiting:
                for change in by_path.get(current, ()):
                    if change.old_path not in waiting:
                        waiting.append(change.old_path)
                    if (
                        change.old_id not in seen
                        and change.old_id.strip("0")
                        and len(seen) < _EARLIER_VERSIONS
                    ):
                        seen.add(change.old_id)
                        if isinstance(
                            data := next(self._git.blobs([change.old_id], MAX_DOCUMENT_BYTES)), bytes
                        ):
                            yield data
            path = waiting[-1]

    def is_ignored(self, path: str) -> bool:
        return self.ask(f"path {path}")

    def is_ignored_by_name(self, path: str) -> bool:
        """By a pattern that is more than wildcards."""
        return self.ask(f"pattern {path}")

    def has_ignored_file(self, ending: str) -> bool:
        """Whether a file whose path ends so lies on the disk where git does not look. Built sites do not count."""
        return self.ask(f"file {ending}")

    def has_ignored_files_in(self, folder: str) -> bool:
        return self.ask(f"folder {folder}")

    def ask(self, question: str) -> bool:
        if question not in self.answers:
            kind, _, subject = question.partition(" ")
            if self._git is None:
                answer = False
            elif kind == "path":
                answer = self._git.is_ignored(subject)
            elif kind == "pattern":
                answer = bool(self._git.ignoring_pattern(subject).strip(b"*/"))
            elif kind == "file":
                candidates = self._ignored_by_name.get(name_key(subject), ())
                answer = any(f"/{fold(path)}".endswith(f"/{fold(subject)}") for path in candidates)
            else:
                answer = any(path.startswith(subject) for path in self._ignored_files)
            self.answers[question] = answer
        return self.answers[question]

    def _edits(self) -> Iterator[Mapping[str, list[Difference]]]:
        yield self._recent_edits
        yield self._past_edits

    @cached_property
    def _recent(self) -> list[Difference]:
        return self._read_recent()

    @cached_property
    def _recent_edits(self) -> dict[str, list[Difference]]:
        return _by_path(self._recent)

    @cached_property
    def recent_departures(self) -> list[Departure]:
        """Those of the change itself."""
        return _departures([self._recent])

    @cached_property
    def lost_names(self) -> set[str]:
        """The name keys of the files that the change itself deletes or moves."""
        return {name_key(change.old_path) for change in self._recent if change.status in "DR"}

    @cached_property
    def _past(self) -> list[list[Difference]]:
        return self._git.past_changes(self._commit) if self._git and self._commit else []

    @cached_property
    def _past_edits(self) -> dict[str, list[Difference]]:
        return _by_path([change for commit in self._past for change in commit if change.status != "D"])

    @cached_property
    def past_departures(self) -> list[Departure]:
        """The same through recent history, which takes longer to learn. The latest come first."""
        return _departures([self._recent, *self._past])

    def is_rename(self, change: Difference, *, beyond_doubt: bool) -> bool:
        """git pairs any two files that are half alike, as short pages are by their frontmatter alone."""
        if change.status != "R" or self._git is None:
            return False
        if change.new_id in ("", change.old_id) or not is_markdown(change.path):
            return True
        before, after = self._git.blobs([change.old_id, change.new_id], MAX_DOCUMENT_BYTES)
        if not (isinstance(before, bytes) and isinstance(after, bytes)):
            return False

        from kbcheck.repo.likeness import Version

        old, new = Version(change.old_path, before), Version(change.path, after)
        return old.became(new) or (not beyond_doubt and old.shares_prose(new))

    @cached_property
    def _ignored_files(self) -> list[str]:
        assert self._git
        files = []
        for entry in self._git.ignored_entries():
            if not entry.endswith("/"):
                files.append(entry)
            elif "/." not in f"/{entry}" and not f"/{entry}".endswith(_BUILT_FOLDERS):
                files += walk(self._git.root, entry)
        return files

    @cached_property
    def _ignored_by_name(self) -> dict[str, list[str]]:
        by_name: dict[str, list[str]] = {}
        for path in self._ignored_files:
            by_name.setdefault(name_key(path), []).append(path)
        return by_name


def _departures(commits: list[list[Difference]]) -> list[Departure]:
    departures = []
    for age, commit in enumerate(commits):
        changes = [change for change in commit if change.status in "DR"]
        # A page that was renamed in the index, and again on the disk, is listed twice.
        reached = {change.path for change in changes if change.status == "R"}
        copies = Counter(change.old_id for change in changes if change.old_path not in reached)
        for change in changes:
            if _is_chance_pair(change, copies[change.old_id]):
                change = change._replace(status="D", path=change.old_path)
            departures.append(Departure(age, change))
    return departures


def _is_chance_pair(change: Difference, copies: int) -> bool:
    """git pairs empty files, and several with the same bytes, in any order. Only a kept name tells."""
    if change.new_id != change.old_id or (copies <= 1 and change.old_id != blob_id(b"", len(change.old_id))):
        return False

    from kbcheck.repo.likeness import page_name

    return page_name(change.old_path) != page_name(change.path)


def _by_path(changes: list[Difference]) -> dict[str, list[Difference]]:
    by_path: dict[str, list[Difference]] = {}
    for change in changes:
        by_path.setdefault(change.path, []).append(change)
    return by_path
