"""The file that a dead link's target has become, where git or the log proves it."""

from collections.abc import Callable, Container, Iterator
from functools import cache, partial
from typing import NamedTuple

from kbcheck.index.postings import BODY
from kbcheck.pages.names import link_name, link_path, names_of
from kbcheck.pages.record import BLANK_BODY, Link
from kbcheck.repo.git import Difference
from kbcheck.repo.history import Departure, History
from kbcheck.system.paths import folder_of
from kbcheck.topics.topic import Topic
from kbcheck.vault.beyond_git import BeyondGit
from kbcheck.vault.vault import Vault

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


class Fate(NamedTuple):
    """What became of the file that a link once reached."""

    successor: str | None = None
    is_proven: bool = False
    """The rename to `successor`; with none, that the file was deleted and nothing can have taken its place."""
    doubt: str = ""
    """Why nothing is proven, as a clause for the help."""


class Renames:
    def __init__(self, vault: Vault, history: History) -> None:
        self._vault, self._history = vault, history
        self._by_git = cache(self._read_git)
        self._by_log = cache(self._read_log)

    def fate(self, topic: Topic, origin: str, link: Link) -> Fate:
        """For a dead link on the page at `origin`."""
        for beyond_doubt in (True, False):
            if successor := self._successor(topic, origin, link, beyond_doubt):
                return Fate(successor, beyond_doubt)
        return Fate(is_proven=True)

    def proven_successor(self, path: str) -> str | None:
        """Where the change under check has moved a file, if that is proven."""
        timeline = self._by_git(True, True)
        moves = (one for name in names_of(path) for one in timeline.by_name.get(name, ()))
        return next((timeline.heir(one) for one in moves if one.change.old_path == path), None)

    def _successor(self, topic: Topic, origin: str, link: Link, beyond_doubt: bool) -> str | None:
        for is_recent in (True, False):
            timeline = self._by_git(is_recent, beyond_doubt)
            if departures := self._once_reached(topic, origin, link, timeline):
                if heir := self._sole_heir(topic, link, timeline, departures):
                    return heir
                # git misses a rename that comes with a rewrite of the frontmatter, which the log does not.
                log = self._by_log(topic)
                paths = {one.change.old_path for one in departures}
                logged = [one for one in log.by_name.get(link_name(link), ()) if one.change.old_path in paths]
                return self._sole_heir(topic, link, log, logged)
        log = self._by_log(topic)
        return self._sole_heir(topic, link, log, self._once_reached(topic, origin, link, log))

    def _sole_heir(
        self, topic: Topic, link: Link, timeline: _Timeline, departures: list[Departure]
    ) -> str | None:
        heirs = set(map(timeline.heir, departures))
        heir = heirs.pop() if len(heirs) == 1 else None
        return heir if heir in self._vault.tree.files and _fits(topic, link, heir) else None

    def _once_reached(self, topic: Topic, origin: str, link: Link, timeline: _Timeline) -> list[Departure]:
        """The departure that left the link dead; more than one if it was ambiguous until then."""
        vault = self._vault
        namesakes = [
            one
            for one in timeline.by_name.get(link_name(link), ())
            if one.change.old_path not in vault.tree.files and _fits(topic, link, one.change.old_path)
        ]
        for former in (origin, *timeline.former_paths(origin)) if namesakes else ():
            gone = {_moved_along(one.change.old_path, former, origin): one for one in reversed(namesakes)}
            path, cites_source = link_path(link.form, link.target), link.key == "sources"
            found = vault.resolver.among(
                sorted(gone), topic, folder_of(origin), link.form, path, cites_source
            )
            if found.path and (
                not found.only_in_obsidian or BeyondGit(vault, self._history).is_obsidian_vault(topic)
            ):
                reached = [gone[one] for one in (found.path, *found.rivals)]
                latest = min(one.age for one in reached)
                return [one for one in reached if one.age == latest]
        return []

    def _read_git(self, is_recent: bool, beyond_doubt: bool) -> _Timeline:
        history = self._history
        departures = history.recent_departures if is_recent else history.past_departures
        is_true = cache(partial(history.is_rename, beyond_doubt=beyond_doubt))
        return _Timeline(departures, is_true, () if beyond_doubt else self._vault.tree.files)

    def _read_log(self, topic: Topic) -> _Timeline:
        index = self._vault.index(topic)
        renames = []
        for row_path in index.log.paths():
            if (old := topic.root + row_path) not in self._vault.tree.files and (
                row := index.log.row(row_path)
            ):
                heirs = index.postings.get(BODY + row.body_hash)
                if len(heirs) == 1 and self._inherited(topic, heirs[0], row_path):
                    renames.append(Departure(0, Difference("R", "", "", "", old, heirs[0])))
        return _Timeline(renames, lambda _: True)

    def _inherited(self, topic: Topic, heir: str, old_path: str) -> bool:
        """Two documents can share a body by chance, but then kb judged each for itself."""
        log = self._vault.index(topic).log
        own, old = log.row(topic.relative(heir)), log.row(old_path)
        record = self._vault.record(heir)
        assert old
        assert record
        return BLANK_BODY not in record.traits and (
            own is None or own.written.get("summary") == old.written.get("summary")
        )


def _fits(topic: Topic, link: Link, path: str) -> bool:
    # Obsidian deletes a page by moving it there.
    if "/.trash/" in f"/{path}":
        return False
    return not (link.key == "concepts" and topic.is_kb) or "/wiki/concepts/" in f"/{path}"


def _moved_along(path: str, old: str, new: str) -> str:
    """Where a path would be if it had moved as the page did from `old` to `new`, with its folder or its topic."""
    was, now = folder_of(old).split("/"), folder_of(new).split("/")
    while was and now and was[-1] == now[-1]:
        del was[-1], now[-1]
    old_start, new_start = ("".join(f"{name}/" for name in names) for names in (was, now))
    return new_start + path[len(old_start) :] if path.startswith(old_start) else path
