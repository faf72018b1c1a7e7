"""What a rule may ask about a topic. Each question names what the rule must say that it reads."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from kbcheck.index.postings import BODY
from kbcheck.kb.log import LogFlaw as LogFlaw
from kbcheck.kb.review import PendingItem
from kbcheck.pages.record import Claim, Outline, Record, Standing, outline_of, standing_of
from kbcheck.rules.base import reads
from kbcheck.rules.base.change_view import ChangeView
from kbcheck.rules.base.context import Context
from kbcheck.system.files import MAX_LOG_BYTES
from kbcheck.topics.topic import Topic
from kbcheck.vault.index_coverage import IndexCoverage
from kbcheck.vault.ingestion import Ingestion
from kbcheck.vault.near_copies import NearCopies

if TYPE_CHECKING:
    from kbcheck.search.packs.folder import TreeFolder
    from kbcheck.search.packs.packing import Packing
    from kbcheck.search.packs.visibility import Visibility

Result = TypeVar("Result")


class TopicView:
    def __init__(self, context: Context, topic: Topic) -> None:
        self._context = context
        self._vault = context.vault
        self.topic = topic

    def name_of(self, path: str) -> str:
        """A path as messages and subjects give it: relative to this topic, if it lies there."""
        return self.topic.relative(path) if path.startswith(self.topic.root) else path

    def once(self, compute: Callable[..., Result], *arguments: Any) -> Result:
        """`compute(view, *arguments)` with a view of this topic, worked out the first time only."""
        memo, key = self._context.memo, (compute, self.topic, arguments)
        if key not in memo:
            memo[key] = compute(TopicView(self._context, self.topic), *arguments)
        result: Result = memo[key]
        return result

    @property
    def advises(self) -> bool:
        """Whether help and fixes are wanted. They must decide nothing else about a finding."""
        self._context.require(reads.ADVICE)
        return self._context.advises

    @property
    def change(self) -> ChangeView:
        self._context.require(reads.CHANGE)
        assert self._context.change
        return self._context.change

    @property
    def change_if_any(self) -> ChangeView | None:
        self._context.require(reads.ANY_CHANGE)
        return self._context.change

    @property
    def days_of_change(self) -> tuple[str, str]:
        """When the change was written, and when it was last amended, as `YYYY-MM-DD`."""
        self._context.require(reads.ANY_CHANGE)
        return self._context.history.days

    def outline(self, path: str) -> Outline | None:
        """Of a page at the other end of a link; None if it is no document."""
        if reads.BACKLINKS not in self._context.declared:
            self._context.require(reads.LINKS)
        record = self._vault.record(path)
        return record and outline_of(record)

    def twins(self, body_hash: str) -> list[tuple[str, Outline]]:
        """The documents with this body, by path. Symlinks are left out."""
        self._context.require(reads.TWINS)
        index = self._vault.index(self.topic)
        paths = (
            path for path in index.postings.get(BODY + body_hash) if path not in self._vault.tree.symlinks
        )
        return [(path, outline_of(record)) for path in paths if (record := index.record(path))]

    def claims(self, space: str, key: str) -> list[Claim]:
        """The articles of a language tree that have the term as a title or alias, by path."""
        self._context.require(reads.TERMS)
        return self._vault.claims(self.topic, space, key)

    def marked(self, mark: str) -> list[str]:
        """By path. Symlinks are left out."""
        self._context.require(reads.MARKS)
        paths, symlinks = self._vault.pages_marked(self.topic, mark), self._vault.tree.symlinks
        return [path for path in paths if path not in symlinks] if symlinks else paths

    def standing(self, path: str) -> Standing:
        """Of a page that shares a mark or a body."""
        if reads.TWINS not in self._context.declared:
            self._context.require(reads.MARKS)
        record = self._vault.record(path)
        assert record
        return standing_of(record)

    @property
    def near_copies(self) -> NearCopies:
        self._context.require(reads.MARKS)
        return self._vault.derived(NearCopies, self.topic)

    @property
    def index_coverage(self) -> IndexCoverage:
        self._context.require(reads.INDEX)
        return self._vault.derived(IndexCoverage, self.topic)

    @property
    def ingestion(self) -> Ingestion:
        self._context.require(reads.BACKLINKS)
        self._context.require(reads.MARKS)
        return self._vault.derived(Ingestion, self.topic)

    def is_common(self, space: str, key: str, *, is_weak: bool = False) -> bool:
        """Whether a term is everyday vocabulary there, and no reference to its article."""
        self._context.require(reads.MENTIONS)
        index = self._vault.index(self.topic)
        return index.terms[space][key] > index.common_above(space, is_weak=is_weak)

    @property
    def pending_reviews(self) -> list[PendingItem]:
        self._context.require(reads.TOPIC)
        return self._vault.reviews(self.topic).pending

    @property
    def log_flaw(self) -> LogFlaw | None:
        self._context.require(reads.LOG)
        return self._vault.index(self.topic).log.header.flaw

    @property
    def is_log_readable(self) -> bool:
        self._context.require(reads.LOG)
        return self._vault.index(self.topic).log.is_readable

    @property
    def has_log(self) -> bool:
        self._context.require(reads.LOG)
        return self.topic.log_path in self._vault.tree.files

    def documents(self) -> list[str]:
        self._context.require(reads.TOPIC)
        return self._vault.index(self.topic).documents()

    def count(self, role: str) -> int:
        self._context.require(reads.TOPIC)
        return self._vault.index(self.topic).roles.get(role, 0)

    def has_file(self, path: str) -> bool:
        self._require_file(path)
        return path in self._vault.tree.files

    def is_ignored(self, path: str) -> bool:
        """By git. The file need not exist."""
        return self._context.history.is_ignored(path)

    def read(self, path: str) -> bytes:
        """Any file of the tree; empty if it is missing or cannot be read."""
        self._require_file(path)
        return self._vault.tree.read_or_empty(path, MAX_LOG_BYTES)

    def record_of(self, path: str) -> Record | None:
        self._require_file(path)
        return self._vault.record(path)

    def visibility(self) -> "Visibility":
        """What says whether a page may be packed."""
        from kbcheck.search.packs.visibility import Visibility

        self._context.require(reads.REPOSITORY)
        if (Visibility,) not in self._context.memo:
            self._context.memo[Visibility,] = Visibility(self._vault)
        visibility: Visibility = self._context.memo[Visibility,]
        return visibility

    def pack_at(self, root: str) -> "tuple[TreeFolder, Callable[[], Packing]]":
        """The pack that a folder holds, and what builds the one that it should hold."""
        from kbcheck.search.packs.folder import TreeFolder
        from kbcheck.search.packs.packing import Packing

        folder, visibility = TreeFolder(self._vault.tree, root), self.visibility()
        return folder, lambda: Packing(
            self._vault, self.topic, folder, visibility, self._context.beyond_git.holds
        )

    def _require_file(self, path: str) -> None:
        is_own = self._vault.catalog.topic_of(path) is self.topic
        self._context.require(reads.TOPIC if is_own else reads.REPOSITORY)
