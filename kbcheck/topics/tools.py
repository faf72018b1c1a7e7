"""The tools whose markers a tree holds, and which of them a topic is written for."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from kbcheck.system.paths import folders_up, joined
from kbcheck.topics.folders import Folders, TreeFolders, is_passed_over
from kbcheck.topics.markers import MARKERS, Marker

ReadSettings = Callable[[str, str], dict[str, Any]]
"""Takes a tool's name and the path of one of its files."""

_GITIGNORE = ".gitignore"
_MARKER_NAMES = {_GITIGNORE, *(name for marker in MARKERS for name in marker.names)}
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
    unpublished: tuple[str, ...] = ()
    """Its folders of templates, backups and built pages, and its own manual."""
    surroundings: str | None = None
    """The folder of the notes that lie around a vault, which may be opened as a larger one."""

    @property
    def top(self) -> str:
        """The folder that holds the marker and all the content."""
        return _around(self.folder, self.roots)

    @property
    def is_marked(self) -> bool:
        """Whether its own marker shows where its content is."""
        return bool(self.name)

    def overlaps(self, folder: str) -> bool:
        return any(root.startswith(folder) or folder.startswith(root) for root in self.roots)

    def root_of(self, path: str) -> str | None:
        return next(filter(path.startswith, self.roots), None)

    def ignores(self, path: str) -> bool:
        root = self.root_of(path) if self.ignored else None
        if root is None:
            return False
        relative = path[len(self.folder if self.dialect == "logseq" else root) :]
        return any(expression.match(relative) for expression in _compiled(self.ignored))


@lru_cache(maxsize=1024)
def _around(folder: str, roots: tuple[str, ...]) -> str:
    return next(up for up in folders_up(folder) if all(root.startswith(up) for root in roots))


@lru_cache(maxsize=64)
def _compiled(expressions: tuple[str, ...]) -> list[re.Pattern[str]]:
    return list(map(re.compile, expressions))


def find_tools(folders: TreeFolders, read: ReadSettings, is_skipped: Callable[[str], bool]) -> list[Tool]:
    """Finds every tool that has a marker in the tree, outer ones first."""
    tools: list[Tool] = []
    waiting = [""]
    for folder in waiting:
        if found := tools_at(folder, folders, read):
            tools += [tool for tool in found if not any(_publishes(other, tool) for other in tools)]
        children = [one for one in folders.children(folder) if one not in folders.unmarked]
        waiting += [one for one in children if not is_passed_over(one) and not is_skipped(one)]
    return tools


def tools_at(folder: str, folders: Folders, read: ReadSettings) -> list[Tool]:
    """The tools that have a marker in this folder, in the order of `MARKERS`."""
    if not folders.has_any(folder, _MARKER_NAMES):
        return []
    present = {name for name in _MARKER_NAMES if folders.has(folder + name)}
    found = (
        next(
            filter(
                None, (_tool(marker, folder, name, folders, read) for name in marker.names if name in present)
            ),
            None,
        )
        for marker in MARKERS
    )
    tools = list(filter(None, found))
    return tools + _ignored_vaults(folder, folders, read) if _GITIGNORE in present else tools


def _ignored_vaults(folder: str, folders: Folders, read: ReadSettings) -> list[Tool]:
    """The Obsidian vaults whose settings the folder's `.gitignore` names."""
    roots = (_folder_at(folder, one or ".") for one in read("git", folder + _GITIGNORE)["roots"])
    return [
        Tool("obsidian", f"{folder}{_GITIGNORE} names .obsidian", folder=root, roots=(root,))
        for root in roots
        if root is not None and folders.has_pages(root)
    ]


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
    roots = with_pages(all_said("roots") or list(marker.roots)) + more + with_pages(all_said("more_roots"))
    manuals = with_pages(all_said("manuals"))
    if not roots:
        roots, manuals = manuals, []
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
        (*(folder + one for one in marker.unpublished), *with_pages(all_said("templates")), *manuals),
    )


def _folder_at(folder: str, written: str) -> str | None:
    place = None if written.startswith("/") else joined(folder, written.replace("\\", "/") + "/")
    return place and f"{place}/"


def tools_of(tools: list[Tool], root: str, wikis: tuple[str, ...]) -> list[Tool]:
    """Those that a topic's pages may be written for, likeliest first."""
    own = [tool for tool in tools if tool.top == root]
    in_wiki = [tool for tool in tools if wikis != ("",) and all(root + wiki == tool.top for wiki in wikis)]
    around = [tool for tool in tools if tool.top != root and tool.root_of(root) is not None]
    found = in_wiki + own + sorted(around, key=lambda tool: -len(tool.top))
    return sorted(found, key=lambda tool: tool.dialect == "obsidian" and not tool.is_marked)


def choose_tool(tools: list[Tool], root: str, wikis: tuple[str, ...], setting: str) -> Tool:
    found = tools_of(tools, root, wikis)
    if setting:
        # Quartz publishes a vault, which is its content folder.
        published = (tool.roots for tool in found if (tool.dialect, setting) == ("quartz", "obsidian"))
        bare = Tool(setting, "", folder=root, roots=next(published, (root,)))
        tool = next((tool for tool in found if tool.dialect == setting), bare)
        return tool._replace(reason="the setting `dialect`")
    if not found:
        return Tool("plain", "no tool's marker", folder=root)
    if found[0].name != "obsidian":
        return found[0]
    vaults = [tool for tool in found if tool.name == "obsidian"]
    site = next((tool for tool in found if tool.dialect == "site"), None)
    publisher = {"publisher": site.name} if site else {}
    # A vault inside another is part of that one too, so its links may lead anywhere in it.
    return found[0]._replace(roots=vaults[-1].roots, options={**found[0].options, **publisher})
