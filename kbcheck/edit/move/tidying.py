"""Taking out what a merge has made needless: a page's links to itself, and a second entry for one page."""

from collections.abc import Collection, Iterator

from kbcheck.edit.expendable import is_only_a_name, points_elsewhere
from kbcheck.edit.references import Reference
from kbcheck.links.respelling import Edit, edited
from kbcheck.pages.record import EMBED, MARKDOWN, PATH, WIKILINK, Link
from kbcheck.text import links
from kbcheck.text.decoding import with_lf_breaks
from kbcheck.text.list_edits import without_item
from kbcheck.text.markdown import Markdown
from kbcheck.text.patterns import LIST_MARKER, pattern
from kbcheck.text.spans import line_end, line_starts, offsets

_OPENS_AN_ENTRY = pattern(rf"[ \t]*(?:{LIST_MARKER}[ \t]+|\|[ \t]*)[*_]*")


class Tidying:
    """For one page, after its links are rewritten. `sent` are those that reach the heir through the merge."""

    def __init__(
        self, text: str, references: list[Reference], old: str, heir: str, sent: Collection[Link]
    ) -> None:
        self._old = old
        self._text, self._lines = text, with_lf_breaks(text)
        self._starts = line_starts(self._lines)
        self._links = [link for link, _ in references]
        to_heir = [
            one.link for one in references if one.file == heir and one.link.target and not one.link.fragment
        ]
        self._sent = [link for link in to_heir if link in sent and link.form != PATH]
        self._others = [link for link in to_heir if link not in sent]
        self.lines: set[int] = set()
        """Those that are changed or dropped."""

    def tidied(self, committed: str, *, is_heir: bool, is_index: bool) -> str:
        """An entry's own words go only if the page's text in the last commit has them."""
        edits = list(self._in_body(committed, is_heir, is_index))
        text = edited(self._text, edits)
        keys = {link.key for link in self._others}
        for link in reversed(self._sent):
            is_needless = link.key and (is_heir or link.key in keys)
            if is_needless and (shorter := without_item(text, link.key, *offsets(self._starts, link.span))):
                self.lines.add(link.line)
                text = shorter
        return text

    def _in_body(self, committed: str, is_heir: bool, is_index: bool) -> Iterator[Edit]:
        entries = [link for link in self._others if not link.key and self._rest_of_entry(link) is not None]
        for link in (link for link in self._sent if not link.key):
            rest, start, end = self._rest_of_entry(link), *self._starts[link.line - 1 : link.line + 1]
            is_bare = rest is not None and not rest.strip(" \t\r\n*_|")
            is_repeat = (is_index and entries) or (
                is_bare and any(self._share_a_list(link, one) for one in entries)
            )
            is_needless = (is_repeat or (is_heir and is_bare)) and self._stands_alone(link)
            if (
                rest is not None
                and is_needless
                and self._is_expendable(link, "" if is_bare else rest, committed)
            ) or (is_heir and link.flags & EMBED and self._lines[start:end].strip() == self._written(link)):
                self.lines.add(link.line)
                yield start, end, ""
            elif is_heir and (words := self._shown(link)):
                self.lines.add(link.line)
                yield *offsets(self._starts, link.span), words

    def _is_expendable(self, link: Link, rest: str, committed: str) -> bool:
        """The link is rewritten by now, so its label and the rest of its line are looked up apart."""
        label, ends = self._shown(link), (line.rstrip() for line in committed.split("\n"))
        is_named = any(is_only_a_name(label, link._replace(target=name)) for name in (link.target, self._old))
        return (
            not points_elsewhere(label + rest)
            and (is_named or label in committed)
            and any(end.endswith(rest.strip()) for end in ends)
        )

    def _rest_of_entry(self, link: Link) -> str | None:
        """What follows the link on its line, if it opens a list item or a table's row."""
        start, end = offsets(self._starts, link.span)
        is_entry = _OPENS_AN_ENTRY.fullmatch(self._lines, self._starts[link.line - 1], start)
        return self._lines[end : line_end(self._lines, end)] if is_entry else None

    def _stands_alone(self, link: Link) -> bool:
        """Whether the entry takes one line, which has no other link."""
        own, _, rest = self._lines[self._starts[link.line - 1] :].partition("\n")
        below = next((line for line in rest.split("\n", 3)[:3] if line.strip()), "")
        is_continued = _indent(below) > _indent(own) or (rest.startswith(below) and below[:1].isalpha())
        return not is_continued and sum(other.line == link.line for other in self._links) == 1

    def _share_a_list(self, link: Link, other: Link) -> bool:
        first, last = sorted((link.line, other.line))
        between = self._lines[self._starts[first - 1] : self._starts[last] - 1].split("\n")
        return len({(_indent(line), bool(_OPENS_AN_ENTRY.match(line))) for line in between}) == 1

    def _written(self, link: Link) -> str:
        return self._text[slice(*offsets(self._starts, link.span))]

    def _shown(self, link: Link) -> str:
        """The words that a reader sees; empty for a link that is not written in one pair of brackets."""
        written = self._written(link)
        if link.form == WIKILINK and written.startswith(("[[", "![[")):
            return links.flatten(written)
        found = links.body_links(Markdown(written)) if link.form == MARKDOWN else []
        return found[0].label if len(found) == 1 and found[0].shape == links.INLINE else ""


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" \t"))
