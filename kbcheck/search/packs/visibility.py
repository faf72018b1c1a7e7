"""Which pages may leave the repository in a pack. Where there is any doubt, a page stays."""

from kbcheck.pages.record import BLANK_BODY, DRAFT, INDEX_PAGE, KNOWLEDGE, PRIVATE, UNPARSED, Record
from kbcheck.pages.roles import ARTICLE, HUB, NOTE, SOURCE, SUMMARY, UNCHECKED, UNLOADED
from kbcheck.pages.vocabulary import FOLDER_PAGES, spellings
from kbcheck.search.exclusions import Exclusions
from kbcheck.system.paths import folder_of, folders_up, is_markdown
from kbcheck.topics.topic import Topic
from kbcheck.vault.vault import Vault

_INDEX_NAMES = spellings(*FOLDER_PAGES)


class Visibility:
    def __init__(self, vault: Vault, topic: Topic, *, inherits: bool = True) -> None:
        """Unless it `inherits`, no index page has a say, so that a verdict depends on the page alone."""
        self._vault = vault
        self._topic = topic
        self._inherits = inherits
        self._exclusions = Exclusions(vault.tree, topic)
        self._objections: dict[str, str] = {}
        self._knowledge_folders: dict[str, bool] = {}

    @property
    def is_known(self) -> bool:
        return not self._exclusions.settings.error

    def pages(self) -> list[str]:
        pages = filter(is_markdown, self._vault.index(self._topic).documents())
        return [path for path in pages if not self.objection(path)]

    def objection(self, path: str) -> str:
        """Why a file of the topic is not in its pack, as a clause; empty if it is."""
        if path not in self._objections:
            self._objections[path] = self._exclusions.reason(path) or self._objection(path)
        return self._objections[path]

    def is_knowledge(self, path: str) -> bool:
        record = self._vault.record(path)
        if record is None:
            return False
        if KNOWLEDGE in record.traits:
            return True
        # Marking a folder is not meant to publish its log, its templates or its instructions to agents.
        folders = folders_up(folder_of(self._topic.relative(path)))
        return (
            self._inherits
            and record.role not in (UNCHECKED, NOTE)
            and any(map(self._is_knowledge_folder, folders))
        )

    def _objection(self, path: str) -> str:
        record = self._vault.record(path)
        if record is None or record.role == UNLOADED:
            return "kbcheck does not read it" if record is None else "kb does not load it"
        if "/_" in f"/{self._topic.relative(path)}":
            return "a part of its path starts with `_`"
        if objection := self._flaw(path, record):
            return objection
        if BLANK_BODY in record.traits:
            return "it has no body"
        if self.is_knowledge(path):
            return ""
        if PRIVATE in record.traits:
            return "its frontmatter keeps it private"
        if record.role == SOURCE:
            return "" if self._topic.config.pack.sources else "it is a source"
        if record.role in (ARTICLE, SUMMARY) and INDEX_PAGE not in record.traits:
            return ""
        return (
            "it is an index page"
            if record.role == HUB or INDEX_PAGE in record.traits
            else "it is not an article"
        )

    def _flaw(self, path: str, record: Record) -> str:
        if path in self._vault.tree.symlinks:
            return "it is a symlink"
        if UNPARSED in record.traits:
            return "it, or its frontmatter, cannot be read"
        return "it is a draft, or held back by its frontmatter" if DRAFT in record.traits else ""

    def _is_knowledge_folder(self, folder: str) -> bool:
        if folder not in self._knowledge_folders:
            indexes = (self._topic.root + folder + name for name in _INDEX_NAMES)
            self._knowledge_folders[folder] = any(
                (record := self._vault.record(path))
                and KNOWLEDGE in record.traits
                and not (self._exclusions.reason(path) or self._flaw(path, record))
                for path in indexes
            )
        return self._knowledge_folders[folder]
