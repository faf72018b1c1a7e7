"""Reading files as they are and as they were, and finding the pages that are most like a given one."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from contextlib import nullcontext, suppress
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from kbcheck.repo.past.likeness import Version
from kbcheck.repo.tree import Tree
from kbcheck.system.paths import is_markdown
from kbcheck.text.decoding import MAX_DOCUMENT_BYTES, UnreadableError, read_text

CLOSEST = 8
_RARE_WORDS = 40
_PAGES_OF_A_WORD = 100
_NEIGHBOURHOOD = 500


class File(NamedTuple):
    path: str
    id: str


class Versions:
    """Nothing is fetched for their sake. What a partial clone lacks is None, like any unreadable file."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._contents: dict[File, bytes | None] = {}
        self._pages: dict[File, Version | None] = {}

    def load(self, files: Iterable[File]) -> None:
        tree = self._tree
        wanted = [file for file in files if file not in self._contents]
        current = [file for file in wanted if tree.files.get(file.path) == file.id]
        earlier = [file for file in wanted if tree.files.get(file.path) != file.id]
        self._contents |= dict.fromkeys(wanted)
        with tree.git.without_fetching() if tree.git else nullcontext():
            found = list(zip(current, tree.contents([file.path for file in current]), strict=True))
            if tree.git:
                earlier = [file for file in earlier if file.id.isalnum()]
                found += zip(
                    earlier, tree.git.blobs([file.id for file in earlier], MAX_DOCUMENT_BYTES), strict=True
                )
        self._contents.update((file, data) for file, data in found if isinstance(data, bytes))

    def content(self, file: File) -> bytes | None:
        if file not in self._contents:
            self.load([file])
        return self._contents[file]

    def page(self, file: File) -> Version | None:
        if file not in self._pages:
            self._pages[file] = None
            if (data := self.content(file)) is not None:
                with suppress(UnreadableError):
                    self._pages[file] = Version(file.path, read_text(data))
        return self._pages[file]

    def pages(self, files: Iterable[File]) -> Iterator[Version]:
        return (page for file in files if (page := self.page(file)))

    def words(self, file: File) -> set[bytes]:
        """The file's words, roughly cut, for picking the pages that are worth a closer look."""
        return set((self.content(file) or b"").lower().split())


class Pool:
    """Pages by their words."""

    def __init__(self, versions: Versions, files: Iterable[File]) -> None:
        self.files = sorted(set(files))
        self._versions = versions

    @cached_property
    def is_readable(self) -> bool:
        self._versions.load(self.files)
        return all(self._versions.content(file) is not None for file in self.files)

    def closest(self, words: set[bytes], but: Container[str] = ()) -> list[File]:
        """The pages that have the most of the rarest of these words, leaving out some paths."""
        if len(self.files) <= CLOSEST:
            return [file for file in self.files if file.path not in but]
        index = self._index
        rarest = sorted((len(index[word]), word) for word in words if word in index)
        holders = (
            [file for file in index[word][:_PAGES_OF_A_WORD] if file.path not in but] for _, word in rarest
        )
        scores: defaultdict[File, float] = defaultdict(float)
        for files in islice(filter(None, holders), _RARE_WORDS):
            for file in files:
                scores[file] += len(files) ** -0.5
        return sorted(scores, key=scores.__getitem__, reverse=True)[:CLOSEST]

    @cached_property
    def _index(self) -> dict[bytes, list[File]]:
        self._versions.load(self.files)
        index: defaultdict[bytes, list[File]] = defaultdict(list)
        for file in self.files:
            for word in self._versions.words(file):
                index[word].append(file)
        return index


class Snapshot:
    """All the files of one state."""

    def __init__(self, versions: Versions, files: Mapping[str, str]) -> None:
        self.files = files
        self._versions = versions
        self._pools: dict[int, Pool] = {}

    def with_id(self, blob: str) -> list[str]:
        return self._by_id.get(blob, [])

    def namesakes(self, path: str) -> list[File]:
        """A few of the other files that have this file's name."""
        paths = self._by_last_segment.get(path.rpartition("/")[2], [])[: CLOSEST + 1]
        return [File(other, self.files[other]) for other in paths if other != path]

    def around(self, path: str) -> Pool:
        """All pages, or in a large tree the thousand that sort nearest to a path, as those of its folder do."""
        stretch = bisect_left(self._pages, path) // _NEIGHBOURHOOD
        first = max(
            0, min(stretch * _NEIGHBOURHOOD - _NEIGHBOURHOOD // 2, len(self._pages) - 2 * _NEIGHBOURHOOD)
        )
        if first not in self._pools:
            paths = self._pages[first : first + 2 * _NEIGHBOURHOOD]
            self._pools[first] = Pool(self._versions, (File(one, self.files[one]) for one in paths))
        return self._pools[first]

    @cached_property
    def _pages(self) -> list[str]:
        return sorted(filter(is_markdown, self.files))

    @cached_property
    def _by_id(self) -> dict[str, list[str]]:
        by_id: dict[str, list[str]] = {}
        for path, blob in self.files.items():
            by_id.setdefault(blob, []).append(path)
        return by_id

    @cached_property
    def _by_last_segment(self) -> dict[str, list[str]]:
        by_segment: dict[str, list[str]] = {}
        for path in sorted(self.files):
            by_segment.setdefault(path.rpartition("/")[2], []).append(path)
        return by_segment


def share_own_prose(
    versions: Versions, old: File, new: File, pools: Callable[[], list[Pool]], but: set[str]
) -> bool:
    """Whether two files have enough prose in common that no page of the pools has too, some paths aside."""
    before, after = versions.page(old), versions.page(new)
    if not (before and after and before.shares_own_prose(after, ())):
        return False
    words = versions.words(old) & versions.words(new)
    others = [file for pool in pools() for file in pool.closest(words, but)]
    return all(pool.is_readable for pool in pools()) and before.shares_own_prose(
        after, versions.pages(others)
    )
