"""Every tool that may publish a page has a say, whichever dialect the page's links are read in."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cached_property, partial
from typing import Any

from kbcheck.errors import KbcheckError
from kbcheck.pages.visibility_flags import json_frontmatter
from kbcheck.search.packs.publishers import editors, generators
from kbcheck.search.packs.publishers.hugo import hugo
from kbcheck.search.packs.publishers.site import Holdback, Keys, Site, SitePage, keys_from
from kbcheck.search.page_text import PageText
from kbcheck.text.decoding import UnreadableError
from kbcheck.topics.catalog import Catalog
from kbcheck.topics.folders import TreeFolders, is_passed_over
from kbcheck.topics.tool_settings import read_tool_settings
from kbcheck.topics.tools import Tool, tools_at

_HOLDBACKS: dict[str, Callable[[Site], Iterable[Holdback]]] = {
    "jekyll": generators.jekyll,
    "mkdocs": generators.mkdocs,
    "docusaurus": generators.docusaurus,
    "vitepress": generators.vitepress,
    "mdbook": generators.mdbook,
    "quartz": generators.quartz,
    "hugo": hugo,
    "logseq": editors.logseq,
    "dendron": editors.dendron,
    "obsidian": editors.obsidian,
}


class Publishers:
    def __init__(self, catalog: Catalog) -> None:
        self._tree, self._folders = catalog.tree, TreeFolders(catalog.tree)
        self._topics = catalog.topics
        self._keys: dict[str, Keys] = {}
        self._holdbacks: dict[tuple[str, str], list[Holdback]] = {}
        self._problems: dict[str, str] = {}
        """By a tool's folder, why its settings cannot be read."""

    def objection(self, path: str) -> str:
        """Why a tool would not publish the page, as a clause. Raises `KbcheckError` if its settings do not tell."""
        tools = [(tool, root) for tool in self._tools if (root := tool.root_of(path)) is not None]
        for folder, problem in self._problems.items():
            if path.startswith(folder) or any(tool.folder == folder for tool, _ in tools):
                raise KbcheckError(problem)
        for tool, root in tools:
            if tool.ignores(path) or path.startswith(tool.unpublished):
                return f"the settings of {tool.name or tool.dialect} leave it out"
            try:
                for reason, applies in self._holdbacks_of(tool):
                    if applies(SitePage(path, root, self._keys_of(path))):
                        return reason
            except (AttributeError, TypeError, KeyError, ValueError, re.error):
                raise KbcheckError(
                    f"{tool.reason}: a setting that bears on {path} has the wrong type of value, or a bad pattern"
                ) from None
        return ""

    def above_jekyll(self, path: str) -> str:
        """The folder of the Jekyll site that holds the page; the whole path if none does."""
        return next(self._roots("jekyll", path), path)

    def is_leaf_bundle(self, path: str) -> bool:
        """In Hugo a folder's `index.md` is an ordinary page, and `_index.md` its index."""
        folder, _, name = path.rpartition("/")
        return name.startswith("index.") and any(root != f"{folder}/" for root in self._roots("hugo", path))

    def _roots(self, name: str, path: str) -> Iterator[str]:
        roots = (tool.root_of(path) for tool in self._tools if tool.name == name)
        return (root for root in roots if root is not None)

    @cached_property
    def _tools(self) -> list[Tool]:
        # The setting `dialect` may be the only sign of a vault.
        vaults = (topic for topic in self._topics if topic.config.dialect == "obsidian")
        tools = [
            Tool("obsidian", "the setting `dialect`", folder=one.root, roots=(one.root,)) for one in vaults
        ]
        for folder in sorted(self._folders.all | {""}):
            if not is_passed_over(folder):
                tools += tools_at(folder, self._folders, partial(self._said, folder))
        return [tool for tool in tools if (tool.name or tool.dialect) in _HOLDBACKS]

    def _said(self, folder: str, tool: str, path: str) -> dict[str, Any]:
        said = read_tool_settings(tool, path, self._tree.read_or_empty(path))
        # Such settings say where the content is too, so no page under them is known to be outside it.
        if "problem" in said and tool in _HOLDBACKS and tool != "obsidian":
            self._problems.setdefault(folder, said["problem"].rpartition("; ")[0])
        # A plugin for wikilinks changes how links are read, and not what is published.
        return {**said, "has_wikilinks": False}

    def _holdbacks_of(self, tool: Tool) -> list[Holdback]:
        key = tool.name or tool.dialect, tool.folder
        if key not in self._holdbacks:
            self._read([path for root in tool.roots for path in self._folders.pages_under(root)])
            others = (one for one in self._tools if one.dialect != tool.dialect)
            is_alone = not any(other.overlaps(root) for other in others for root in tool.roots)
            site = Site(tool, self._tree, self._folders, self._keys_of, is_alone)
            self._holdbacks[key] = list(_HOLDBACKS[key[0]](site))
        return self._holdbacks[key]

    def _keys_of(self, path: str) -> Keys:
        return self._keys.get(path, {})

    def _read(self, paths: list[str]) -> None:
        unread = [path for path in paths if path not in self._keys]
        for path, data in zip(unread, self._tree.contents(unread), strict=True):
            self._keys[path] = _page_keys(path, data)


def _page_keys(path: str, data: bytes | UnreadableError) -> Keys:
    """A page that cannot be read may have held back those below it, so it counts as a draft."""
    with suppress(UnreadableError, ValueError):
        if isinstance(data, bytes) and not (page := PageText(path, data)).has_broken_frontmatter:
            in_json, _ = json_frontmatter(page.text, page.body_start)
            return keys_from({**page.properties, **in_json, **page.values})
    return {"draft": True, "published": False}
