"""The folders of one topic that have a meaning of their own: articles, sources and parallel trees."""

from collections.abc import Callable, Mapping
from itertools import islice
from typing import NamedTuple

from kbcheck.pages import vocabulary
from kbcheck.pages.folder_names import are_language_folders, kind_of, language_of
from kbcheck.pages.roles import UNCHECKED, plain_role
from kbcheck.system.paths import is_markdown, parent_of, without_page_ending
from kbcheck.text.chars import fold
from kbcheck.topics.folders import TreeFolders, is_passed_over, name_of
from kbcheck.topics.layouts import INDEX_NAMES, Layouts
from kbcheck.topics.makers import Maker
from kbcheck.topics.tools import Tool

ReadLinked = Callable[[str, list[str]], list[tuple[str, bool]]]
"""Takes an index and some pages. Gives those that it links to, and for each whether by its name alone."""

_MIRRORED_PAGES = 10
_CONVERTER_FOLDERS = ("auto", "ocr", "vlm")


class Space(NamedTuple):
    """A tree of pages with names of its own."""

    name: str
    """The folder from the topic's root; of several in one language, the first."""
    language: str = ""
    """Set if no link by name reaches it from another language."""


class Parts(NamedTuple):
    """Paths are those of the tree, but for `wikis`."""

    wikis: tuple[str, ...] = ("",)
    sources: tuple[str, ...] = ()
    samples: tuple[str, ...] = ()
    skills: tuple[str, ...] = ()
    beside: tuple[str, ...] = ()
    """The folders and pages outside `wikis` that belong to the wiki."""
    spaces: Mapping[str, Space] = {}
    maker: Maker = Maker()


class PartFinder:
    def __init__(self, folders: TreeFolders, layouts: Layouts, roots: set[str], linked: ReadLinked) -> None:
        self._folders = folders
        self._layouts = layouts
        self._roots = roots
        self._linked = linked

    def wikis(self, root: str) -> tuple[str, ...]:
        wikis = self._layouts.wiki_folders(root)
        if len(wikis) == 1:
            wikis = self._languages_in(wikis[0]) + wikis
        return tuple(wiki[len(root) :] for wiki in wikis) or ("",)

    def parts(self, root: str, layout: str, wikis: tuple[str, ...], tool: Tool, maker: Maker) -> Parts:
        if layout == "kb":
            return Parts(sources=(f"{root}raw/",))
        sources = self._sources_beside(root, wikis) if layout == "wiki" else []
        sources += [root + one for one in maker.sources]
        samples: list[str] = []
        skills: list[str] = []
        spaces = {root + wiki: Space(wiki, language_of(name_of(wiki))) for wiki in wikis if len(wikis) > 1}
        if tool.dialect in ("site", "quartz") and len(tool.roots) > 1:
            spaces |= {one: Space(one[len(root) :]) for one in tool.roots if one.startswith(root)}
        own = tuple(root + wiki for wiki in wikis if wiki)
        waiting = [root]
        for folder in waiting:
            name = name_of(folder)
            if folder in self._folders.unmarked and not kind_of(name) and name not in _CONVERTER_FOLDERS:
                continue
            is_published = tool.dialect == "site" and tool.root_of(folder) is not None
            if folder in sources or (not is_published and self._holds_sources(folder, name, root, layout)):
                sources.append(folder)
            elif not (is_published or folder.startswith(own)) and self._layouts.is_samples(folder):
                samples.append(folder)
            elif not is_published and self._is_skill(folder, root, own):
                skills.append(folder)
            elif children := self._folders.children(folder):
                waiting += [
                    one for one in children if one not in self._roots and not is_passed_over(one[len(root) :])
                ]
                spaces = self._spaces_in(folder, root, tool, spaces) | spaces
        if layout == "wiki":
            sources += self._shared_sources(root)
        parts = Parts(
            wikis, tuple(sorted(set(sources))), tuple(samples), tuple(skills), spaces=spaces, maker=maker
        )
        return parts._replace(beside=self._beside(root, parts, tool)) if own else parts

    def _holds_sources(self, folder: str, name: str, root: str, layout: str) -> bool:
        if kind_of(name) != vocabulary.SOURCES:
            return folder != root and self._is_converted(folder, name)
        if layout == "wiki":
            above = folder[len(root) :].split("/")[:-2]
            return folder != root and len(above) < 3 and vocabulary.CONCEPTS not in map(kind_of, above)
        # Deep among notes, `Raw` may be a kind of food or photo.
        return name not in ("Raw", "RAW", "Originals") or parent_of(folder) == root

    def _is_skill(self, folder: str, root: str, wikis: tuple[str, ...]) -> bool:
        """A whole knowledge base may be offered as a skill too."""
        return folder != root and folder not in wikis and self._folders.has(f"{folder}SKILL.md")

    def _is_converted(self, folder: str, name: str) -> bool:
        """Whether it is what Marker or MinerU leave of one PDF."""
        has = self._folders.has
        if has(f"{folder}{name}.md"):
            return has(f"{folder}{name}_meta.json") or bool(self._folders.first_starting(f"{folder}_page_"))
        if has(f"{folder}full.md"):
            return has(f"{folder}images/") or has(f"{folder}layout.json")
        return name in _CONVERTER_FOLDERS and has(f"{folder}{name_of(parent_of(folder))}.md")

    def _sources_beside(self, root: str, wikis: tuple[str, ...]) -> list[str]:
        """Those whose name alone would not show it."""
        of_kind = self._layouts.children_of_kind
        found = of_kind(root, vocabulary.ARCHIVE)
        if wikis == ("",):
            return found
        has_raw = any(of_kind(root + place, vocabulary.SOURCES) for place in ("", *wikis))
        summaries = (vocabulary.SOURCES_OR_SUMMARIES, vocabulary.SUMMARIES)
        if not has_raw or any(of_kind(root + wiki, *summaries) for wiki in wikis):
            found += of_kind(root, vocabulary.SOURCES_OR_SUMMARIES)
        return found if has_raw else found + of_kind(root, vocabulary.MATERIAL)

    def _shared_sources(self, root: str) -> list[str]:
        return self._layouts.children_of_kind(parent_of(root), vocabulary.SOURCES) if root else []

    def _languages_in(self, folder: str) -> list[str]:
        found = [child for child in self._folders.children(folder) if language_of(child[len(folder) : -1])]
        found = list(filter(self._folders.has_pages, found))
        return found if are_language_folders([language_of(name_of(child)) for child in found]) else []

    def _spaces_in(self, folder: str, root: str, tool: Tool, known: dict[str, Space]) -> dict[str, Space]:
        children = self._folders.children(folder)
        named = [child for child in children if language_of(child[len(folder) : -1])]
        languages = named and (self._languages_in(folder) or list(filter(self._translates_its_parent, named)))
        if not languages:
            return {}
        # Where a tool reads all of them as one, a link does reach from one language into another.
        is_one_vault = tool.is_marked and tool.root_of(folder) is not None
        firsts = {language_of(name_of(one)): space.name for one, space in known.items()}
        spaces = {}
        for child in languages:
            language = language_of(name_of(child))
            name = child[len(root) :] if tool.dialect == "site" else firsts.get(language, child[len(root) :])
            spaces[child] = Space(name, "" if is_one_vault else language)
        others = [one for one in children if one not in spaces and not is_passed_over(name_of(one))]
        if len(languages) > 2 * len(others) and not is_one_vault:
            spaces |= {one: Space(one[len(root) :]) for one in others if self._folders.has_pages(one)}
        return spaces

    def _translates_its_parent(self, folder: str) -> bool:
        pages = [page[len(folder) :] for page in islice(self._folders.pages_under(folder), _MIRRORED_PAGES)]
        mirrored = [page for page in pages if self._folders.has(parent_of(folder) + page)]
        return 2 * len(mirrored) > len(pages) and any(
            page not in ("README.md", "index.md") for page in mirrored
        )

    def _beside(self, root: str, parts: Parts, tool: Tool) -> tuple[str, ...]:
        """A folder belongs to the wiki by its name, or if an index links to half of it; else only the linked pages."""
        kinds = (vocabulary.CONCEPTS, vocabulary.SUMMARIES, vocabulary.SOURCES_OR_SUMMARIES)
        found = self._layouts.children_of_kind(root, *kinds)
        found += [one for one in tool.roots if len(one) > len(root) and tool.dialect != "plain"]
        places = [root, *(root + wiki for wiki in parts.wikis)]
        indexes = [
            place + name for place in places for name in INDEX_NAMES if self._folders.has(place + name)
        ]
        found += [index for index in indexes if parent_of(index) == root]
        skipped = (*found, *places[1:], *parts.sources, *parts.samples)

        def is_checkable(page: str) -> bool:
            return plain_role(page[len(root) :], "", is_notes=False).name != UNCHECKED

        groups = {
            file: [file]
            for file in self._folders.files_in(root)
            if is_markdown(file) and file not in skipped and is_checkable(file)
        }
        for child in self._folders.children(root) if indexes else ():
            if child not in skipped and child not in self._roots and not is_passed_over(child[len(root) :]):
                groups[child] = list(self._folders.pages_under(child))
        pages = [page for group in groups.values() for page in group]
        links = {link for index in indexes if pages for link in self._linked(index, pages)}
        taken = self._stems_under(places[1:]) if any(is_bare for _, is_bare in links) else set()
        linked = {page for page, is_bare in links if not (is_bare and _stem(page) in taken)}
        for top, group in groups.items():
            if listed := [page for page in group if page in linked]:
                found += [top] if 2 * len(listed) >= sum(map(is_checkable, group)) else listed
        return tuple(sorted(set(found)))

    def _stems_under(self, wikis: list[str]) -> set[str]:
        return {_stem(page) for wiki in wikis for page in self._folders.pages_under(wiki)}


def _stem(page: str) -> str:
    return fold(without_page_ending(page.rpartition("/")[2]))
