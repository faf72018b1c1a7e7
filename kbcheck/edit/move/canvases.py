"""Canvases that no check reads. Obsidian's own folder is often not committed, and they break all the same."""

from kbcheck.edit.move.bare_paths import BarePaths
from kbcheck.edit.move.sections import SectionMove
from kbcheck.edit.move.sides import Sides
from kbcheck.kb.writer import WriteError
from kbcheck.links.labels import keeps_its_text
from kbcheck.links.respelling import Edit, Respeller, card_edits, edited
from kbcheck.pages.link_reader import ON_CANVAS, canvas_links
from kbcheck.pages.record import Link
from kbcheck.system.paths import folder_of, folders_up, relative_to
from kbcheck.text.decoding import with_lf_breaks
from kbcheck.text.spans import Locator, line_starts, offsets


class Canvas:
    def __init__(self, sides: Sides, section: SectionMove | None, old_path: str, text: str) -> None:
        self._sides, self._old_path, self._text = sides, old_path, text
        self._path = sides.moves.get(old_path, old_path)
        self._topic = sides.before.catalog.topic_of(old_path)
        self._section = section if self._topic else None
        self._goals: dict[Link, str] = {}
        """The file that each rewritten link of a text card is to reach."""

    def edits(self) -> dict[Link, list[Edit]]:
        """For each link that must change. Raises `CanvasError`, or `WriteError` if one would not follow."""
        starts, links = line_starts(with_lf_breaks(self._text)), _links(self._text)
        found = {}
        for link in links:
            edit = self._file_card if link.flags & ON_CANVAS else self._in_text_card
            if edits := edit(link, *offsets(starts, link.span)):
                found[link] = edits
        if self._goals:
            self._check(links, _links(edited(self._text, [one for edits in found.values() for one in edits])))
        return found

    def _check(self, links: list[Link], new_links: list[Link]) -> None:
        after = self._sides.after
        topic = after.catalog.topic_of(self._path)
        assert topic
        reached = after.resolver.resolve_all(topic, self._path, new_links)
        if len(links) != len(new_links) or any(
            self._goals.get(link, now.path) != now.path for link, now in zip(links, reached, strict=True)
        ):
            raise WriteError("the new name would be read as markup")

    def _file_card(self, link: Link, start: int, end: int) -> list[Edit]:
        """The vault's root is the nearest folder from which the path leads to a file."""
        if not self._section:
            new = BarePaths(self._sides, self._old_path).followed(link.target, may_be_relative=False)
            return card_edits(self._text, start, end, new, None) if new else []
        for root in folders_up(folder_of(self._old_path)):
            if root + link.target in self._sides.before.tree.files:
                if place := self._section.follow(link, root + link.target, self._path):
                    return card_edits(self._text, start, end, relative_to(root, place.path), place.fragment)
                break
        return []

    def _in_text_card(self, link: Link, start: int, end: int) -> list[Edit]:
        sides, new_topic = self._sides, self._sides.after.catalog.topic_of(self._path)
        if not (self._topic and new_topic and link.target):
            return []
        was = sides.before.resolver.resolve_all(self._topic, self._old_path, [link])[0]
        now = sides.after.resolver.resolve_all(new_topic, self._path, [link])[0]
        if was.path is None or was.is_opaque:
            return []
        place = self._section and self._section.follow(link, was.path, self._path)
        path, fragment = place or (sides.successor(was.path), None)
        is_met = now.path == path and (was.rivals or not now.rivals)
        if not place and (is_met or (now.is_sound and not sides.predates_the_move(self._old_path))):
            return []
        self._goals[link] = path
        keeps_text = not place and keeps_its_text(self._text, start, end, link, path, is_judged=False)
        return Respeller(sides.after.link_writer(), self._path, self._text).respell(
            link, path, fragment=fragment, was=(self._old_path, was.path), keeps_text=keeps_text
        )


def _links(text: str) -> list[Link]:
    lines = with_lf_breaks(text)
    return list(canvas_links(lines, Locator(lines)))
