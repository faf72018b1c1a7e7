"""One document in its vault."""

from functools import cached_property

from kbcheck.kb.rows import Row
from kbcheck.links.lookup import Resolution
from kbcheck.pages.record import Link, Record
from kbcheck.topics.topic import Topic
from kbcheck.vault.vault import Vault


class IndexedPage:
    def __init__(self, vault: Vault, topic: Topic, path: str, record: Record) -> None:
        self.vault = vault
        self.topic = topic
        self.index = vault.index(topic)
        self.path = path
        self.record = record

    @cached_property
    def row(self) -> Row | None:
        return self.vault.row(self.topic, self.path, self.record)

    @cached_property
    def links(self) -> list[tuple[Link, Resolution]]:
        return self.vault.links(self.path)


def page_at(vault: Vault, path: str) -> IndexedPage | None:
    """None for a file that is no document."""
    topic, record = vault.catalog.topic_of(path), vault.record(path)
    return IndexedPage(vault, topic, path, record) if topic and record else None
