"""The pages that a site's menus lead to."""

from collections.abc import Iterator
from typing import NamedTuple

from kbcheck.system.paths import folder_of, joined, without_page_ending
from kbcheck.text.patterns import pattern
from kbcheck.topics.folders import Folders
from kbcheck.topics.markers import MARKERS
from kbcheck.topics.tools import ReadSettings
from kbcheck.topics.topic import Topic

_NUMBER_PREFIX = pattern(r"(?<![^/])\d+[-_. ]+(?=[^/])")
_INDEX_OR_ENDING = pattern(r"(?:(?<![^/])(?:index|readme))?(?:\.html)?\Z")


class Navigation(NamedTuple):
    pages: frozenset[str] = frozenset()
    folders: tuple[str, ...] = ()
    """The tool lists every page under these by itself, or by a script that is not run here."""

    def lists(self, path: str) -> bool:
        return path in self.pages or path.startswith(self.folders)


def navigation_files(topic: Topic, folders: Folders) -> list[str]:
    globs = next((marker.navigation for marker in MARKERS if marker.tool == topic.tool), ())
    return [file for glob in globs for file in folders.matching(topic.tool_folder, glob)]


def read_navigation(topic: Topic, folders: Folders, read: ReadSettings) -> Navigation:
    """Reads which pages a site's menus list. An mdBook's `SUMMARY.md` is left out, being a page with links."""
    if topic.dialect == "dendron":
        # A note's dotted name is its place in the tree that Dendron shows.
        return Navigation(folders=topic.content_roots)
    if topic.dialect != "site" or topic.tool == "mdbook":
        return Navigation()
    said = [read(topic.tool, file) for file in navigation_files(topic, folders)]
    entries = {entry for one in said for entry in one.get("entries", ()) if "://" not in entry}
    listed = [folder for one in said for folder in one.get("folders", ())]
    if not (entries or listed) or any("problem" in one for one in said):
        return Navigation(folders=topic.content_roots)
    pages: set[str] = set()
    whole: list[str] = []
    for root in topic.content_roots:
        # Docusaurus has sidebars for its current docs only; blogs, versions and translations have their own.
        if topic.tool == "docusaurus" and not root.endswith("docs/"):
            whole.append(root)
            continue
        whole += [f"{joined(root, f'{folder}/') or ''}/".lstrip("/") for folder in listed]
        by_route: dict[str, list[str]] = {}
        for page in folders.pages_under(root):
            for route in _routes(topic.tool, page[len(root) :]):
                by_route.setdefault(route, []).append(page)
        for entry in entries:
            if found := by_route.get(_route(entry.partition("#")[0])):
                pages.update(found)
            elif topic.tool == "docusaurus" and "/" in entry.strip("/"):
                # The last part of an id may come from the frontmatter of any page in that folder.
                whole.append(root + folder_of(entry.strip("/")))
    return Navigation(frozenset(pages), tuple(sorted(set(whole))))


def _route(path: str) -> str:
    bare = _NUMBER_PREFIX.sub("", without_page_ending(path).lower().removeprefix("./"))
    return _INDEX_OR_ENDING.sub("", bare).strip("/").replace("-", "").replace("_", "")


def _routes(tool: str, relative: str) -> Iterator[str]:
    """The addresses by which a menu may name the page."""
    # VitePress puts a `base` before its links, so there any ending of the path may be what was written.
    route = _route(relative)
    yield route
    while tool == "vitepress" and route:
        yield (route := route.partition("/")[2])
