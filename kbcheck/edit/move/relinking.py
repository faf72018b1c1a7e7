"""What each reference of one file is to reach after a move, and the edits that see to it."""

from collections.abc import Iterator
from typing import NamedTuple
from zlib import crc32

from kbcheck.edit.fix.lists import with_text
from kbcheck.edit.move.merging import Merge
from kbcheck.edit.move.places import is_way_changed, new_spelling
from kbcheck.edit.move.plan import LeftAlone
from kbcheck.edit.move.sections import SectionMove, rewritten_heading
from kbcheck.edit.move.sides import Sides, row_of
from kbcheck.edit.references import Reference, References
from kbcheck.errors import KbcheckError
from kbcheck.kb.writer import WriteError
from kbcheck.links.dialects import dialect_of
from kbcheck.links.labels import keeps_its_text
from kbcheck.links.lookup import Resolution
from kbcheck.links.respelling import Edit, Respeller, edited
from kbcheck.pages.link_reader import ON_CANVAS
from kbcheck.pages.record import MARKDOWN, PATH, PLAIN, Link
from kbcheck.text.decoding import decode, with_lf_breaks
from kbcheck.text.spans import line_starts, offsets

_A_URL = "a URL, which only its host can judge"


class Goal(NamedTuple):
    origin: str
    """The page on which the link stood."""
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
    def __init__(self, sides: Sides, section: SectionMove | None, merge: Merge | None, old_path: str) -> None:
        self._sides, self._section, self._merge, self.old_path = sides, section, merge, old_path
        self.path = sides.new_place(old_path)
        self.goals: dict[int, Goal] = {}
        """By position among the file's references after the move."""
        self._skipped: dict[Link, str] = {}
        """The links that break, with the reason for leaving each."""
        self.excused: set[int] = set()
        """The lines of those, and of the paths that are meant to stay."""
        self.rewritten = 0
        self._find_goals()

    def edit(self) -> bytes | None:
        """The file's new bytes, if any reference has to change and may."""
        self.rewritten = 0
        for at, goal in list(self.goals.items()):
            if not goal.is_met and (reason := self._sides.protection(self.old_path, goal.link.key)):
                self._skip(self.goals.pop(at).link, reason)
        unmet = {at: goal for at, goal in self.goals.items() if not goal.is_met}
        if not unmet:
            return None
        data, record = self._sides.after.tree.read(self.path), self._sides.after.record(self.path)
        if record and crc32(data) != record.checksum:
            raise KbcheckError(f"{self._sides.shown(self.old_path)}: it changed while the move was planned")
        text = decode(data)
        edits = list(self._edits(unmet, text))
        try:
            return with_text(data, edited(text, edits)) if edits else None
        except WriteError:
            raise self._refusal(next(iter(unmet.values())).link, "two links share their text") from None

    def follow_headings(self, final: References) -> int:
        """Aims anew the wikilinks that name a heading by the text of a link in it, and counts them."""
        lost = {
            at: goal._replace(fragment=fragment, is_met=False)
            for at, goal in self.goals.items()
            if goal.link.form != MARKDOWN
            and goal.fragment is None
            and self._sides.now.has_place(self.path, goal.link, goal.path)
            and not final.has_place(self.path, goal.link, goal.path)
            and (fragment := rewritten_heading(self._sides.after, final.vault, goal.path, goal.link.fragment))
        }
        self.goals |= lost
        return len(lost)

    def homeless(self, final: References) -> Iterator[Link]:
        """The links to a place that the merged page had, and that the other has not."""
        sides = self._sides
        for at, goal in self.goals.items():
            if goal.was.meant == sides.merged and sides.was.has_place(
                goal.origin, goal.link, goal.was.meant or ""
            ):
                link = final.of(self.path)[at].link
                if not final.has_place(self.path, link, goal.path):
                    yield link

    def left_alone(self) -> list[LeftAlone]:
        return [LeftAlone(self.path, link.line, 1, reason) for link, reason in self._skipped.items()]

    def _skip(self, link: Link, reason: str) -> None:
        self._skipped[link] = reason
        self.excused.add(self._old_lines.get(link, link.line))

    def _find_goals(self) -> None:
        """Pairs the references before and after the move by how they are written, in their order."""
        sides, references = self._sides, self._sides.now.of(self.path)
        positions: dict[tuple[object, ...], list[int]] = {}
        for at in reversed(range(len(references))):
            positions.setdefault(_as_written(references[at].link), []).append(at)
        self._old_lines: dict[Link, int] = {}
        is_heir = self._merge and self.path == sides.request.new
        for origin in [self.old_path, *([sides.request.old] if is_heir else [])]:
            for was in sides.was.of(origin):
                if same := positions.get(_as_written(was.link)):
                    now = references[at := same.pop()]
                    self._old_lines[now.link] = was.link.line
                    if goal := self._goal(origin, was.found, now):
                        self.goals[at] = goal
                # It is no link where the page is going. The guard refuses that for a page that may be edited.
                elif was.found.is_sound and origin == self.old_path and (reason := sides.protection(origin)):
                    self._skip(was.link, reason)

    def _goal(self, origin: str, was: Resolution, now: Reference) -> Goal | None:
        sides, link, meant = self._sides, now.link, Reference(now.link, was).file
        if self._section and (goal := self._section_goal(origin, link, was)):
            return goal
        if meant is None:
            return None if self._section else self._place_goal(origin, was, now)
        if meant == self.old_path == sides.merged:
            return None
        path = sides.successor(meant)
        if (
            link.form == PATH
            and path == self.path
            and (meant == sides.merged or not sides.predates_the_move(origin))
        ):
            # The page says where it came from, as under `merged_from`.
            self.excused.add(self._old_lines[link])
            return None
        if self._merge and meant == sides.merged and (fragment := self._merge.follow(link, self.path)):
            return Goal(origin, link, was, path, fragment)
        trusts_ranking = dialect_of(sides.now.topic_of(self.path), self.path).trusts_ranking
        is_met = now.found.meant == path and now.found.is_as_sure_as(was, trusts_ranking=trusts_ranking)
        # Once OLD is gone, a link that works may have been written since, for what it reaches now.
        is_for_old = path != meant and self.path == self.old_path
        is_working = now.found.is_sound or (now.found.meant and not was.is_sound)
        if not is_met and is_working and not (is_for_old or sides.predates_the_move(origin)):
            return None
        return Goal(origin, link, was, path, is_met=is_met)

    def _section_goal(self, origin: str, link: Link, was: Resolution) -> Goal | None:
        assert self._section
        place = self._section.follow(link, was.meant or "", self.path)
        if place and was.is_opaque and link.form == MARKDOWN and place.path != was.meant:
            self._skip(link, _A_URL)
            return None
        return place and Goal(origin, link, was, *place)

    def _place_goal(self, origin: str, was: Resolution, reference: Reference) -> Goal | None:
        """For a link that reaches no file, or one that is only guessed."""
        sides, (link, now) = self._sides, reference
        is_lost = was.is_opaque and not (now.is_opaque or now.meant)
        if not link.target or (link.form not in (MARKDOWN, PLAIN) and not is_lost):
            return None
        has_come_alive = now.is_sound or (now.is_opaque and not was.is_opaque)
        if has_come_alive and not sides.predates_the_move(origin):
            return None
        spelling = new_spelling(sides, origin, self.path, link)
        is_url = was.is_opaque and link.form == MARKDOWN
        if spelling and not (is_url and sides.was.topic_of(origin).dialect_at(origin) == "site"):
            return Goal(origin, link, was, spelling=spelling)
        may_break = is_url and (spelling or is_way_changed(sides, origin, self.path, link, was.meant))
        if may_break and (now.meant is None or sides.predates_the_move(origin)):
            self._skip(link, _A_URL)
        elif is_lost:
            self._skip(link, "to a folder that is no longer there")
        return None

    def _edits(self, unmet: dict[int, Goal], text: str) -> Iterator[Edit]:
        sides, starts = self._sides, line_starts(with_lf_breaks(text))
        respeller = Respeller(sides.now.writer_for(self.path), self.path, text)
        is_judged = bool(row_of(sides.before, self.old_path) or row_of(sides.after, self.path))
        done = set()
        for at, goal in unmet.items():
            link, meant = goal.link, goal.was.meant or ""
            is_same_file = goal.path == meant or (goal.origin == meant == sides.merged and not link.target)
            try:
                if goal.spelling:
                    edits = respeller.rewrite(link, goal.spelling)
                elif goal.fragment is not None and is_same_file and not link.flags & ON_CANVAS:
                    edits = respeller.rewrite(link, None, fragment=goal.fragment)
                else:
                    place = offsets(starts, link.span)
                    keeps_text = keeps_its_text(text, *place, link, goal.path, is_judged=is_judged)
                    # A link to a section shows the name of a page only to say where the section is.
                    keeps_text = keeps_text and (goal.fragment is None or is_judged)
                    was = goal.origin, meant
                    edits = respeller.respell(
                        link, goal.path, fragment=goal.fragment, was=was, keeps_text=keeps_text
                    )
            except WriteError as error:
                if goal.was.is_sound:
                    raise self._refusal(link, str(error)) from None
                self._skip(link, str(error))
                del self.goals[at]
                continue
            self.rewritten += 1
            # YAML can give one piece of text under several keys.
            yield from (edit for edit in edits if edit not in done)
            done.update(edits)

    def _refusal(self, link: Link, cause: str) -> KbcheckError:
        where = self._sides.shown(self.path if self._sides.request.is_gone else self.old_path)
        target = link.target or f"#{link.fragment}"
        return KbcheckError(f"{where}:{link.line}: the link to `{target}` cannot follow: {cause}")


def _as_written(link: Link) -> tuple[object, ...]:
    return link.form, link.target, link.fragment, link.key
