"""What a rule is handed: one document, and the vault around it."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from kbcheck.kb.rows import Row
from kbcheck.links.resolver import Resolution
from kbcheck.pages.record import SKIPPED_BY_KB, Link, Record
from kbcheck.pages.roles import ARTICLE, SOURCE, UNLOADED
from kbcheck.repo.history import History
from kbcheck.rules.base.finding import Finding, Rule
from kbcheck.topics.topic import Topic
from kbcheck.vault.beyond_git import BeyondGit
from kbcheck.vault.renames import Renames
from kbcheck.vault.vault import Vault

Value = TypeVar("Value")


class Context:
    def __init__(self, vault: Vault, history: History, *, advises: bool) -> None:
        self.vault = vault
        self.history = history
        self.beyond_git = BeyondGit(vault, history)
        self.renames = Renames(vault, history)
        self.advises = advises
        """False where suggestions and fixes would be wasted work, as on the base of a change."""
        self._memo: dict[tuple[Any, ...], Any] = {}

    def once(self, compute: Callable[..., Value], *arguments: Any) -> Value:
        """`compute(self, *arguments)`, worked out the first time only."""
        key = compute, arguments
        if key not in self._memo:
            self._memo[key] = compute(self, *arguments)
        value: Value = self._memo[key]
        return value


class Page:
    def __init__(
        self, context: Context, topic: Topic, path: str, record: Record, *, classifies: bool
    ) -> None:
        self.context = context
        self.vault = context.vault
        self.topic = topic
        self.index = context.vault.index(topic)
        self.path = path
        self.record = record
        self.classifies = classifies
        """Whether the classification rules apply."""
        self.is_loaded = record.role in (SOURCE, ARTICLE) and SKIPPED_BY_KB not in record.traits

    @cached_property
    def row(self) -> Row | None:
        return (
            self.vault.row(self.topic, self.path, self.record)
            if self.topic.is_kb and self.is_loaded
            else None
        )

    @cached_property
    def links(self) -> list[tuple[Link, Resolution]]:
        links = self.record.links
        return list(zip(links, self.vault.resolver.resolve_all(self.topic, self.path, links), strict=True))

    def is_captured(self, line: int) -> bool:
        """Whether the line is captured text, which is not the user's to correct."""
        captured = self.record.role == SOURCE or (
            self.record.role == UNLOADED and self.path.startswith("raw/", len(self.topic.root))
        )
        return captured and line >= self.record.body_line

    def name_of(self, path: str) -> str:
        """Another file's path as messages and subjects give it: relative to this topic, if it lies there."""
        return self.topic.relative(path) if path.startswith(self.topic.root) else path


class Family(NamedTuple):
    rules: tuple[Rule, ...]
    check_page: Callable[[Page], Iterable[Finding]] | None = None
    check_topic: Callable[[Context, Topic], Iterable[Finding]] | None = None
