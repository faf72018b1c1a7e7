"""The file that a dead link's target has become, where git or the log proves it."""

from collections.abc import Callable, Mapping

from kbcheck.rules.page import Context, Page
from kbcheck.rules.unseen import is_obsidian_vault
from kbcheck.vault.git import Difference
from kbcheck.vault.names import link_name, link_path, names_of
from kbcheck.vault.paths import folder_of
from kbcheck.vault.postings import BODY
from kbcheck.vault.record import BLANK_BODY, Link
from kbcheck.vault.topic import Topic

_MAX_HOPS = 20

_Departures = Mapping[str, Difference]
_Witness = Callable[[Context, Topic | None], _Departures]


def renamed_target(page: Page, link: Link) -> str | None:
    """The latest witness to know of a file that the link reached has the say, also if it saw it deleted."""
    context = page.context
    for witness, topic in ((_the_change, None), (_history, None), (_the_log, page.topic)):
        gone = context.once(_gone_by_name, witness, topic).get(link_name(link), [])
        if reached := _once_reached(page, link, gone):
            heirs = {context.once(_heir, witness, topic, path) for path in reached}
            # git misses a rename that comes with a rewrite of the frontmatter, which the log does not.
            if heirs == {None} and witness is not _the_log:
                heirs = {context.once(_heir, _the_log, page.topic, path) for path in reached}
            return heirs.pop() if len(heirs) == 1 else None
    return None


def _once_reached(page: Page, link: Link, gone: list[str]) -> list[str]:
    """More than one if the link was ambiguous."""
    if link.key == "concepts" and page.topic.is_kb:
        gone = [path for path in gone if "/wiki/concepts/" in f"/{path}"]
    if not gone:
        return []
    path = link_path(link.form, link.target)
    for origin in (page.path, page.context.once(_former_paths).get(page.path, page.path)):
        found = page.vault.resolver.among(
            gone, page.topic, folder_of(origin), link.form, path, link.key == "sources"
        )
        if found.path and (not found.only_in_obsidian or page.context.once(is_obsidian_vault, page.topic)):
            return [found.path, *found.rivals]
    return []


def _former_paths(context: Context) -> dict[str, str]:
    return {change.path: old for old, change in context.history.recent_departures.items()}


def _gone_by_name(context: Context, witness: _Witness, topic: Topic | None) -> dict[str, list[str]]:
    by_name: dict[str, list[str]] = {}
    for path in sorted(context.once(witness, topic).keys() - context.vault.tree.files.keys()):
        for name in names_of(path):
            by_name.setdefault(name, []).append(path)
    return by_name


def _heir(context: Context, witness: _Witness, topic: Topic | None, path: str) -> str | None:
    departures = context.once(witness, topic)
    for _ in range(_MAX_HOPS):
        if path in context.vault.tree.files:
            return path
        if path not in departures or not (
            witness is _the_log or context.history.is_true_rename(departures[path])
        ):
            break
        path = departures[path].path
    return None


def _the_change(context: Context, _: Topic | None) -> _Departures:
    return context.history.recent_departures


def _history(context: Context, _: Topic | None) -> _Departures:
    return context.history.past_departures


def _the_log(context: Context, topic: Topic | None) -> _Departures:
    assert topic
    index = context.vault.index(topic)
    renames = {}
    for row_path in index.log.paths():
        if (old := topic.root + row_path) not in context.vault.tree.files and (
            row := index.log.row(row_path)
        ):
            heirs = index.postings.get(BODY + row.body_hash)
            if len(heirs) == 1 and _inherited(context, topic, heirs[0], row_path):
                renames[old] = Difference("R", "", "", "", old, heirs[0])
    return renames


def _inherited(context: Context, topic: Topic, heir: str, old_path: str) -> bool:
    """Two documents can share a body by chance, but then kb judged each for itself."""
    log = context.vault.index(topic).log
    own, old = log.row(topic.relative(heir)), log.row(old_path)
    record = context.vault.record(heir)
    assert old
    assert record
    return BLANK_BODY not in record.traits and (
        own is None or own.written.get("summary") == old.written.get("summary")
    )
