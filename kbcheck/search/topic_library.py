"""The topics on the disk, as something to search."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from zlib import crc32

from kbcheck.kb.retrieval import HEAD_CHARACTERS, head, tokenize
from kbcheck.pages.record import INDEX_PAGE
from kbcheck.pages.roles import ARTICLE, SOURCE, SUMMARY, UNCHECKED
from kbcheck.search.conditions import pages_meeting
from kbcheck.search.document_index import analyse_document, rank_documents
from kbcheck.search.exclusions import Exclusions
from kbcheck.search.index import Index
from kbcheck.search.library import Answer, Hit, HitOrigin, Query, advise, reports_last
from kbcheck.search.page_text import PageText
from kbcheck.search.passage_index import analyse_page
from kbcheck.search.passages import Passage
from kbcheck.search.updating import Kind, updated_index
from kbcheck.system.paths import is_markdown, without_page_ending
from kbcheck.text.chars import fold
from kbcheck.text.decoding import UnreadableError
from kbcheck.text.patterns import pattern
from kbcheck.topics.topic import OUTSIDE, Topic
from kbcheck.vault.session import Session
from kbcheck.vault.vault import Vault

# A file or folder whose name ends in such a word, but for a date: `ingest-log`, and not `log-rotation`.
_REPORT_NAME = pattern(
    r"(?<![^\W\d_])(?:logs?|changelog|lint|reports?|日志|журнал|registro|protokoll)(?:[-_ ]archive)?"
    r"[-_ .\d]{0,30}(?:/|$)"
)
_REPORT_FOLDER = pattern(r"(?:(?:outputs?|_?meta)/)?_?reports/")


def _is_report(topic: Topic, path: str, role: str | None) -> bool:
    """An article may be about logs, so it takes a `reports` folder at the top to make one a report."""
    if topic.is_log(path):
        return True
    relative = topic.relative(path)
    if role in (ARTICLE, SUMMARY):
        return any(_REPORT_FOLDER.match(fold(relative.removeprefix(wiki))) for wiki in topic.wikis)
    return role != SOURCE and bool(_REPORT_NAME.search(fold(without_page_ending(relative))))


def is_page(topic: Topic, path: str) -> bool:
    return is_markdown(path) and topic.role_of(path) is not None


def _is_ranked_whole(topic: Topic, path: str) -> bool:
    """kb's scores depend on which documents it loads."""
    role = topic.role_of(path)
    return role in (SOURCE, ARTICLE) if topic.policy.has_fixed_folders else is_page(topic, path)


_PASSAGES = Kind("passages", analyse_page, is_page)
_DOCUMENTS = Kind("documents", analyse_document, _is_ranked_whole)


class TopicLibrary:
    def __init__(self, session: Session, vault: Vault, topics: Sequence[Topic]) -> None:
        self.session = session
        self.vault = vault
        self.topics = topics
        for topic in topics:
            Exclusions(vault.tree, topic).require_known(session.workspace.shown(topic.settings_path))

    def passage_index(self) -> AbstractContextManager[Index]:
        return self.index(_PASSAGES)

    def read(self, name: str) -> bytes:
        return self.vault.tree.read_or_empty(name)

    def origin(self, name: str) -> HitOrigin:
        topic = self._topic_of(name)
        role = topic.role_of(name)
        return HitOrigin(
            self.session.workspace.shown(name),
            topic.config.phone_region,
            is_source=role == SOURCE,
            is_report=_is_report(topic, name, role),
        )

    def role(self, name: str) -> str:
        record = self.vault.record(name)
        return record.role if record else UNCHECKED

    def is_signpost(self, name: str) -> bool:
        topic, record = self._topic_of(name), self.vault.record(name)
        if topic.is_index(name) or self.origin(name).is_report or (record and INDEX_PAGE in record.traits):
            return True
        return self.role(name) == UNCHECKED and topic.explained_role(name) != OUTSIDE

    def search_documents(self, query: Query, limit: int) -> Answer:
        """A hit's lines are those of the whole file, and its text is the head that kb ranks by."""
        hits: list[Hit] = []
        with self.index(_DOCUMENTS) as index:
            ranked = list(rank_documents(index, query.words, pages_meeting(index, query.where)))
            taken = (one for one in ranked if query.takes(self, one[1]))
            for score, name, checksum in reports_last(taken, lambda one: self.origin(one[1]).is_report):
                data = self.read(name)
                try:
                    document = PageText(name, data, policy=self._topic_of(name).policy)
                except UnreadableError:
                    continue
                if crc32(data) == checksum:
                    passage = Passage([], "", 0, 0, len(document.text), 1, max(document.line_count, 1))
                    text = head(document.body, HEAD_CHARACTERS)
                    hits.append(Hit(self.origin(name), document.title, score, passage, text, data))
                if 0 < limit <= len(hits):
                    break
            if hits:
                return Answer(hits)
            return Answer(
                [], 0, advise(self, index, query, tokenize, is_narrowed=bool(query.roles and ranked))
            )

    def index(self, kind: Kind) -> AbstractContextManager[Index]:
        return updated_index(self.session, self.vault.catalog, self.topics, kind)

    def _topic_of(self, path: str) -> Topic:
        topic = self.vault.catalog.topic_of(path)
        assert topic
        return topic
