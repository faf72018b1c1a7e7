"""The files that share a name. There may be thousands, so no question about them looks at each."""

from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from typing import Any, TypeVar
from unicodedata import normalize

from kbcheck.kb.targets import without_md
from kbcheck.pages.names import hyphenated, with_plain_spaces
from kbcheck.system.paths import folder_of, joined, without_page_ending
from kbcheck.text.chars import fold
from kbcheck.topics.folders import is_hidden

Value = TypeVar("Value")


class Namesakes:
    def __init__(self, paths: Sequence[str], *, space_is_hyphen: bool = False) -> None:
        self.paths = paths
        """Sorted."""
        self._space_is_hyphen = space_is_hyphen
        self._memo: dict[Hashable, Any] = {}

    def __contains__(self, path: str) -> bool:
        return path in self._all

    @cached_property
    def by_slug(self) -> "Namesakes":
        """The same files, for a tool to which a space is a hyphen."""
        return Namesakes(self.paths, space_is_hyphen=True)

    def once(self, question: Hashable, compute: Callable[[], Value]) -> Value:
        """For work that does look at each file."""
        if question not in self._memo:
            self._memo[question] = compute()
        value: Value = self._memo[question]
        return value

    def spelling(self, path: str) -> str:
        """Equal for two paths that even a strict reader takes for one."""
        return normalize("NFC", hyphenated(path) if self._space_is_hyphen else path)

    def at(self, base: str, path: str) -> str | None:
        """The file at a path from a folder, whatever its case, and with or without a page's ending."""
        full = joined(base, path) if self.paths else None
        if full is None:
            return None
        for spelled in (full, f"{full}.md"):
            if spelled in self._all:
                return spelled
        wanted = self._key(full)
        # A static site links to the page that a note becomes.
        return self._by_key.get(wanted) or self._by_key.get(wanted.removesuffix(".html"))

    def ending_in(self, path: str) -> Sequence[str]:
        """Those outside hidden folders whose last segments are the path's."""
        return self._by_ending.get(self._key(path), ())

    def stem_ending_in(self, path: str) -> Sequence[str]:
        """As `ending_in`, for a path that leaves out an extension of any kind."""
        return self._by_stem_ending.get(self._key(without_md(path)), ())

    def _key(self, path: str) -> str:
        return fold(hyphenated(path) if self._space_is_hyphen else with_plain_spaces(path))

    def _keys(self, file: str) -> set[str]:
        return {self._key(file), self._key(without_page_ending(file))}

    @cached_property
    def _all(self) -> set[str]:
        return set(self.paths)

    @cached_property
    def _by_key(self) -> dict[str, str]:
        return {key: path for path in reversed(self.paths) for key in self._keys(path)}

    @cached_property
    def _by_ending(self) -> dict[str, list[str]]:
        shown = (path for path in self.paths if not is_hidden(folder_of(path)))
        return _endings([(key, path) for path in shown for key in self._keys(path)])

    @cached_property
    def _by_stem_ending(self) -> dict[str, list[str]]:
        return _endings([(self._key(path.rpartition(".")[0]), path) for path in self.paths])


def _endings(keyed: list[tuple[str, str]]) -> dict[str, list[str]]:
    paths: dict[str, list[str]] = {}
    for key, path in keyed:
        while key:
            paths.setdefault(key, []).append(path)
            key = key.partition("/")[2]
    return paths
