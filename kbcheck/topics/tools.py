"""The tools whose markers a tree holds, and which of them a topic is written for."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from kbcheck.system.paths import folders_up, joined
from kbcheck.topics.folders import Folders, is_passed_over
from kbcheck.topics.markers import MARKERS, Marker

ReadSettings = Callable[[str, str], dict[str, Any]]
"""Takes a tool's name and the path of one of its files."""

_MARKER_NAMES = frozenset(name for marker in MARKERS for name in marker.names)
_PUBLISHERS = ("quartz", "dendron", "logseq")


class Tool(NamedTuple):
    """Paths are those of the tree."""

    dialect: str
    reason: str
    name: str = ""
    folder: str = ""
    roots: tuple[str, ...] = ("",)
    """Innermost first."""
    vaults: Mapping[str, str] = {}
    ignored: tuple[str, ...] = ()
    """Regular expressions for the start of a path from its content root, or in Logseq from `folder`."""
    options: Mapping[str, str] = {}

    @property
    def top(self) -> str:
        """The folder that holds the marker and all the content."""
        return next(up for up in folders_up(self.folder) if all(root.startswith(up) for root in self.roots))

    def root_of(self, path: str) -> str | None:
        return next((root for root in self.roots if path.startswith(root)), None)

    def ignores(self, path: str) -> bool:
        root = self.root_of(path) if self.ignored else None
        if root is None:
            return False
        relative = path[len(self.folder if self.dialect == "logseq" else root) :]
        return any(expression.match(relative) for expression in _compiled(self.ignored))


@lru_cache(maxsize=64)
def _compiled(expressions: tuple[str, ...]) -> list[re.Pattern[str]]:
    return list(map(re.compile, expressions))


def find_tools(folders: Folders, read: ReadSettings, is_source: Callable[[str], bool]) -> list[Tool]:
    """Outer ones first, and those of one folder in the order of `MARKERS`."""
    tools: list[Tool] = []
    for folder in _folders_with_pages_of_their_own(folders, is_source):
        present = {name for name in _MARKER_NAMES if folders.has(folder + name)}
        for marker in MARKERS if present else ():
            found = (_tool(marker, folder, name, folders, read) for name in marker.names if name in present)
            tool = next(filter(None, found), None)
            if tool and not any(_publishes(other, tool) for other in tools):
                tools.append(tool)
    return tools


def _folders_with_pages_of_their_own(folders: Folders, is_source: Callable[[str], bool]) -> Iterator[str]:
    waiting = [""]
    for folder in waiting:
        yield folder
        waiting += [one for one in folders.children(folder) if not is_passed_over(one) and not is_source(one)]


def _publishes(outer: Tool, inner: Tool) -> bool:
    """Whether the inner tool is only an editor for the outer one's pages."""
    is_inside = outer.folder != inner.folder and outer.root_of(inner.folder) is not None
    return outer.dialect in _PUBLISHERS and inner.dialect in ("obsidian", "foam") and is_inside


def _tool(marker: Marker, folder: str, name: str, folders: Folders, read: ReadSettings) -> Tool | None:
    def has_any(names: tuple[str, ...]) -> bool:
        return any(folders.has(folder + one) for one in names)

    if has_any(marker.unless) or (marker.needs and not has_any(marker.needs)):
        return None
    files = [folder + one for one in marker.settings or (name,) if not one.endswith(("/", ".md"))]
    said = [read(marker.tool, file) for file in files if folders.has(file)]
    if marker.must_say and not any(one.get("is_tools") for one in said):
        return None

    def with_pages(written: list[str]) -> list[str]:
        places = (_folder_at(folder, one) for one in written)
        return [place for place in places if place is not None and folders.has_pages(place)]

    def all_said(key: str) -> list[str]:
        return [item for one in said for item in one.get(key, ())]

    more = [
        one for glob in marker.more_roots for one in folders.matching(folder, glob) if folders.has_pages(one)
    ]
    roots = with_pages(all_said("roots") or list(marker.roots)) + more or with_pages(all_said("spare_roots"))
    if not roots:
        return None
    if any(one.get("has_wikilinks") for one in said):
        return Tool("plain", f"{folder}{name} has a plugin for wikilinks", folder=folder, roots=(folder,))
    names = {key: value for one in said for key, value in one.get("names", {}).items()}
    return Tool(
        marker.dialect,
        folder + name,
        marker.tool,
        folder,
        tuple(sorted(set(roots), key=lambda root: (-root.count("/"), root))),
        {key: root for key, value in names.items() for root in with_pages([value])},
        tuple(dict.fromkeys(all_said("ignored"))),
        {key: value for one in said for key, value in one.get("options", {}).items()},
    )


def _folder_at(folder: str, written: str) -> str | None:
    place = None if written.startswith("/") else joined(folder, written.replace("\\", "/") + "/")
    return place and f"{place}/"


def tools_of(tools: list[Tool], root: str, wikis: tuple[str, ...]) -> list[Tool]:
    """Those that a topic's pages may be written for, likeliest first."""
    own = [tool for tool in tools if tool.top == root]
    in_wiki = [tool for tool in tools if wikis != ("",) and all(root + wiki == tool.top for wiki in wikis)]
    around = [tool for tool in tools if tool.top != root and tool.root_of(root) is not None]
    return in_wiki + own + sorted(around, key=lambda tool: -len(tool.top))
