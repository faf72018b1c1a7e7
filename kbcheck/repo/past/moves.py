"""Which of the files that arrived in one step each file that left has become, and whether that is proven."""

import os
from collections import Counter
from collections.abc import Callable, Hashable, Mapping
from functools import cached_property
from typing import NamedTuple, TypeVar

from kbcheck.repo.past.likeness import Name, page_name
from kbcheck.repo.past.versions import CLOSEST, File, Pool, Snapshot, Versions, share_own_prose
from kbcheck.repo.tree import blob_id
from kbcheck.system.paths import is_markdown

# Files with the same bytes are told apart by their names, and failing that by their folders too.
_WAYS_TO_NAME: tuple[Callable[[str], Hashable], ...] = (
    lambda path: page_name(path) if is_markdown(path) else path.rpartition("/")[2],
    lambda path: tuple(path.split("/")[-2:]),
    lambda path: tuple(path.split("/")[-3:]),
)
_Item = TypeVar("_Item")
_Key = TypeVar("_Key")


class Move(NamedTuple):
    path: str | None = None
    """The likeliest successor."""
    is_proven: bool = False
    rests_on_prose: bool = False
    is_unreadable: bool = False
    """A file that it would take to tell cannot be read."""


class Moves:
    def __init__(
        self,
        versions: Versions,
        removed: Mapping[str, str],
        added: Mapping[str, str],
        before: Callable[[], Snapshot],
        *,
        is_stored: bool,
    ) -> None:
        """Unless `is_stored`, the added files may have no ids yet, or other line ends than git would give them."""
        self._versions, self._before = versions, before
        self._removed, self._added, self._is_stored = removed, added, is_stored
        self._found: dict[str, Move] = {}
        self._closest: dict[str, list[File]] = {}

    def of(self, path: str) -> Move:
        if path not in self._found:
            if path in self._unchanged:
                self._found[path] = Move(self._unchanged[path], is_proven=True)
            else:
                judge = self._of_page if is_markdown(path) else self._of_attachment
                self._found[path] = judge(File(path, self._removed[path]))
        return self._found[path]

    def origin_of(self, path: str, matters: Callable[[File], bool]) -> str | None:
        """The page that an added page most likely was. Finding out is slow, so None if no candidate `matters`."""
        if path in self._unchanged_origins:
            return self._unchanged_origins[path]
        if path not in self._closest:
            self._closest[path] = self._departures.closest(
                self._versions.words(File(path, self._added[path]))
            )
        candidates = self._closest[path]
        if not any(map(matters, candidates)):
            return None
        origins = [file.path for file in candidates if self.of(file.path).path == path]
        return origins[0] if len(origins) == 1 else None

    def _of_page(self, old: File) -> Move:
        if not self._arrivals.files:
            return Move()
        versions = self._versions
        if not (page := versions.page(old)):
            return Move(is_unreadable=True)
        copies = self._copies.get(old.id, [])
        is_sole_copy = len(copies) == 1 == len(self._before().with_id(old.id))
        if is_sole_copy and self._keeps_name(old, copies[0]) and not self._has_rival(old, copies[0]):
            return Move(copies[0].path, is_proven=True)
        if not self._arrivals.is_readable:
            return Move(is_unreadable=True)
        closest = self._arrivals.closest(versions.words(old))
        candidates = list(
            dict.fromkeys([*copies[:CLOSEST], *self._by_name.get(page.name, [])[:CLOSEST], *closest])
        )
        named = [new for new in candidates if self._keeps_name(old, new)]
        by_name = named if len(named) == 1 and not self._has_rival(old, named[0]) else []
        by_prose = [new for new in candidates if new not in by_name and self._keeps_prose(old, new)]
        if len(proven := by_name + by_prose) == 1:
            return Move(proven[0].path, is_proven=True, rests_on_prose=bool(by_prose))
        alike = [new.path for new in versions.pages(candidates) if page.shares_prose(new)]
        likely = [new.path for new in named] or alike
        return Move(likely[0] if len(likely) == 1 else None)

    def _keeps_name(self, old: File, new: File) -> bool:
        before, after = self._versions.page(old), self._versions.page(new)
        if not (before and after):
            return False
        if after.answers_to(before.names):
            return before.is_half_alike(after) or before.shares_prose(after)
        return self._stored_ids.get(new) == old.id and after.mentions(before.name)

    def _has_rival(self, old: File, new: File) -> bool:
        """Whether another page had as good a claim to that name, as all have to a template's title."""
        before, after = self._versions.page(old), self._versions.page(new)
        assert before
        assert after
        others = self._before().namesakes(old.path)
        if not after.answers_to({before.name}):
            others += self._before().around(old.path).closest(self._versions.words(new), {old.path})
        return any(other.path not in self._unchanged and self._keeps_name(other, new) for other in others)

    def _keeps_prose(self, old: File, new: File) -> bool:
        def pools() -> list[Pool]:
            return [self._before().around(old.path), self._before().around(new.path), self._arrivals]

        return share_own_prose(self._versions, old, new, pools, {old.path, new.path})

    def _of_attachment(self, old: File) -> Move:
        """Finds where an attachment went, by bytes that no other file has, or its name and half of its lines."""
        copies = self._copies.get(old.id, [])
        if len(copies) == 1 == len(self._before().with_id(old.id)) and old.id != blob_id(b"", len(old.id)):
            return Move(copies[0].path, is_proven=True)
        namesakes = self._attachments.get(old.path.rpartition("/")[2], [])
        if len(namesakes) != 1:
            return Move()
        before, after = (
            Counter((self._versions.content(file) or b"").splitlines()) for file in (old, namesakes[0])
        )
        is_alike = 2 * sum(map(len, (before & after).elements())) > max(
            sum(map(len, lines.elements())) for lines in (before, after)
        )
        return Move(namesakes[0].path, is_proven=is_alike and not self._before().namesakes(old.path))

    @cached_property
    def _stored_ids(self) -> dict[File, str]:
        """The added files that have the bytes of a removed one, with its id."""
        gone = set(self._removed.values())
        found = {File(path, blob): blob for path, blob in self._added.items() if blob in gone}
        if gone and not self._is_stored:
            endings, width = set(map(_ending, self._removed)), max(map(len, gone))
            others = [
                File(*file)
                for file in self._added.items()
                if file[1] not in gone and _ending(file[0]) in endings
            ]
            self._versions.load(others)
            for file in others:
                if (data := self._versions.content(file)) is not None:
                    ids = blob_id(data, width), blob_id(data.replace(b"\r\n", b"\n"), width)
                    found.update((file, blob) for blob in ids if blob in gone)
        return found

    @cached_property
    def _unchanged(self) -> dict[str, str]:
        """Old path to new, where a file keeps its bytes and its name, and no other file had both."""
        pairs: dict[str, str] = {}
        waiting: dict[str, list[str]] = {}
        for file, blob in self._stored_ids.items():
            waiting.setdefault(blob, []).append(file.path)
        for blob, arrived in waiting.items():
            had = self._before().with_id(blob)
            for name_of in _WAYS_TO_NAME:
                olds, news = _sole(had, name_of), _sole(arrived, name_of)
                found = {
                    old: news[name] for name, old in olds.items() if name in news and old in self._removed
                }
                pairs |= found
                taken = set(found.values())
                had, arrived = (
                    [old for old in had if old not in found],
                    [new for new in arrived if new not in taken],
                )
                if not arrived:
                    break
        return pairs

    @cached_property
    def _unchanged_origins(self) -> dict[str, str]:
        return {new: old for old, new in self._unchanged.items()}

    @cached_property
    def _unpaired(self) -> list[File]:
        return [File(*file) for file in sorted(self._added.items()) if file[0] not in self._unchanged_origins]

    @cached_property
    def _copies(self) -> dict[str, list[File]]:
        return _grouped(
            [file for file in self._unpaired if file in self._stored_ids], self._stored_ids.__getitem__
        )

    @cached_property
    def _attachments(self) -> dict[str, list[File]]:
        return _grouped(self._unpaired, lambda file: file.path.rpartition("/")[2])

    @cached_property
    def _by_name(self) -> dict[Name, list[File]]:
        return _grouped(self._arrivals.files, lambda file: page_name(file.path))

    @cached_property
    def _arrivals(self) -> Pool:
        return Pool(self._versions, (file for file in self._unpaired if is_markdown(file.path)))

    @cached_property
    def _departures(self) -> Pool:
        files = (File(*file) for file in self._removed.items() if file[0] not in self._unchanged)
        return Pool(self._versions, (file for file in files if is_markdown(file.path)))


def _grouped(items: list[_Item], key: Callable[[_Item], _Key]) -> dict[_Key, list[_Item]]:
    groups: dict[_Key, list[_Item]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups


def _sole(paths: list[str], name_of: Callable[[str], Hashable]) -> dict[Hashable, str]:
    return {name: group[0] for name, group in _grouped(paths, name_of).items() if len(group) == 1}


def _ending(path: str) -> str:
    return os.path.splitext(path)[1].lower()
