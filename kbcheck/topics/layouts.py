"""Whether a folder is the root of a topic, and of which layout. It is asked alike inside and outside git."""

from typing import NamedTuple

from kbcheck.config import CONFIG_NAMES
from kbcheck.pages import vocabulary
from kbcheck.pages.folder_names import kind_of
from kbcheck.pages.vocabulary import FOLDER_PAGES, LOG_PAGES, TOP_INDEXES, spellings
from kbcheck.system.paths import parent_of, without_page_ending
from kbcheck.topics.folders import Folders, name_of
from kbcheck.topics.tools import ReadSettings, Tool, tools_of

TOPIC_SETTINGS = "topic.yaml"

_CODE_ENDINGS = (
    ".py",
    ".js",
    ".ts",
    ".mjs",
    ".rb",
    ".go",
    ".rs",
    ".java",
    ".php",
    ".c",
    ".cpp",
    ".sh",
    ".lock",
)
_MANIFESTS = ("package.json", "pyproject.toml", "Cargo.toml", "go.mod", "Gemfile", "pom.xml")


INDEX_NAMES = spellings(*TOP_INDEXES)
_LOG_NAMES = spellings(*LOG_PAGES)


class Layout(NamedTuple):
    name: str
    reason: str


def is_front_page(path: str) -> bool:
    stem = without_page_ending(path.rpartition("/")[2])
    return stem.isupper() or stem.lower().partition(".")[0] in (*FOLDER_PAGES, "log")


class Layouts:
    def __init__(self, folders: Folders, read: ReadSettings) -> None:
        self._folders = folders
        self._read = read
        self.declared: dict[str, str] = {}
        """The folders that a kb vault names as its topics, each with the reason."""
        self._wikis: dict[str, list[str]] = {}

    def at(self, folder: str, tools: list[Tool]) -> Layout | None:
        """The layout of the topic that starts at this folder, if one does.

        `tools` are at least those of the folder and all above it.
        """
        if reason := self.kb_reason(folder):
            return Layout("kb", reason)
        reason = self._wiki_reason(folder) if self._folders.children(folder) else ""
        if reason and not self._is_only_a_section(folder, tools):
            return Layout("wiki", reason)
        # A `.gitignore` at the top may name the settings of vaults that lie anywhere below.
        for tool in tools:
            if tool.top == folder and (folder or tool.is_marked):
                return Layout("notes", tool.reason)
        return None

    def kb_reason(self, folder: str) -> str:
        has = self._folders.has
        if has(f"{folder}.decisions/"):
            return f"{folder}.decisions/"
        if has(settings := folder + TOPIC_SETTINGS):
            # Other tools have a topic.yaml too.
            said = self._read("kb", settings)
            has_kb_files = any(has(folder + name) for name in ("raw/", "wiki/", "CLAUDE.md"))
            if said.get("is_tools") or (has_kb_files and not said.get("is_foreign")):
                return settings
        return self.declared.get(folder, "")

    def children_of_kind(self, folder: str, *kinds: str) -> list[str]:
        start = len(folder)
        return [child for child in self._folders.children(folder) if kind_of(child[start:-1]) in kinds]

    def wiki_folders(self, folder: str) -> list[str]:
        if folder not in self._wikis:
            named = self.children_of_kind(folder, vocabulary.WIKI)
            self._wikis[folder] = list(filter(self._holds_pages, named))
        return self._wikis[folder]

    def is_kept_like_a_wiki(self, folder: str) -> bool:
        """Whether it has sources or a log, as a section of a site or a vault that is called `wiki` has not."""
        return any(
            self.children_of_kind(place, vocabulary.SOURCES) or self._folders.has_any(place, _LOG_NAMES)
            for place in (folder, *self.wiki_folders(folder))
        )

    def is_samples(self, folder: str) -> bool:
        """Whether it holds a program's test data or dependencies, which are often broken on purpose."""
        if kind_of(name_of(folder)) != vocabulary.SAMPLES or not name_of(folder).islower():
            return False
        files = [*self._folders.files_in(folder), *self._folders.files_in(parent_of(folder))]
        is_program = any(file.endswith(_CODE_ENDINGS + _MANIFESTS) for file in files)
        return is_program and not any(file.endswith(CONFIG_NAMES[:2]) for file in self._folders.under(folder))

    def _wiki_reason(self, folder: str) -> str:
        if wikis := self.wiki_folders(folder):
            return wikis[0]
        concepts = self.children_of_kind(folder, vocabulary.CONCEPTS)
        if concepts and self._folders.has_any(folder, INDEX_NAMES + _LOG_NAMES):
            return f"{concepts[0]} beside an index or log"
        return ""

    def _is_only_a_section(self, folder: str, tools: list[Tool]) -> bool:
        """Whether `wiki` or `concepts` is only one folder of a site, or of a vault with more notes elsewhere."""
        wikis = self.wiki_folders(folder)
        tool = next(iter(tools_of(tools, folder, ("",))), None)
        if tool is None or tool.dialect == "plain" or self.is_kept_like_a_wiki(folder):
            return False
        if tool.dialect == "site":
            return all(tool.overlaps(wiki) for wiki in wikis)
        if not wikis or any(self._folders.has_any(place, INDEX_NAMES) for place in wikis):
            return False
        inside = sum(1 for wiki in wikis for _ in self._folders.pages_under(wiki))
        pages = (page for page in self._folders.pages_under(folder) if "/." not in f"/{page}")
        return sum(not is_front_page(page) for page in pages) > 2 * inside

    def _holds_pages(self, wiki: str) -> bool:
        """Whether a folder called `wiki` holds articles, and is no topic's root, home of topics or agent's skill."""
        folders = self._folders
        if self._is_root(wiki) or folders.has(f"{wiki}SKILL.md"):
            return False
        inner = tuple(filter(self._is_root, folders.children(wiki)))
        pages = (page for page in folders.pages_under(wiki) if not page.startswith(inner))
        return any(not (inner and is_front_page(page)) for page in pages)

    def _is_root(self, folder: str) -> bool:
        return self._folders.has(f"{folder}wiki/") or bool(self.kb_reason(folder))
