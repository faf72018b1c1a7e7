"""Which of a topic's sources its pages rest on."""

from kbcheck.pages.marks import IN_ANY_FOLDER, KNOWN_AS, REFERS_TO, source_names
from kbcheck.pages.names import name_key
from kbcheck.pages.roles import SOURCE
from kbcheck.pages.vocabulary import FOLDER_PAGES, UNREAD_ENDINGS
from kbcheck.system.paths import folder_of, is_markdown
from kbcheck.topics.discovery import paths_under
from kbcheck.topics.topic import Topic
from kbcheck.vault.vault import Vault


class Ingestion:
    def __init__(self, vault: Vault, topic: Topic) -> None:
        self._vault, self._topic = vault, topic

    def unread_files(self) -> list[str]:
        """The files that lie where sources do, and are no documents."""
        topic, paths = self._topic, list(self._vault.index(self._topic).listing.paths)
        if not topic.config.roles.get("sources"):
            paths = [path for folder in topic.source_folders for path in paths_under(paths, folder)]
        return [path for path in paths if path.endswith(UNREAD_ENDINGS)]

    def is_source(self, path: str) -> bool:
        """Whether the file is neither a folder's own page nor the original of a converted text."""
        if is_markdown(path):
            return name_key(path) not in FOLDER_PAGES and self._topic.role_of(path) == SOURCE
        stem = path.rpartition(".")[0]
        is_converted = any(map(self._is_read_source, self._vault.catalog.names.get(name_key(stem))))
        return not is_converted and self._topic.role_of(f"{stem}.md") == SOURCE

    def citing_marks(self, path: str) -> list[str]:
        """A page with one of these marks names the source, without a link."""
        vault, record = self._vault, self._vault.record(path)
        names = [mark[1:] for mark in record.marks if mark[0] == KNOWN_AS] if record else source_names(path)
        # A path that has gone stale still means this source, if no other has its name.
        namesakes = vault.catalog.names.get(name_key(path.rpartition(".")[0]))
        is_sole = len({folder_of(one) for one in namesakes if self.is_source(one)}) < 2
        return [REFERS_TO + name for name in names if is_sole or not name.startswith(IN_ANY_FOLDER)]

    def is_cited(self, path: str) -> bool:
        vault = self._vault
        return any(vault.pages_marked(self._topic, mark) for mark in self.citing_marks(path)) or any(
            (topic := vault.catalog.topic_of(origin)) and topic.role_of(origin) != SOURCE
            for origin in vault.pages_linking_to(path)
        )

    def _is_read_source(self, path: str) -> bool:
        return is_markdown(path) and self._topic.role_of(path) == SOURCE
