"""The topics on the disk, as something to search."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from zlib import crc32

from kbcheck.kb.retrieval import HEAD_CHARACTERS, head
from kbcheck.pages.roles import ARTICLE, SOURCE
from kbcheck.search.document import Document
from kbcheck.search.document_index import analyse_document, rank_documents
from kbcheck.search.exclusions import Exclusions
from kbcheck.search.index import Index
from kbcheck.search.library import Hit, Origin
from kbcheck.search.passage_index import analyse_page
from kbcheck.search.passages import Passage
from kbcheck.search.updating import Kind, updated_index
from kbcheck.text.decoding import UnreadableError
from kbcheck.topics.topic import Topic
from kbcheck.vault.session import Session
from kbcheck.vault.vault import Vault


def _is_page(topic: Topic, path: str) -> bool:
    return topic.role_of(path) is not None


def _is_ranked_whole(topic: Topic, path: str) -> bool:
    """kb's scores depend on which documents it loads."""
    role = topic.role_of(path)
    return role in (SOURCE, ARTICLE) if topic.is_kb else role is not None


_PASSAGES = Kind("passages", analyse_page, _is_page)
_DOCUMENTS = Kind("documents", analyse_document, _is_ranked_whole)


class TopicLibrary:
    def __init__(self, session: Session, vault: Vault, topics: Sequence[Topic]) -> None:
        self.session = session
        self.vault = vault
        self.topics = topics
        for topic in topics:
            Exclusions(vault.tree, topic).require_known(session.workspace.shown(topic.settings_path))

    def passage_index(self) -> AbstractContextManager[Index]:
        return self._index(_PASSAGES)

    def read(self, name: str) -> bytes:
        return self.vault.tree.read_or_empty(name)

    def origin(self, name: str) -> Origin:
        return Origin(self.session.workspace.shown(name), self._topic_of(name).config.phone_region)

    def search_documents(self, query: str, limit: int) -> list[Hit]:
        """A hit's lines are those of the whole file, and its text is the head that kb ranks by."""
        hits: list[Hit] = []
        with self._index(_DOCUMENTS) as index:
            for score, name, checksum in rank_documents(index, query):
                data = self.read(name)
                try:
                    document = Document(name, data, is_kb=self._topic_of(name).is_kb)
                except UnreadableError:
                    continue
                if crc32(data) == checksum:
                    passage = Passage([], "", 0, 0, len(document.text), 1, max(document.line_count, 1))
                    text = head(document.body, HEAD_CHARACTERS)
                    hits.append(Hit(self.origin(name), document.title, score, passage, text, data))
                if 0 < limit <= len(hits):
                    break
        return hits

    def _index(self, kind: Kind) -> AbstractContextManager[Index]:
        return updated_index(self.session, self.vault.catalog, self.topics, kind)

    def _topic_of(self, path: str) -> Topic:
        topic = self.vault.catalog.topic_of(path)
        assert topic
        return topic
