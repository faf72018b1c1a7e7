"""Pages that lie in no topic, such as the README above several. They have no dialect, and are read as on GitHub."""

from kbcheck.edit.fix.lists import with_text
from kbcheck.edit.move.places import new_spelling
from kbcheck.edit.move.sides import Sides
from kbcheck.kb.writer import WriteError
from kbcheck.links.respelling import destination_like, edited
from kbcheck.pages.document import ParseSettings
from kbcheck.pages.link_reader import link_parts
from kbcheck.pages.names import link_path
from kbcheck.pages.parsing import parse_record
from kbcheck.pages.record import LOCKED, MARKDOWN, Link
from kbcheck.pages.roles import HUB
from kbcheck.text.decoding import decode, with_lf_breaks
from kbcheck.text.spans import line_starts, offsets


class OuterPage:
    def __init__(self, sides: Sides, old_path: str, data: bytes) -> None:
        self._path, self._data = old_path, data
        record = parse_record(data, old_path, HUB, ParseSettings())
        self.is_locked = LOCKED in record.traits
        self._links = record.links
        spellings = ((link, new_spelling(sides, old_path, link)) for link in _paths(record.links))
        self.spellings = {link: spelling for link, spelling in spellings if spelling}
        """For the links that must change."""

    def rewritten(self) -> bytes:
        """Raises `WriteError` unless the result reads as those links with their new targets, and the rest as is."""
        text = decode(self._data)
        starts, edits = line_starts(with_lf_breaks(text)), []
        for link, spelling in self.spellings.items():
            parts = link_parts(text, *offsets(starts, link.span), link)
            if parts is None:
                raise WriteError("the link is not written out in one piece")
            edits.append((*parts.target, destination_like(text, link, parts, spelling)))
        data = with_text(self._data, edited(text, edits))
        expected = [self.spellings.get(link) or link_path(link.form, link.target) for link in self._links]
        links = parse_record(data, self._path, HUB, ParseSettings()).links
        if [link_path(link.form, link.target) for link in links] != expected:
            raise WriteError("the new name would be read as markup")
        return data


def _paths(links: list[Link]) -> list[Link]:
    return [link for link in links if link.form == MARKDOWN and link.target and not link.key]
