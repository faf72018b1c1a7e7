"""The file that a dead link's target has become, where git or the log proves it."""

from collections.abc import Callable, Container, Iterator
from functools import cache, partial

from kbcheck.rules.page import Context, Page
from kbcheck.rules.unseen import is_obsidian_vault
from kbcheck.vault.git import Difference
from kbcheck.vault.history import Departure
from kbcheck.vault.names import link_name, link_path, names_of
from kbcheck.vault.paths import folder_of
from kbcheck.vault.postings import BODY
from kbcheck.vault.record import BLANK_BODY, Link
from kbcheck.vault.topic import Topic

_MAX_HOPS = 20


class _Timeline:
    """Deletions and renames as one witness saw them. Each list has the latest first."""

    def __init__(
        self,
        departures: list[Departure],
        is_true: Callable[[Difference], bool],
        restored: Container[str] = (),
    ) -> None:
        """A file that was deleted from one of the `restored` paths is taken to be back."""
        self._is_true, self._restored = is_true, restored
        self.by_name: dict[str, list[Departure]] = {}
        self._from: dict[str, list[Departure]] = {}
        self._to: dict[str, list[Departure]] = {}
        for departure in departures:
            change = departure.change
            self._from.setdefault(change.old_path, []).append(departure)
            if change.status == "R":
                self._to.setdefault(change.path, []).append(departure)
            for name in names_of(change.old_path):
                self.by_name.setdefault(name, []).append(departure)

    def heir(self, departure: Departure) -> str | None:
        """Where the file went in the end, whatever has since taken the paths that it passed through."""
        for _ in range(_MAX_HOPS):
            if not self._is_true(departure.change):
                break
            later = [one for one in self._from.get(departure.change.path, ()) if one.age <= departure.age]
            if not later or (later[-1].change.status == "D" and departure.change.path in self._restored):
                return departure.change.path
            departure = later[-1]
        return None

    def former_paths(self, path: str) -> Iterator[str]:
        for _ in range(_MAX_HOPS):
            if path not in self._to:
                return
            yield (path := self._to[path][0].change.old_path)


def renamed_target(page: Page, link: Link, *, beyond_doubt: bool = True) -> str | None:
    """The first witness to know of a file that the link reached has the say, also if it saw it deleted."""
    context = page.context
    for witness in (_the_change, _history):
        timeline = context.once(witness, beyond_doubt)
        if departures := _once_reached(page, link, timeline):
            if heir := _sole_heir(page, link, timeline, departures):
                return heir
            # git misses a rename that comes with a rewrite of the frontmatter, which the log does not.
            log = context.once(_the_log, page.topic)
            paths = {one.change.old_path for one in departures}
            logged = [one for one in log.by_name.get(link_name(link), ()) if one.change.old_path in paths]
            return _sole_heir(page, link, log, logged)
    log = context.once(_the_log, page.topic)
    return _sole_heir(page, link, log, _once_reached(page, link, log))


def _sole_heir(page: Page, link: Link, timeline: _Timeline, departures: list[Departure]) -> str | None:
    heirs = set(map(timeline.heir, departures))
    heir = heirs.pop() if len(heirs) == 1 else None
    return heir if heir in page.vault.tree.files and _fits(page, link, heir) else None


def _fits(page: Page, link: Link, path: str) -> bool:
    # Obsidian deletes a page by moving it there.
    if "/.trash/" in f"/{path}":
        return False
    return not (link.key == "concepts" and page.topic.is_kb) or "/wiki/concepts/" in f"/{path}"


def _once_reached(page: Page, link: Link, timeline: _Timeline) -> list[Departure]:
    """The departure that left the link dead; more than one if it was ambiguous until then."""
    namesakes = [
        one
        for one in timeline.by_name.get(link_name(link), ())
        if one.change.old_path not in page.vault.tree.files and _fits(page, link, one.change.old_path)
    ]
    for origin in (page.path, *timeline.former_paths(page.path)) if namesakes else ():
        gone = {_moved_along(one.change.old_path, origin, page.path): one for one in reversed(namesakes)}
        path, cites_source = link_path(link.form, link.target), link.key == "sources"
        found = page.vault.resolver.among(
            sorted(gone), page.topic, folder_of(page.path), link.form, path, cites_source
        )
        if found.path and (not found.only_in_obsidian or page.context.once(is_obsidian_vault, page.topic)):
            reached = [gone[one] for one in (found.path, *found.rivals)]
            latest = min(one.age for one in reached)
            return [one for one in reached if one.age == latest]
    return []


def _moved_along(path: str, old: str, new: str) -> str:
    """Where a path would be if it had moved as the page did from `old` to `new`, with its folder or its topic."""
    was, now = folder_of(old).split("/"), folder_of(new).split("/")
    while was and now and was[-1] == now[-1]:
        del was[-1], now[-1]
    old_start, new_start = ("".join(f"{name}/" for name in names) for names in (was, now))
    return new_start + path[len(old_start) :] if path.startswith(old_start) else path


def _the_change(context: Context, beyond_doubt: bool) -> _Timeline:
    return _by_git(context, context.history.recent_departures, beyond_doubt)


def _history(context: Context, beyond_doubt: bool) -> _Timeline:
    return _by_git(context, context.history.past_departures, beyond_doubt)


def _by_git(context: Context, departures: list[Departure], beyond_doubt: bool) -> _Timeline:
    is_true = cache(partial(context.history.is_rename, beyond_doubt=beyond_doubt))
    return _Timeline(departures, is_true, () if beyond_doubt else context.vault.tree.files)


def _the_log(context: Context, topic: Topic) -> _Timeline:
    index = context.vault.index(topic)
    renames = []
    for row_path in index.log.paths():
        if (old := topic.root + row_path) not in context.vault.tree.files and (
            row := index.log.row(row_path)
        ):
            heirs = index.postings.get(BODY + row.body_hash)
            if len(heirs) == 1 and _inherited(context, topic, heirs[0], row_path):
                renames.append(Departure(0, Difference("R", "", "", "", old, heirs[0])))
    return _Timeline(renames, lambda _: True)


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
