"""Which pages may leave the repository in a pack. Where there is any doubt, a page stays."""

from collections import Counter
from functools import cache

from kbcheck.errors import KbcheckError
from kbcheck.pages.record import BLANK_BODY, DRAFT, INDEX_PAGE, KNOWLEDGE, PRIVATE, UNPARSED
from kbcheck.pages.roles import ARTICLE, HUB, NOTE, SOURCE, SUMMARY, UNCHECKED, UNLOADED
from kbcheck.pages.visibility_flags import HIDDEN, RESTRICTED
from kbcheck.pages.vocabulary import FOLDER_PAGES, spellings
from kbcheck.search.exclusions import Exclusions
from kbcheck.search.packs.publishers.generators import UNDERSCORED
from kbcheck.search.packs.publishers.verdicts import Publishers
from kbcheck.system.paths import folder_of, folders_up, is_markdown
from kbcheck.topics.topic import Topic
from kbcheck.vault.vault import Vault

_INDEX_NAMES = spellings(*FOLDER_PAGES)
_BARRING_TRAITS = {
    UNPARSED: "it, or its frontmatter, cannot be read",
    DRAFT: "it is a draft",
    PRIVATE: "a key or tag keeps it private",
}
IN_A_PRIVATE_FOLDER = "the index of a folder above it is private, or cannot be read"
_UNKNOWN = "its tool's settings cannot be read"


class Visibility:
    """Of the pages of every topic. Each reason is a clause about the page, and empty if there is none."""

    def __init__(self, vault: Vault) -> None:
        self._vault = vault
        self._publishers = Publishers(vault.catalog)
        self._exclusions = cache(lambda topic: Exclusions(vault.tree, topic))
        self._bar = cache(self._find_bar)
        self._is_knowledge_folder = cache(self._has_knowledge_index)
        self._is_private_folder = cache(self._has_private_index)
        self._problems: dict[str, str] = {}

    def pages(self, topic: Topic) -> list[str]:
        return [path for path in self._documents(topic) if not self.objection(path)]

    def left_out(self, topic: Topic) -> dict[str, int]:
        """How many pages each reason keeps out, the commonest first."""
        return dict(Counter(filter(None, map(self.objection, self._documents(topic)))).most_common())

    def problem(self, topic: Topic) -> str:
        """Why there is no telling what the topic's pack should hold."""
        if error := self._exclusions(topic).settings.error:
            return f"{topic.settings_path}: {error}"
        return next(
            (self._problems[path] for path in self._documents(topic) if self._bar(path) == _UNKNOWN), ""
        )

    def is_withheld(self, path: str) -> bool:
        """Whether even its name stays in, which does not hold for a page that is merely no article."""
        return bool(self._withholding(path))

    def holdback(self, path: str) -> str:
        """Why a setting, a folder's index or the site's tool keeps the page in."""
        topic = self._vault.catalog.topic_of(path)
        return (self._exclusions(topic).reason(path) or self._outer_bar(topic, path)) if topic else ""

    def objection(self, path: str) -> str:
        """Why a page is not in its topic's pack."""
        topic, record = self._vault.catalog.topic_of(path), self._vault.record(path)
        if (reason := self._withholding(path)) or not (topic and record):
            return reason
        if BLANK_BODY in record.traits:
            return "it has no body"
        if self.is_knowledge(path) and not path.rpartition("/")[2].startswith("_"):
            return ""
        if record.role == SOURCE:
            return "" if topic.config.pack.sources else "it is a source"
        if self._publishers.is_leaf_bundle(path) and record.role in (ARTICLE, HUB):
            return ""
        if record.role == HUB or INDEX_PAGE in record.traits or "/_index." in f"/{path}":
            return "it is an index page"
        return "" if record.role in (ARTICLE, SUMMARY) else "it is not an article"

    def is_knowledge(self, path: str) -> bool:
        topic, record = self._vault.catalog.topic_of(path), self._vault.record(path)
        if not (topic and record):
            return False
        # Marking a folder is not meant to publish its log, its templates or its instructions to agents.
        folders = () if record.role in (UNCHECKED, NOTE) else folders_up(folder_of(topic.relative(path)))
        return KNOWLEDGE in record.traits or any(self._is_knowledge_folder(topic.root + up) for up in folders)

    def _documents(self, topic: Topic) -> list[str]:
        return list(filter(is_markdown, self._vault.index(topic).documents()))

    def _withholding(self, path: str) -> str:
        if reason := self._bar(path):
            return reason
        record = self._vault.record(path)
        is_hidden = record and HIDDEN in record.traits and not self.is_knowledge(path)
        return "it is `hidden` or `noindex`" if is_hidden else ""

    def _find_bar(self, path: str) -> str:
        """What keeps a file in, whatever `knowledge` says."""
        topic, record = self._vault.catalog.topic_of(path), self._vault.record(path)
        if topic is None:
            return ""
        if (reason := self._exclusions(topic).reason(path)) or not is_markdown(path):
            return reason
        if record is None or record.role == UNLOADED:
            return "kbcheck does not read it" if record is None else "kb does not load it"
        # Within a Jekyll site, its settings say which of these folders are collections.
        if "/_" in f"/{self._publishers.above_jekyll(path)[len(topic.root) :]}".replace("/_index.", "/"):
            return UNDERSCORED
        if path in self._vault.tree.symlinks:
            return "it is a symlink"
        if reason := next(
            (reason for trait, reason in _BARRING_TRAITS.items() if trait in record.traits), ""
        ):
            return reason
        return self._outer_bar(topic, path)

    def _outer_bar(self, topic: Topic, path: str) -> str:
        folders = folders_up(folder_of(topic.relative(path)))
        if any(self._is_private_folder(topic.root + up) for up in folders):
            return IN_A_PRIVATE_FOLDER
        try:
            return self._publishers.objection(path)
        except KbcheckError as error:
            self._problems[path] = str(error)
            return _UNKNOWN

    def _has_private_index(self, folder: str) -> bool:
        records = (self._vault.record(folder + name) for name in _INDEX_NAMES)
        return any(record and not {RESTRICTED, UNPARSED}.isdisjoint(record.traits) for record in records)

    def _has_knowledge_index(self, folder: str) -> bool:
        return any(
            (record := self._vault.record(path)) and KNOWLEDGE in record.traits and not self._bar(path)
            for path in (folder + name for name in _INDEX_NAMES)
        )
