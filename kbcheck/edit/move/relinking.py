"""What each link of one page is to reach after a move, the edits that see to it, and the check that they did."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

from kbcheck.edit.fix.lists import with_text
from kbcheck.edit.move.places import is_way_changed, new_spelling
from kbcheck.edit.move.plan import LeftAlone
from kbcheck.edit.move.sections import SectionMove, rewritten_heading
from kbcheck.edit.move.sides import Sides
from kbcheck.errors import KbcheckError
from kbcheck.kb.writer import WriteError
from kbcheck.links.dialects import dialect_of
from kbcheck.links.fragments import Anchors, AnchorStyle
from kbcheck.links.labels import keeps_its_text
from kbcheck.links.lookup import Resolution
from kbcheck.links.respelling import Edit, Respeller, edited
from kbcheck.links.writer import LinkWriter
from kbcheck.pages.link_reader import ON_CANVAS
from kbcheck.pages.names import link_path
from kbcheck.pages.record import MARKDOWN, PLAIN, UNPARSED, Link
from kbcheck.system.paths import is_markdown
from kbcheck.text.decoding import decode, with_lf_breaks
from kbcheck.text.spans import line_starts, offsets
from kbcheck.vault.vault import Vault

_A_URL = "a URL, which only its host can judge"


class Goal(NamedTuple):
    link: Link
    was: Resolution
    path: str = ""
    """The file that it is to reach."""
    fragment: str | None = None
    """A new one."""
    spelling: str = ""
    """In place of `path`, for a link that names no file of the tree."""
    is_met: bool = False
    """With no edit."""


class Relinking:
    def __init__(self, sides: Sides, section: SectionMove | None, old_path: str) -> None:
        self._sides, self._section, self.old_path = sides, section, old_path
        self.path = sides.moves.get(old_path, old_path)
        self._links = _in_order(sides.after, self.path)
        self._goals: dict[int, Goal] = {}
        """By position among the page's links after the move."""
        self._unread: list[Link] = []
        """Links that worked, and that are none where the page is going."""
        self._skipped: dict[str, list[Link]] = {}
        self.rewritten = 0
        self._find_goals()

    def edit(self, writer: LinkWriter) -> bytes | None:
        """The page's new bytes, if any link has to change and may."""
        unmet = {at: goal for at, goal in self._goals.items() if not goal.is_met}
        self.rewritten = 0
        if not (unmet or self._unread):
            return None
        if reason := self._sides.protection(self.old_path):
            self._skipped[reason] = [*(goal.link for goal in unmet.values()), *self._unread]
            self._goals, self._unread = {}, []
            return None
        if self._unread:
            raise self._refusal(self._unread[0], f"it would be no link in {self._sides.shown(self.path)}")
        data, record = self._sides.after.tree.read(self.path), self._sides.after.record(self.path)
        if record is None or crc32(data) != record.checksum:
            raise KbcheckError(f"{self._sides.shown(self.old_path)}: it changed while the move was planned")
        text = decode(data)
        edits = list(self._edits(unmet, Respeller(writer, self.path, text), text))
        try:
            return with_text(data, edited(text, edits)) if edits else None
        except WriteError:
            raise self._refusal(next(iter(unmet.values())).link, "two links share their text") from None

    def follow_headings(self, final: Vault) -> int:
        """Aims anew the wikilinks that name a heading by the text of a link in it, and counts them."""
        lost = {
            at: goal._replace(fragment=fragment, is_met=False)
            for at, goal in self._goals.items()
            if goal.link.form != MARKDOWN
            and goal.fragment is None
            and goal.was.meant != self._sides.merged
            and self._loses_its_place(goal, goal.link, final)
            and (fragment := rewritten_heading(self._sides.after, final, goal.path, goal.link.fragment))
        }
        self._goals |= lost
        return len(lost)

    def check(self, final: Vault) -> list[Link]:
        """Raises unless each link reaches what it did. Gives those whose place a merge has left behind."""
        links, record = _in_order(final, self.path), final.record(self.path)
        planned = self._sides.after.record(self.path)
        if record and planned and UNPARSED in record.traits and UNPARSED not in planned.traits:
            raise KbcheckError(f"{self._sides.shown(self.old_path)}: its frontmatter would no longer parse")
        if [link.form for link, _ in links] != [link.form for link, _ in self._links]:
            cause = "the new name would be read as markup, and hide or make a link"
            raise KbcheckError(f"{self._sides.shown(self.old_path)}: {cause}")
        homeless = []
        for at, (link, now) in enumerate(links):
            goal = self._goals.get(at)
            if goal is None:
                if _as_written(link) != _as_written(self._links[at][0]):
                    raise self._refusal(self._links[at][0], "it would be changed with another")
            elif goal.spelling:
                if link_path(link.form, link.target) != goal.spelling:
                    raise self._refusal(goal.link, f"it cannot be written as `{goal.spelling}`")
            elif not self._reaches(goal.was, now, goal.path):
                raise self._refusal(goal.link, f"it would not reach {self._sides.shown(goal.path)}")
            elif self._loses_its_place(goal, link, final):
                if goal.was.meant != self._sides.merged:
                    raise self._refusal(goal.link, f"it would not reach `#{link.fragment}`")
                homeless.append(link)
        return homeless

    def left_alone(self) -> list[LeftAlone]:
        return [
            LeftAlone(self.path, min(link.line for link in links), len(links), reason)
            for reason, links in self._skipped.items()
        ]

    def _find_goals(self) -> None:
        positions: dict[tuple[object, ...], list[int]] = {}
        for at, (link, _) in enumerate(self._links):
            positions.setdefault(_as_written(link), []).append(at)
        seen: Counter[tuple[object, ...]] = Counter()
        is_renamed = self._section is not None and self._section.renames
        is_captured = self._sides.is_captured(self.old_path)
        for link, was in _in_order(self._sides.before, self.old_path):
            written = _as_written(link)
            same = positions.get(written, [])
            seen[written] += 1
            if seen[written] <= len(same):
                at = same[seen[written] - 1]
                if goal := self._goal(*self._links[at], was):
                    self._goals[at] = goal
            # A link in a heading goes with the heading's old text.
            elif was.is_sound and link.target and not (is_renamed or is_captured):
                self._unread.append(link)

    def _goal(self, link: Link, now: Resolution, was: Resolution) -> Goal | None:
        sides, meant = self._sides, was.meant
        is_url = was.is_opaque and link.form == MARKDOWN
        if meant is None or is_url:
            return self._section_goal(link, was) if self._section else self._place_goal(link, now, was)
        if meant == self.old_path == sides.merged:
            return None
        if self._section and (goal := self._section_goal(link, was)):
            return goal
        path = sides.successor(meant)
        is_met = self._reaches(was, now, path)
        # Once OLD is gone, a link that works may have been written since, for what it reaches now.
        is_for_old = path != meant and self.path == self.old_path
        is_working = now.is_sound or (now.meant and not was.is_sound)
        if not is_met and is_working and not (is_for_old or sides.predates_the_move(self.old_path)):
            return None
        return Goal(link, was, path, is_met=is_met)

    def _section_goal(self, link: Link, was: Resolution) -> Goal | None:
        assert self._section
        place = self._section.follow(link, was.meant or "", self.path)
        if place and was.is_opaque and link.form == MARKDOWN and place.path != was.meant:
            self._skipped.setdefault(_A_URL, []).append(link)
            return None
        return place and Goal(link, was, *place)

    def _place_goal(self, link: Link, now: Resolution, was: Resolution) -> Goal | None:
        """For a link that reaches no file, or one that is only guessed."""
        sides, topic = self._sides, self._sides.before.catalog.topic_of(self.old_path)
        is_lost = was.is_opaque and not (now.is_opaque or now.meant)
        if not link.target or (link.form not in (MARKDOWN, PLAIN) and not is_lost):
            return None
        has_come_alive = now.is_sound or (now.is_opaque and not was.is_opaque)
        if has_come_alive and not sides.predates_the_move(self.old_path):
            return None
        spelling = new_spelling(sides, self.old_path, link)
        is_url = was.is_opaque and link.form == MARKDOWN
        if spelling and not (is_url and topic and topic.dialect_at(self.old_path) == "site"):
            return Goal(link, was, spelling=spelling)
        may_break = is_url and (spelling or is_way_changed(sides, self.old_path, link, was.meant))
        if may_break and (now.meant is None or sides.predates_the_move(self.old_path)):
            self._skipped.setdefault(_A_URL, []).append(link)
        elif is_lost:
            self._skipped.setdefault("to a folder that is no longer there", []).append(link)
        return None

    def _reaches(self, was: Resolution, now: Resolution, path: str) -> bool:
        """Whether the link leads to the file, and no less surely than it did."""
        topic = self._sides.after.catalog.topic_of(self.path)
        if now.meant != path or topic is None or (now.rivals and not was.rivals):
            return False
        if now.is_ranked and not (was.is_ranked or dialect_of(topic, self.path).trusts_ranking):
            return False
        return now.is_sound or _doubts(now) == _doubts(was)

    def _edits(self, unmet: dict[int, Goal], respeller: Respeller, text: str) -> Iterator[Edit]:
        before, starts = self._sides.before, line_starts(with_lf_breaks(text))
        topic, record = before.catalog.topic_of(self.old_path), before.record(self.old_path)
        is_judged = bool(topic and record and before.row(topic, self.old_path, record))
        is_judged = is_judged or self._has_row_already()
        done = set()
        for at, goal in unmet.items():
            link, meant = goal.link, goal.was.meant or ""
            try:
                if goal.spelling:
                    edits = respeller.rewrite(link, goal.spelling)
                elif goal.fragment is not None and goal.path == meant and not link.flags & ON_CANVAS:
                    edits = respeller.rewrite(link, None, fragment=goal.fragment)
                else:
                    place = offsets(starts, link.span)
                    keeps_text = keeps_its_text(text, *place, link, goal.path, is_judged=is_judged)
                    # A link to a section shows the name of a page only to say where the section is.
                    keeps_text = keeps_text and (goal.fragment is None or is_judged)
                    was = self.old_path, meant
                    edits = respeller.respell(
                        link, goal.path, fragment=goal.fragment, was=was, keeps_text=keeps_text
                    )
            except WriteError as error:
                if goal.was.is_sound:
                    raise self._refusal(link, str(error)) from None
                self._skipped.setdefault(str(error), []).append(link)
                del self._goals[at]
                continue
            self.rewritten += 1
            # YAML can give one piece of text under several keys.
            yield from (edit for edit in edits if edit not in done)
            done.update(edits)

    def _has_row_already(self) -> bool:
        after = self._sides.after
        topic, record = after.catalog.topic_of(self.path), after.record(self.path)
        return bool(topic and record and after.row(topic, self.path, record))

    def _loses_its_place(self, goal: Goal, link: Link, final: Vault) -> bool:
        if not link.fragment or not is_markdown(goal.path):
            return False
        had_it = goal.fragment is not None or _has_place(
            self._sides.before, self.old_path, goal.link, goal.was.meant or ""
        )
        return had_it and not _has_place(final, self.path, link, goal.path)

    def _refusal(self, link: Link, cause: str) -> KbcheckError:
        where = self._sides.shown(self.path if self._sides.request.is_gone else self.old_path)
        target = link.target or f"#{link.fragment}"
        return KbcheckError(f"{where}:{link.line}: the link to `{target}` cannot follow the move: {cause}")


def _in_order(vault: Vault, path: str) -> list[tuple[Link, Resolution]]:
    """A record groups links by their shape, which an edit can change."""
    return sorted(vault.links(path), key=lambda pair: pair[0].span)


def _as_written(link: Link) -> tuple[object, ...]:
    return link.form, link.target, link.fragment, link.key


def _doubts(found: Resolution) -> tuple[object, ...]:
    return found.path is None, found.is_opaque, found.missing_prefix, found.leniency


def _has_place(vault: Vault, page: str, link: Link, path: str) -> bool:
    topic, record = vault.catalog.topic_of(page), vault.record(path)
    if topic is None or record is None:
        return True
    anchors = _anchors(tuple(record.anchors), dialect_of(topic, page).anchors)
    return anchors.has(link.fragment, is_wikilink=link.form != MARKDOWN)


@lru_cache(maxsize=256)
def _anchors(anchors: tuple[str, ...], style: AnchorStyle) -> Anchors:
    return Anchors(list(anchors), style)
