"""What a change does to the wiki's pages and sources, whether or not any of it is a fault."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from kbcheck.engine.relaxations import Relaxation
from kbcheck.pages.roles import ARTICLE, INSTRUCTION, SOURCE, SUMMARY, UNCHECKED
from kbcheck.repo.changes import Base
from kbcheck.rules.base.change_view import ChangeView
from kbcheck.rules.damage.losses import FEWEST_WORDS, body_of, is_opaque
from kbcheck.system.paths import is_markdown
from kbcheck.vault.ingestion import Ingestion
from kbcheck.vault.vault import Vault

ADDED, EDITED, MOVED, REMOVED = KINDS = ("added", "edited", "moved", "removed")


class ChangedFile(NamedTuple):
    kind: str
    path: str
    old_path: str
    role: str
    is_instruction: bool = False
    gained: int = 0
    """This and the next count the words of the body."""
    lost: int = 0
    cited_by: tuple[str, ...] = ()
    """For a new source: the articles and summaries of the change that cite it."""
    has_left_the_checks: bool = False
    """It was an article, and is moved among the sources or the pages that are not checked."""
    words_before: int = 0
    """Counted only for a page that loses many."""
    mishap: str = ""
    """What the edit does to a page besides its words."""

    @property
    def is_source(self) -> bool:
        return self.role == SOURCE

    @property
    def has_words(self) -> bool:
        """Whether they can be counted."""
        return is_markdown(self.path) or self.path.endswith(".txt")


class ChangeSummary:
    """Words are counted only when asked for, which a hook that has nothing to report never does."""

    def __init__(
        self, base: Base, before: Vault, after: Vault, paths: set[str], relaxed: list[Relaxation]
    ) -> None:
        """Lists those of the `paths` that are pages or sources. The vaults' indexes must still be open."""
        self.relaxed = relaxed
        self._change = ChangeView(base, before, after)
        listed = list(_listed(self._change, before, after, paths))
        citers = _citers(after, listed)
        self._listed = [file._replace(cited_by=citers.get(file.path, ())) for file in listed]

    @cached_property
    def files(self) -> list[ChangedFile]:
        """By path."""
        counted = dict(self._counted(self._change))
        return sorted((counted.get(file, file) for file in self._listed), key=lambda file: file.path)

    def _counted(self, change: ChangeView) -> Iterator[tuple[ChangedFile, ChangedFile]]:
        from kbcheck.engine.mishaps import mishap
        from kbcheck.text.word_counts import count_words, words_gained_and_lost

        texts = [
            file
            for file in self._listed
            if file.has_words
            if file.kind != MOVED or not change.is_same(file.old_path, file.path)
        ]
        earlier = change.old_contents([file.old_path for file in texts if file.kind != ADDED])
        later = change.new_contents([file.path for file in texts if file.kind != REMOVED])
        for file in texts:
            old = b"" if file.kind == ADDED else next(earlier)
            new = b"" if file.kind == REMOVED else next(later)
            if old is not None and new is not None and not (is_opaque(old) or is_opaque(new)):
                gained, lost = words_gained_and_lost(body_of(old), body_of(new))
                counted = file._replace(gained=gained, lost=lost)
                if file.kind in (EDITED, MOVED) and not file.is_source:
                    words = count_words(body_of(old)) if lost >= FEWEST_WORDS else 0
                    counted = counted._replace(words_before=words, mishap=mishap(old, new))
                yield file, counted


def _listed(change: ChangeView, before: Vault, after: Vault, paths: set[str]) -> Iterator[ChangedFile]:
    for kind, path, old_path in (
        *((ADDED, path, path) for path in change.arrivals),
        *((EDITED if path == old else MOVED, path, old) for path, old in change.survivors.items()),
        *((REMOVED, path, path) for path in change.removals),
    ):
        if path not in paths and old_path not in paths:
            continue
        role_now = change.new_role(path) if kind != REMOVED else None
        vault, place = (after, path) if role_now else (before, old_path)
        role = role_now or (change.old_role(old_path) if kind != ADDED else None)
        # git also lists a file of which only the mode differs.
        if role and not (kind == EDITED and change.is_same(path, path)):
            record, topic = vault.record(place), vault.catalog.topic_of(place)
            is_instruction = topic is not None and topic.explained_role(place) == INSTRUCTION
            file = ChangedFile(kind, path, old_path, record.role if record else role, is_instruction)
            has_left = (
                kind == MOVED and role_now in (SOURCE, UNCHECKED) and change.old_role(old_path) == ARTICLE
            )
            yield file._replace(has_left_the_checks=has_left)


def _citers(vault: Vault, files: list[ChangedFile]) -> dict[str, tuple[str, ...]]:
    """By new source. Only the changed pages are asked, so that the cost does not grow with the wiki."""
    sources = [file.path for file in files if file.kind == ADDED and file.is_source]
    pages = [
        file.path for file in files if sources and file.kind != REMOVED and file.role in (ARTICLE, SUMMARY)
    ]
    linking: dict[str | None, set[str]] = {}
    marked: dict[tuple[object, str], set[str]] = {}
    for page in pages:
        for _, found in vault.links(page):
            linking.setdefault(found.meant, set()).add(page)
        for mark in record.marks if (record := vault.record(page)) else ():
            marked.setdefault((vault.catalog.topic_of(page), mark), set()).add(page)
    citers = {}
    for source in sources if pages else ():
        topic = vault.catalog.topic_of(source)
        marks = vault.derived(Ingestion, topic).citing_marks(source) if topic else []
        naming = (marked.get((topic, mark), ()) for mark in marks)
        citers[source] = tuple(sorted(linking.get(source, set()).union(*naming)))
    return citers
