"""The part of a change's reach that comes of a wiki's habits: what its index lists, and whether it cites sources."""

from collections.abc import Iterator
from typing import NamedTuple

from kbcheck.pages.marks import IS_HUB, LISTS
from kbcheck.pages.names import link_name
from kbcheck.pages.record import Record
from kbcheck.system.paths import folder_of
from kbcheck.topics.discovery import paths_under
from kbcheck.vault.index_coverage import IndexCoverage
from kbcheck.vault.ingestion import Ingestion
from kbcheck.vault.vault import Vault


class _Listing(NamedTuple):
    """All about a file that can decide what the index covers."""

    names: list[tuple[str, str]]
    links: set[tuple[str, str]] | None
    """None unless it is a hub."""


def through_index(base: Vault, head: Vault, root: str, changed: set[str]) -> Iterator[str]:
    """The pages under a hub that the index gained or lost, and those of a folder that it began or ceased to cover."""
    config = head.catalog.by_root[root].config
    named = config.folder + config.index_page
    listings = []
    for path in changed:
        if path.startswith(root):
            before, after = base.record(path), head.record(path)
            listings.append([_as_listing(record, path == named) for record in (before, after)])
            for name in _named_in_code(before) ^ _named_in_code(after):
                yield from head.catalog.names.get(name)
    differing = [listing for pair in listings if pair[0] != pair[1] for listing in pair]
    if not differing:
        return
    old, new = (side.derived(IndexCoverage, side.catalog.by_root[root]) for side in (base, head))
    if old.is_named != new.is_named:
        yield from head.index(head.catalog.by_root[root]).documents()
    for side in (base, head):
        names = set()
        for hub in old.reached_hubs ^ new.reached_hubs:
            names |= _named_in_code(side.record(hub))
            for link, found in side.links(hub):
                yield found.meant or hub
                names.add(link_name(link))
        for name in names:
            yield from side.catalog.names.get(name)
    # A page's own names can change which hubs are reached, and nothing else about a folder.
    if old.reached_hubs == new.reached_hubs and all(
        listing and listing.links is None for listing in differing
    ):
        return
    for folder in old.folders ^ new.folders:
        yield from paths_under(head.tree.paths, folder)


def _named_in_code(record: Record | None) -> set[str]:
    return {mark[1:] for mark in record.marks if mark[0] == LISTS} if record else set()


def _as_listing(record: Record | None, is_index: bool) -> _Listing | None:
    if record is None:
        return None
    if is_index or IS_HUB in record.marks:
        return _Listing(record.names, {(link.form, link.target) for link in record.links})
    return _Listing(record.names, None)


def through_citations(
    base: Vault, head: Vault, root: str, reached: set[str], *, is_changed: bool
) -> list[str]:
    """Every source of the wiki, or of a folder, that pages began or ceased to cite."""
    topic = head.catalog.by_root[root]
    old, new = (side.derived(Ingestion, side.catalog.by_root[root]) for side in (base, head))
    reaches_one = topic.config.roles.get("sources") or any(
        path.startswith(topic.source_folders) for path in reached
    )
    # No mark leads to a file that has no record, so it may have been cited without being reached.
    unread = new.unread_files() if is_changed else []
    may_differ = reaches_one or (is_changed and old.has_unsourced_summaries != new.has_unsourced_summaries)
    if may_differ and old.is_tracked != new.is_tracked:
        return new.files
    folders = set(map(folder_of, (*unread, *(reached if reaches_one else ()))))
    return [
        path
        for folder in folders
        if old.is_only_kept(folder) != new.is_only_kept(folder)
        for path in paths_under(head.tree.paths, folder)
    ]
