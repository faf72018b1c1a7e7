"""What a rule may ask about the change under check, against one of its bases."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any, TypeVar

from kbcheck.links.lookup import Resolution
from kbcheck.links.path_steps import spelled_among
from kbcheck.pages.bare_paths import menu_paths
from kbcheck.pages.names import name_key
from kbcheck.pages.record import Link, Record
from kbcheck.pages.roles import ARTICLE, SOURCE
from kbcheck.pages.vocabulary import FOLDER_PAGES, UNREAD_ENDINGS
from kbcheck.repo.changes import Base
from kbcheck.repo.tree import UNKNOWN_ID, Tree
from kbcheck.system.files import MAX_LOG_BYTES
from kbcheck.system.paths import folder_of, is_markdown
from kbcheck.text.decoding import decode, with_lf_breaks
from kbcheck.topics.discovery import paths_under
from kbcheck.vault.displaced import displaced_pages
from kbcheck.vault.vault import Vault

_ABBREVIATED_COMMIT = 12

Derived = TypeVar("Derived")


class ChangeView:
    def __init__(self, base: Base, before: Vault, after: Vault) -> None:
        self._before, self._after = before, after
        self.paths = base.changed
        """Every path that differs, on either side."""
        self.renames = base.renames
        """Old path to new, as git pairs them. That is no proof."""
        self._origins = {new: old for old, new in base.renames.items()}
        self._commit = base.commit
        self._derived: dict[object, Any] = {}

    def derived(self, compute: Callable[["ChangeView"], Derived]) -> Derived:
        """Worked out once for the change, whichever page asks."""
        if compute not in self._derived:
            self._derived[compute] = compute(self)
        result: Derived = self._derived[compute]
        return result

    @cached_property
    def base_commit(self) -> str:
        """A name for the base that still holds once the change is committed."""
        assert self._before.tree.git
        return self._before.tree.git.require_commit(self._commit)[:_ABBREVIATED_COMMIT]

    def old_path(self, path: str) -> str | None:
        """Where a file stood before; None if it is new."""
        old = self._origins.get(path, path)
        return old if old in self._before.tree.files else None

    def exists(self, path: str) -> bool:
        return path in self._after.tree.files

    def existed(self, old_path: str) -> bool:
        return old_path in self._before.tree.files

    @cached_property
    def added(self) -> list[str]:
        return sorted(path for path in self.paths if self.exists(path) and not self.existed(path))

    @cached_property
    def moves(self) -> dict[str, str]:
        """Old path to new. Besides git's pairs, a page that goes while one of its name or title comes."""
        moves = dict(self.renames)
        gone = sorted(path for path in self.paths if self.existed(path) and not self.exists(path))
        for mark in (_name_of_page, _title_of_page):
            taken = set(moves.values())
            left = [path for path in gone if path not in moves and is_markdown(path)]
            come = [path for path in self.added if path not in taken and is_markdown(path)]
            if left and come:
                old, new = _sole(self._before, left, mark), _sole(self._after, come, mark)
                moves |= {path: new[key] for key, path in old.items() if key in new}
        return moves

    @cached_property
    def arrivals(self) -> list[str]:
        """The new files that were not moved here."""
        moved = set(self.moves.values())
        return [path for path in self.added if path not in moved]

    @cached_property
    def removals(self) -> list[str]:
        gone = self.paths.difference(self.moves)
        return sorted(path for path in gone if self.existed(path) and not self.exists(path))

    @cached_property
    def survivors(self) -> dict[str, str]:
        """Each file that is edited or moved, with its old path."""
        edited = {path: path for path in self.paths if self.existed(path) and self.exists(path)}
        return dict(sorted((edited | {new: old for old, new in self.moves.items()}).items()))

    @cached_property
    def displaced(self) -> dict[str, str]:
        """The paths that now hold another page, each with where its earlier page has gone."""
        return displaced_pages(self._before, self._after, self.paths)

    @cached_property
    def broken_menu_entries(self) -> dict[str, list[tuple[str, Link]]]:
        """By the path of a file that the change takes away: the entries that still give it, each with its menu."""
        gone = {path for path in self.paths if self.existed(path) and not self.exists(path)}
        entries: dict[str, list[tuple[str, Link]]] = {}
        for menu, site in self._after.catalog.menu_files().items():
            for link in menu_paths(self.new_text(menu)):
                if path := spelled_among(gone, site, site.content_roots[0], link.form, link.target):
                    entries.setdefault(path, []).append((menu, link))
        return entries

    def takes_the_index(self, path: str) -> bool:
        """Whether the change deletes a wiki's index, and leaves its articles with none."""
        topic = self._after.catalog.topic_of(path)
        if not (topic and topic.policy.has_page_per_subject and topic.is_main_index(path)):
            return False
        left = list(paths_under(self._after.tree.paths, folder_of(path))) if path in self.removals else []
        return any(topic.role_of(one) == ARTICLE for one in left) and not any(map(topic.is_main_index, left))

    def is_same(self, old_path: str, path: str) -> bool:
        """Whether their ids show, with no reading, that two files are equal."""
        return self._before.tree.files[old_path] == self._after.tree.files[path] != UNKNOWN_ID

    def old_bytes(self, old_path: str) -> bytes | None:
        """None if the file is missing or cannot be read."""
        return _bytes_of(self._before.tree, old_path)

    def new_bytes(self, path: str) -> bytes | None:
        return _bytes_of(self._after.tree, path)

    def old_text(self, old_path: str) -> str:
        return with_lf_breaks(decode(self._before.tree.read_or_empty(old_path)))

    def new_text(self, path: str) -> str:
        return with_lf_breaks(decode(self._after.tree.read_or_empty(path)))

    def old_contents(self, old_paths: Sequence[str]) -> Iterator[bytes | None]:
        """Far faster than one file at a time. None for one that cannot be read."""
        return (data if isinstance(data, bytes) else None for data in self._before.tree.contents(old_paths))

    def new_contents(self, paths: Sequence[str]) -> Iterator[bytes | None]:
        return (data if isinstance(data, bytes) else None for data in self._after.tree.contents(paths))

    def root_of(self, path: str) -> str | None:
        """Of the topic that holds the path after the change, if any does."""
        topic = self._after.catalog.topic_of(path)
        return topic.root if topic else None

    def old_role(self, old_path: str) -> str | None:
        """Going by the path. None for a file that is no page, and no source such as a PDF."""
        return role_by_path(self._before, old_path)

    def new_role(self, path: str) -> str | None:
        return role_by_path(self._after, path)

    def old_record(self, old_path: str) -> Record | None:
        return self._before.record(old_path)

    def old_links(self, old_path: str) -> list[tuple[Link, Resolution]]:
        return self._before.links(old_path)


def role_by_path(vault: Vault, path: str) -> str | None:
    """A file such as a PDF is a source where a page would be one. An attachment has no role."""
    topic = vault.catalog.topic_of(path)
    if topic is None:
        return None
    if path.lower().endswith(UNREAD_ENDINGS):
        return SOURCE if topic.role_of(f"{path.rpartition('.')[0]}.md") == SOURCE else None
    return topic.role_of(path)


def _name_of_page(vault: Vault, path: str) -> str:
    return "" if name_key(path) in FOLDER_PAGES else name_key(path)


def _title_of_page(vault: Vault, path: str) -> str:
    record = vault.record(path)
    return record.title if record and record.title.lower() not in FOLDER_PAGES else ""


def _sole(vault: Vault, paths: list[str], mark: Callable[[Vault, str], str]) -> dict[tuple[str, bool], str]:
    """The pages that alone have their mark. A source is never taken for a page that was written about it."""
    holders: dict[tuple[str, bool], list[str]] = {}
    for path in paths:
        holders.setdefault((mark(vault, path), vault.is_source(path)), []).append(path)
    return {key: found[0] for key, found in holders.items() if key[0] and len(found) == 1}


def _bytes_of(tree: Tree, path: str) -> bytes | None:
    data = next(tree.contents([path], MAX_LOG_BYTES)) if path in tree.files else None
    return data if isinstance(data, bytes) else None
