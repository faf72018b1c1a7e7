"""Going back with a link, and with the page that holds it, to the step in which it lost its file."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from kbcheck.links.namesakes import Namesakes
from kbcheck.pages.names import link_name
from kbcheck.pages.parsing import parse_record
from kbcheck.pages.record import Link
from kbcheck.repo.past.likeness import words_of
from kbcheck.repo.past.step import NOW, Step
from kbcheck.repo.past.timeline import Timeline
from kbcheck.repo.past.versions import File
from kbcheck.text.decoding import decode, encode, with_lf_breaks
from kbcheck.text.patterns import pattern
from kbcheck.topics.topic import Topic
from kbcheck.vault.vault import Vault

_PLAIN_LETTERS = pattern("[A-Za-z]+")

Reach = Callable[[Namesakes, str], list[str]]
"""Of some files, those that the link would reach from a page at some path. Several if it is ambiguous."""


class Loss(NamedTuple):
    """A step in which the file that a link reached left its path."""

    path: str
    route: tuple[Step, ...]
    """That step, and each one since."""


class LinkPast(NamedTuple):
    losses: list[Loss]
    """More than one if the link was ambiguous, or came through both sides of a merge."""
    written_in: list[Step]
    """The steps before which the link was not on its page, where no loss came between."""
    page_moved: bool
    """It reached a file until its own page moved."""
    is_unreadable: bool


class _Place(NamedTuple):
    state: str
    page: File
    namesakes: Namesakes
    later: "tuple[Step, _Place] | None"

    def route(self) -> Iterator[Step]:
        place = self
        while place.later:
            step, place = place.later
            yield step


_Lines = dict[tuple[str, str, str], list[str]]
"""By form, target and key: the line of each such link."""


class LinkTracer:
    def __init__(self, vault: Vault) -> None:
        self._vault = vault
        self._lines: dict[tuple[str, File | None], _Lines] = {}
        self._namesakes = cache(lambda name: Namesakes(vault.catalog.names.get(name)))
        self._texts: dict[str, list[str]] = {}

    def trace(self, timeline: Timeline, topic: Topic, origin: str, link: Link, reach: Reach) -> LinkPast:
        """Follows the link back along each line of history, as far as its first loss."""
        name = link_name(link)
        removals = timeline.steps_removing(name)
        if not removals:
            return LinkPast([], [], page_moved=False, is_unreadable=False)
        losses, written_in, page_moved, is_unreadable = [], [], False, False
        last = timeline.positions[removals[-1]]
        start = _Place(NOW, File(origin, timeline.id_now(origin)), self._namesakes(name), None)
        waiting, seen = [start], {NOW}
        while waiting:
            place = waiting.pop()
            for step in timeline.steps_into(place.state):
                if timeline.positions[step] > last:
                    continue
                page = _page_before(timeline, step, place.page, link)
                if page != place.page:
                    if page and timeline.versions.content(page) is None:
                        is_unreadable = True
                        continue
                    if not (page and self._held(timeline, topic, origin, link, page)):
                        written_in.append(step)
                        continue
                assert page
                earlier = _Place(
                    step.older, page, _namesakes_before(step, name, place.namesakes), (step, place)
                )
                may_differ = name in step.removed_by_name or page.path != place.page.path
                reached = reach(earlier.namesakes, page.path) if may_differ else []
                if reached and all(path in step.removed for path in reached):
                    losses += [Loss(path, tuple(earlier.route())) for path in reached]
                elif reached and page.path != place.page.path:
                    page_moved = True
                if not reached and step.older not in seen:
                    seen.add(step.older)
                    waiting.append(earlier)
        return LinkPast(losses, written_in, page_moved, is_unreadable)

    def _held(self, timeline: Timeline, topic: Topic, origin: str, link: Link, page: File) -> bool:
        """Whether an earlier version of its page had this link, and not just another with the same target."""
        kind = link.form, link.target, link.key
        then = self._link_lines(timeline, topic, origin, page).get(kind, [])
        if not then or link.key:
            return bool(then)
        now = self._link_lines(timeline, topic, origin, None).get(kind, [])
        line = self._texts[origin][link.line - 1]
        if line in then:
            return True
        # Its line may have been edited, unless the page has gained such a link, which this may be.
        return len(now) <= len(then) and any(
            _are_alike(line, old, link.target) for old in then if old not in now
        )

    def _link_lines(self, timeline: Timeline, topic: Topic, origin: str, page: File | None) -> _Lines:
        """The lines that hold links in one version of a page. With no `page`, as it is now."""
        if (origin, page) not in self._lines:
            data = (
                (timeline.versions.content(page) or b"") if page else self._vault.tree.read_or_empty(origin)
            )
            record = self._vault.record(origin)
            assert record
            if page:
                settings = self._vault.plan(topic).settings._replace(checks=(), wants_marks=False)
                record = parse_record(data, topic.relative(origin), record.path_role, settings)
            lines = with_lf_breaks(decode(data)).split("\n") if record.links else []
            found = self._lines[origin, page] = {}
            for link in record.links:
                found.setdefault((link.form, link.target, link.key), []).append(lines[link.line - 1])
            if page is None:
                self._texts[origin] = lines
        return self._lines[origin, page]


def _page_before(timeline: Timeline, step: Step, page: File, link: Link) -> File | None:
    """None if there was no such page, and perhaps if it lacked the link."""
    if page.path in step.edited:
        return File(page.path, step.edited[page.path][0])
    if page.path not in step.added:
        return page
    origin = timeline.moves(step).origin_of(
        page.path, lambda old: _may_hold(timeline.versions.content(old), link)
    )
    return File(origin, step.removed[origin]) if origin else None


def _may_hold(content: bytes | None, link: Link) -> bool:
    """A body spells a target as it is. Frontmatter may wrap it, and escape all but its plain letters."""
    pieces = _PLAIN_LETTERS.findall(link.target) if link.key else [link.target]
    return content is None or all(encode(piece) in content for piece in pieces)


def _namesakes_before(step: Step, name: str, after: Namesakes) -> Namesakes:
    """The files of this name before the step."""
    # Shared by all links of one name, of which there may be as many as files.
    added, removed = step.added_by_name.get(name, ()), step.removed_by_name.get(name, ())
    if not (added or removed):
        return after
    return after.once(step, lambda: Namesakes(sorted(set(after.paths).difference(added).union(removed))))


def _are_alike(line: str, other: str, target: str) -> bool:
    """Whether they have most words of the shorter one in common, the link's own aside."""
    ours, theirs = (set(words_of(one)).difference(words_of(target)) for one in (line, other))
    return ours == theirs or 2 * len(ours & theirs) > min(len(ours), len(theirs))
