"""The folders of one topic that have a meaning of their own: articles, sources and parallel trees."""

from collections.abc import Mapping
from itertools import islice
from typing import NamedTuple

from kbcheck.pages import vocabulary
from kbcheck.pages.folder_names import are_language_folders, kind_of, language_of
from kbcheck.system.paths import parent_of
from kbcheck.topics.folders import TreeFolders, is_passed_over, name_of
from kbcheck.topics.layouts import INDEX_NAMES, Layouts
from kbcheck.topics.makers import Maker
from kbcheck.topics.tools import Tool

_MIRRORED_PAGES = 10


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
    has_outer_index: bool = False
    """Whether an index stands beside `wikis`, so that the pages around them are read too."""
    spaces: Mapping[str, Space] = {}
    maker: Maker = Maker()


class PartFinder:
    def __init__(self, folders: TreeFolders, layouts: Layouts, roots: set[str]) -> None:
        self._folders = folders
        self._layouts = layouts
        self._roots = roots

    def wikis(self, root: str) -> tuple[str, ...]:
        return tuple(wiki[len(root) :] for wiki in self._layouts.wiki_folders(root)) or ("",)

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
        # Loose notes may be nothing but the `raw/` that several wikis share.
        start = parent_of(root) if layout == "notes" else root
        waiting = [root]
        for folder in waiting:
            if folder in self._folders.unmarked and not kind_of(name_of(folder)):
                continue
            is_published = tool.dialect == "site" and tool.root_of(folder) is not None
            if folder in sources or (not is_published and _holds_sources(folder[len(start) :])):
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
        has_outer_index = bool(own) and self._folders.has_any(root, INDEX_NAMES)
        return Parts(
            wikis, tuple(sorted(set(sources))), tuple(samples), tuple(skills), has_outer_index, spaces, maker
        )

    def _is_skill(self, folder: str, root: str, wikis: tuple[str, ...]) -> bool:
        """Whether the folder is an agent's skill, other than a whole knowledge base that is offered as one."""
        return folder != root and folder not in wikis and self._folders.has(f"{folder}SKILL.md")

    def _sources_beside(self, root: str, wikis: tuple[str, ...]) -> list[str]:
        """Finds the folders that hold sources only because they lie beside a wiki. In one, `sources/` has summaries."""
        kinds = (
            (vocabulary.ARCHIVE,) if wikis == ("",) else (vocabulary.ARCHIVE, vocabulary.SOURCES_OR_SUMMARIES)
        )
        return self._layouts.children_of_kind(root, *kinds)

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
        return spaces

    def _translates_its_parent(self, folder: str) -> bool:
        pages = [page[len(folder) :] for page in islice(self._folders.pages_under(folder), _MIRRORED_PAGES)]
        mirrored = [page for page in pages if self._folders.has(parent_of(folder) + page)]
        return 2 * len(mirrored) > len(pages) and any(
            page not in vocabulary.FOLDER_PAGE_FILES for page in mirrored
        )


def _holds_sources(relative: str) -> bool:
    """Whether the folder is named for sources. Among concepts, `raw` is a subject."""
    kinds = list(map(kind_of, relative.split("/")[:-1]))
    return kinds[-1:] == [vocabulary.SOURCES] and vocabulary.CONCEPTS not in kinds
