"""Renaming a heading, and the fragments that follow a heading to its new name or page."""

from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from kbcheck.edit.fix.lists import with_text
from kbcheck.edit.move.sides import Sides
from kbcheck.errors import KbcheckError, did_you_mean
from kbcheck.links.dialects import dialect_of
from kbcheck.links.fragments import Anchors, AnchorStyle
from kbcheck.pages.record import MARKDOWN, Link
from kbcheck.text.decoding import decode, with_lf_breaks
from kbcheck.text.frontmatter import read_frontmatter
from kbcheck.text.links import flatten, percent_decoded
from kbcheck.text.markdown import Markdown
from kbcheck.text.patterns import pattern
from kbcheck.vault.vault import Vault

_OWN_ID = pattern(r"\s*(?:\{[^{}]*\}|<!--.*-->|<a\s[^<>]*>\s*</a>)\Z")
_UNSEEN = pattern(r"\]\([^()]*\)|<[^<>]+>")
_ENDS_A_WIKILINK = pattern(r"(?:[#|^\[\]\\]|\s)+")


class Place(NamedTuple):
    path: str
    fragment: str


def spelled(anchors: Anchors, position: int, *, as_slug: bool) -> str:
    """The fragment that names one of a page's headings."""
    if as_slug:
        return anchors.slugs[position]
    return _ENDS_A_WIKILINK.sub(" ", _shown(anchors.headings[position])).strip()


class SectionMove:
    """Making one renames the heading on the side after the move, if that is what was asked for."""

    def __init__(self, sides: Sides) -> None:
        self._sides, request = sides, sides.request
        self._page, self._new_page = request.old, request.new
        name, new_name = request.old_heading, request.new_heading or request.old_heading
        if request.old == request.new and name == new_name:
            raise KbcheckError(f"{sides.shown(request.old)}: OLD and NEW are the same")
        self._old, self._new = (
            self._outline(sides.before, request.old),
            self._outline(sides.after, request.new),
        )
        self._ids = {anchor[1:] for anchor in _anchors(sides.before, request.old) if anchor.startswith("#")}
        self.line = 0
        """That of a heading which is renamed."""
        position, self._new_position = self._old.positions(name)[-1], self._new.find(new_name)
        is_in_place = request.old == request.new
        if is_in_place and position == self._new_position and new_name in self._new.headings:
            position = None
        self.renames = is_in_place and position is not None and self._new_position in (None, position)
        """Whether the heading's text is changed, and not only the links to it."""
        if position is None:
            self._old = Anchors([*self._old.headings, name], AnchorStyle(), self._old.levels)
        self._position = len(self._old.headings) - 1 if position is None else position
        if self.renames:
            self._rename(new_name)
        elif self._new_position is None and (request.new_heading or position is None or is_in_place):
            self._require_heading(name if is_in_place else new_name, is_optional=not request.new_heading)
        elif is_in_place and position is not None and not request.merges:
            raise KbcheckError(
                f"{sides.shown(request.new)}: it has a heading `{new_name}` already; "
                "with --merge, the links to the old one are sent there"
            )

    def follow(self, link: Link, path: str, origin: str) -> Place | None:
        """Where a link on the page at `origin` that reached `path` is to lead, if it is one that must change."""
        if path != self._page or not link.fragment or link.fragment.startswith("^"):
            return None
        fragment = percent_decoded(link.fragment) if link.form == MARKDOWN else link.fragment
        if fragment in self._ids and self._page == self._new_page:
            return None
        topic = self._sides.now.topic_of(origin)
        style, dialect = dialect_of(topic, origin).anchors, topic.dialect_at(origin)
        before, after = self._old.in_style(style), self._new.in_style(style)
        steps, positions = before.steps(fragment), before.positions(fragment)
        if self.renames:
            new = [
                step
                if at is None
                else _renamed(step, at, before, after, as_slug=self._is_slug(link, step, at, dialect))
                for step, at in zip(steps, positions, strict=True)
            ]
            return Place(path, "#".join(new)) if new != steps else None
        if self._position not in positions:
            return self._subsection(fragment) if set(positions) == {None} else None
        first = positions.index(self._position)
        own = []
        if self._new_position is not None:
            as_slug = self._is_slug(link, steps[first], self._position, dialect)
            own = [spelled(after, self._new_position, as_slug=as_slug)]
        new_fragment = "#".join([*own, *steps[first + 1 :]])
        is_same = self._new_page == path and new_fragment == fragment
        return None if is_same else Place(self._new_page, new_fragment)

    def _subsection(self, fragment: str) -> Place | None:
        """For a fragment that the old page lacks: it may name a heading that went with the section."""
        is_there = self._page != self._new_page and self._new.find(fragment) in self._new_section
        return Place(self._new_page, fragment) if is_there and fragment not in self._ids else None

    @cached_property
    def _new_section(self) -> range:
        """The positions of the headings that the section holds on its new page."""
        if self._new_position is None:
            return range(len(self._new.headings))
        lines = with_lf_breaks(decode(self._sides.after.tree.read(self._new_page)))
        headings = Markdown(lines, read_frontmatter(lines).body_start).headings[self._new_position :]
        below = list(takewhile(lambda heading: heading.level > headings[0].level, headings[1:]))
        return range(self._new_position + 1, self._new_position + 1 + len(below))

    def _is_slug(self, link: Link, step: str, position: int, dialect: str) -> bool:
        heading = _shown(self._old.headings[position])
        if " " in step:
            return False
        if " " in heading:
            return dialect != "obsidian" or link.form == MARKDOWN
        # One word shows no style.
        if link.form != MARKDOWN:
            return dialect == "dendron" or step[-1:].isdigit() != heading[-1:].isdigit()
        return dialect != "obsidian" or step != heading

    def _outline(self, vault: Vault, path: str) -> Anchors:
        record = vault.record(path)
        if record is None or not record.is_read or path.endswith(".canvas"):
            cause = "it is not a page that kbcheck reads" if path in vault.tree.files else "no such page"
            raise KbcheckError(f"{self._sides.shown(path)}: {cause}")
        return Anchors(record.anchors, AnchorStyle(), record.heading_levels)

    def _require_heading(self, name: str, *, is_optional: bool) -> None:
        """A section may have become a page of its own, which links then reach with no fragment."""
        if is_optional and self._page != self._new_page:
            return
        hint = did_you_mean(name, self._new.headings)
        if self._page != self._new_page:
            hint = hint or "; move the section there first"
        raise KbcheckError(f"{self._sides.shown(self._new_page)}: it has no heading `{name}`{hint}")

    def _rename(self, new_name: str) -> None:
        sides, old = self._sides, self._old.headings[self._position]
        shown = sides.shown(self._page)
        if reason := sides.protection(self._page):
            raise KbcheckError(f"{shown}: it is {reason}, so its heading is not renamed")
        data = sides.before.tree.read(self._page)
        text = decode(data)
        lines = with_lf_breaks(text)
        headings = Markdown(lines, read_frontmatter(lines).body_start).headings
        if self._position >= len(headings) or headings[self._position].text != old:
            raise KbcheckError(
                f"{shown}: `{old}` is not a plain heading; rename it by hand, then run this again"
            )
        heading = headings[self._position]
        marks = len(text[heading.start : heading.end]) - len(text[heading.start : heading.end].lstrip(" \t#"))
        start = text.index(old, heading.start + (0 if old.startswith("#") else marks))
        self.line = lines.count("\n", 0, start) + 1
        own_id = _OWN_ID.search(old)
        new = new_name + (own_id[0] if own_id and not _OWN_ID.search(new_name) else "")
        sides.edit_after({self._page: with_text(data, text[:start] + new + text[start + len(old) :])})
        self._new, self._new_position = self._outline(sides.after, self._page), self._position
        expected = list(self._old.headings)
        expected[self._position] = new
        if self._new.headings != expected:
            raise KbcheckError(f"{shown}: `{new_name}` would not be read as that heading's text")


def _renamed(step: str, position: int, before: Anchors, after: Anchors, *, as_slug: bool) -> str:
    """A later heading of the same text has a number in its slug, which the rename changes."""
    old, new = (spelled(side, position, as_slug=as_slug) for side in (before, after))
    return step if old == new else new


def rewritten_heading(before: Vault, after: Vault, path: str, fragment: str) -> str | None:
    """The fragment for a heading whose links have been rewritten. As in Obsidian, their targets are part of it."""
    old, new = ([one for one in _anchors(side, path) if one[:1] not in "^#"] for side in (before, after))
    position = Anchors(old, AnchorStyle()).find(fragment)
    if position is None or len(old) != len(new):
        return None
    return _ENDS_A_WIKILINK.sub(" ", new[position]).strip()


def _anchors(vault: Vault, path: str) -> list[str]:
    record = vault.record(path)
    return record.anchors if record else []


def _shown(heading: str) -> str:
    return _UNSEEN.sub("", flatten(_OWN_ID.sub("", heading)))
