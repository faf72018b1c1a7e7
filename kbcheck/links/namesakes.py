"""The files that share a name. There may be thousands, so no question about them looks at each."""

from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from typing import Any, TypeVar

from kbcheck.kb.targets import without_md
from kbcheck.system.paths import folder_of, joined
from kbcheck.text.chars import fold

Value = TypeVar("Value")


def path_key(path: str) -> str:
    return without_md(fold(path))


class Namesakes:
    def __init__(self, paths: Sequence[str]) -> None:
        self.paths = paths
        """Sorted."""
        self._memo: dict[Hashable, Any] = {}

    def __contains__(self, path: str) -> bool:
        return path in self._all

    def once(self, question: Hashable, compute: Callable[[], Value]) -> Value:
        """For work that does look at each file."""
        if question not in self._memo:
            self._memo[question] = compute()
        value: Value = self._memo[question]
        return value

    def at(self, base: str, path: str) -> str | None:
        """The file at a path from a folder, whatever its case, and with or without `.md`."""
        full = joined(base, path) if self.paths else None
        if full is None:
            return None
        for spelled in (full, f"{full}.md"):
            if spelled in self._all:
                return spelled
        wanted = path_key(full)
        # A static site links to the page that a note becomes.
        return self._by_key.get(wanted.removesuffix(".html")) or self._by_key.get(wanted)

    def ending_in(self, path: str) -> Sequence[str]:
        """Those outside hidden folders whose last segments are the path's."""
        return self._by_ending.get(path_key(path), ())

    def stem_ending_in(self, path: str) -> Sequence[str]:
        """As `ending_in`, for a path that leaves out an extension of any kind."""
        return self._by_stem_ending.get(path_key(path), ())

    @cached_property
    def _all(self) -> set[str]:
        return set(self.paths)

    @cached_property
    def _by_key(self) -> dict[str, str]:
        return {path_key(path): path for path in reversed(self.paths)}

    @cached_property
    def _by_ending(self) -> dict[str, list[str]]:
        return _endings({path: path_key(path) for path in self.paths if "/." not in f"/{folder_of(path)}"})

    @cached_property
    def _by_stem_ending(self) -> dict[str, list[str]]:
        return _endings({path: fold(path).rpartition(".")[0] for path in self.paths})


def _endings(keys: dict[str, str]) -> dict[str, list[str]]:
    paths: dict[str, list[str]] = {}
    for path, key in keys.items():
        while key:
            paths.setdefault(key, []).append(path)
            key = key.partition("/")[2]
    return paths
