"""What git knows beyond the tree under check: renames, earlier versions and ignored files. All on demand."""

import os
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING

from kbcheck.pages.names import name_key
from kbcheck.repo.differences import Difference, differences
from kbcheck.repo.git import Git, GitError
from kbcheck.repo.past.step import BASE, INDEX, NOW, Step
from kbcheck.repo.tree import EditedTree, Tree
from kbcheck.system.files import walk
from kbcheck.text.chars import fold
from kbcheck.text.decoding import MAX_DOCUMENT_BYTES

if TYPE_CHECKING:
    from kbcheck.repo.past.commits import Past
    from kbcheck.repo.past.timeline import Timeline

_EARLIER_VERSIONS = 30
_MOST_OUTER_FILES = 100_000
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


class History:
    def __init__(
        self,
        git: Git | None,
        commit: str | None,
        recent: Callable[[], list[Difference]],
        *,
        is_committed: bool = False,
        unstaged: Callable[[], list[Difference]] | None = None,
    ) -> None:
        """`recent` gives the changes that lead to the tree: from `commit`, or if `is_committed`, from a base.

        Where the tree is the disk, `unstaged` gives those from the index.
        """
        self._git = git
        self._commit = commit
        self._read_recent = recent
        self._is_committed = is_committed
        self._read_unstaged = unstaged
        self._timelines: dict[tuple[Tree, bool], Timeline] = {}
        self._outer_folders: dict[str, dict[str, list[str]] | None] = {}
        self.answers: dict[str, bool] = {}
        """What was asked about files that are not in the tree. A cached result holds only while these do."""

    def state(self) -> str:
        """A fingerprint of how much history is at hand, which can change while HEAD and the index do not."""
        if self._git is None:
            return ""
        packs = self._git.promisor_packs()
        loose = [self._git.run("count-objects")] if packs else []
        return " ".join([*self._git.shallow_commits(), "|", *self._git.merging(), "|", *packs, *loose])

    def clean_filters(self, paths: Iterable[str]) -> dict[str, str]:
        """The name of the filter through which git stores each path that has one."""
        return self._git.attribute("filter", list(paths)) if self._git else {}

    def timeline(self, tree: Tree, *, of_change: bool = False) -> "Timeline":
        """How the tree came to be: through its commits, or by the change under check as one step."""
        from kbcheck.repo.past.timeline import Timeline

        tree = tree.under if isinstance(tree, EditedTree) else tree
        if (tree, of_change) not in self._timelines:
            if of_change:
                timeline = Timeline(tree, [Step(NOW, BASE, self._recent, tree.files)])
            else:
                timeline = Timeline(tree, [*self._uncommitted_steps(tree), *self._past.steps], self._past.gap)
            self._timelines[tree, of_change] = timeline
        return self._timelines[tree, of_change]

    def earlier_versions(self, path: str) -> Iterator[bytes]:
        """The earlier contents of a page.

        Newest first. Any page that left as this one arrived may have been it, so check what you get.
        """
        if self._git is None:
            return
        for blob in islice(self._earlier_ids(path), _EARLIER_VERSIONS):
            with self._git.without_fetching():
                data = next(self._git.blobs([blob], MAX_DOCUMENT_BYTES))
            if isinstance(data, bytes):
                yield data

    def is_ignored(self, path: str) -> bool:
        return self.ask(f"path {path}")

    def is_ignored_by_name(self, path: str) -> bool:
        """Whether git ignores the path by a pattern that is more than wildcards."""
        return self.ask(f"pattern {path}")

    def has_ignored_file(self, ending: str) -> bool:
        """Whether a file whose path ends so lies on the disk where git does not look. Built sites do not count."""
        return self.ask(f"file {ending}")

    def has_ignored_files_in(self, folder: str) -> bool:
        return self.ask(f"folder {folder}")

    def can_see_into(self, folder: str) -> bool:
        """For the name on the disk of a submodule or a symlink: whether all that it holds can be listed."""
        return self.ask(f"visible {folder}")

    def has_file_in(self, folder: str, ending: str) -> bool:
        return self.ask(f"inside {folder}\0{ending}")

    def ask(self, question: str) -> bool:
        if question not in self.answers:
            kind, _, subject = question.partition(" ")
            if kind == "visible":
                answer = self._outer_folder(subject) is not None
            elif kind == "inside":
                folder, _, ending = subject.partition("\0")
                answer = _has_ending(self._outer_folder(folder) or {}, ending)
            elif self._git is None:
                answer = False
            elif kind == "path":
                answer = self._git.is_ignored(subject)
            elif kind == "pattern":
                answer = bool(self._git.ignoring_pattern(subject).strip(b"*/"))
            elif kind == "file":
                answer = _has_ending(self._ignored_by_name, subject)
            else:
                answer = any(path.startswith(subject) for path in self._ignored_files)
            self.answers[question] = answer
        return self.answers[question]

    @cached_property
    def days(self) -> tuple[str, str]:
        """The days on which the change was written and last amended. Only one that is not committed has today's."""
        if not (self._is_committed and self._git and self._commit):
            return (today := time.strftime("%Y-%m-%d")), today
        *_, written, committed = self._git.run("rev-list", "-1", "--format=%as %cs", self._commit).split()
        return written, max(written, committed)

    @cached_property
    def lost_names(self) -> dict[str, list[str]]:
        """The old paths of the files that the change itself deletes or moves, by their name keys."""
        lost: dict[str, list[str]] = {}
        for path in sorted({change.old_path for change in self._recent if change.status in "DR"}):
            lost.setdefault(name_key(path), []).append(path)
        return lost

    @cached_property
    def arrived(self) -> set[str]:
        """The paths that the change itself adds, or moves a file to."""
        return {change.path for change in self._recent if change.status in "AR"}

    @cached_property
    def edited(self) -> dict[str, str]:
        """The files that the change itself adds, edits or renames, each with its id before; empty for a new one."""
        kept = (change for change in self._recent if change.status != "D")
        return {change.path: "" if change.status == "A" else change.old_id for change in kept}

    def before_the_change(self, path: str) -> bytes:
        """The old bytes of a file that the change edits or renames; empty if git has none at hand."""
        if self._git is None or not (blob := self.edited.get(path)):
            return b""
        with self._git.without_fetching():
            data = next(self._git.blobs([blob], MAX_DOCUMENT_BYTES))
        return data if isinstance(data, bytes) else b""

    @cached_property
    def _recent(self) -> list[Difference]:
        return self._read_recent()

    @cached_property
    def _past(self) -> "Past":
        from kbcheck.repo.past.commits import read_past

        return read_past(self._git, self._commit, with_merging=not self._is_committed)

    def _uncommitted_steps(self, tree: Tree) -> list[Step]:
        if not (self._git and self._past.tips):
            return []
        head, *merging = self._past.tips
        steps = [Step(NOW, head, [] if self._is_committed else self._recent, tree.files)]
        if self._read_unstaged:
            # The index may hold a link, or a page between two names, that no commit has yet.
            staged = [Step(INDEX, tip, staged_since(self._git, tip)) for tip in self._past.tips]
            if merging or staged[0].paths():
                steps += [Step(NOW, INDEX, self._read_unstaged(), tree.files), *staged]
        elif all(change.new_id for change in self._recent):
            # Only the index can be compared with the other side of a merge without reading every file.
            steps += [Step(NOW, tip, staged_since(self._git, tip)) for tip in merging]
        return steps

    def _earlier_ids(self, path: str) -> Iterator[str]:
        paths, seen = {path}, set()
        for step in self._all_steps():
            for old_path, blob in [
                one for current in sorted(paths) for one in step.possible_origins(current)
            ]:
                paths.add(old_path)
                if blob not in seen:
                    seen.add(blob)
                    yield blob

    def _all_steps(self) -> Iterator[Step]:
        """The recent steps, then the commits, which are read only if the caller gets that far."""
        yield from self._recent_steps
        yield from self._past.steps

    @cached_property
    def _recent_steps(self) -> list[Step]:
        unstaged = [Step(NOW, INDEX, self._read_unstaged())] if self._read_unstaged else []
        return [*unstaged, Step(NOW, BASE, self._recent)]

    def _outer_folder(self, folder: str) -> dict[str, list[str]] | None:
        """Its files by name. An empty folder is what git leaves of a submodule that is not checked out."""
        if folder not in self._outer_folders:
            files = list(islice(walk(folder, ""), _MOST_OUTER_FILES))
            is_visible = os.path.isfile(folder) or (
                len(files) < _MOST_OUTER_FILES
                and (bool(files) or (os.path.islink(folder) and os.path.isdir(folder)))
            )
            self._outer_folders[folder] = _by_name(files) if is_visible else None
        return self._outer_folders[folder]

    @cached_property
    def _ignored_files(self) -> list[str]:
        assert self._git
        files = []
        # What the user's own settings hide from a run over the disk is there all the same.
        for entry in self._git.ignored_entries(by_user_too=self._read_unstaged is not None):
            if not entry.endswith("/"):
                files.append(entry)
            elif "/." not in f"/{entry}" and not f"/{entry}".endswith(_BUILT_FOLDERS):
                files += walk(self._git.root, entry)
        return files

    @cached_property
    def _ignored_by_name(self) -> dict[str, list[str]]:
        return _by_name(self._ignored_files)


def staged_since(git: Git, commit: str) -> list[Difference]:
    """From a commit to the index; nothing before the first commit."""
    try:
        return differences(git.start_index_diff(commit, renames=False).output())
    except GitError:
        return []


def _by_name(paths: list[str]) -> dict[str, list[str]]:
    by_name: dict[str, list[str]] = {}
    for path in paths:
        by_name.setdefault(name_key(path), []).append(path)
    return by_name


def _has_ending(by_name: Mapping[str, list[str]], ending: str) -> bool:
    return any(f"/{fold(path)}".endswith(f"/{fold(ending)}") for path in by_name.get(name_key(ending), ()))
