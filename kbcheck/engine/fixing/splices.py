"""The new text for each span that a fix rewrites."""

from collections.abc import Iterator

from kbcheck.engine.fixing.link_text import LinkWriter, escape_pipes
from kbcheck.kb.keys import LINK_LISTS
from kbcheck.kb.writer import WriteError
from kbcheck.pages.record import MARKDOWN, PLAIN, Link
from kbcheck.rules.base import actions
from kbcheck.text.decoding import with_lf_breaks
from kbcheck.text.frontmatter import read_frontmatter
from kbcheck.text.links import WIKILINK, split_wikilink
from kbcheck.text.list_edits import scalar_like
from kbcheck.text.nodes import Node
from kbcheck.text.repairs import quoted
from kbcheck.text.spans import line_starts, offsets
from kbcheck.vault.indexed_page import IndexedPage

_LIST_KEYS = (*LINK_LISTS, "sources")


class Splicer:
    def __init__(self, page: IndexedPage, text: str, links: LinkWriter) -> None:
        self._page, self._text, self._links = page, text, links
        self._starts = line_starts(with_lf_breaks(text))
        self._link_at = {link.span: link for link in page.record.links}

    def spliced(self, wanted: list[actions.TextAction]) -> str:
        pieces: list[str] = []
        done = 0
        for start, end, new in sorted(edit for action in wanted for edit in self._edits(action)):
            if start < done:
                raise WriteError("two fixes overlap")
            pieces += (self._text[done:start], new)
            done = end
        return "".join(pieces) + self._text[done:]

    def _edits(self, action: actions.TextAction) -> Iterator[tuple[int, int, str]]:
        if isinstance(action, actions.Replace):
            yield from ((*offsets(self._starts, span), new) for span, new in action.edits)
            return
        start, end = offsets(self._starts, action.span)
        written = self._text[start:end]
        if isinstance(action, actions.EscapePipes):
            new = escape_pipes(written)
        elif isinstance(action, actions.QuoteLink):
            is_whole_value = self._text[self._starts[action.span[0] - 1] : start].rstrip().endswith(":")
            new = f"[{quoted(written)}]" if is_whole_value and action.key in _LIST_KEYS else quoted(written)
        elif isinstance(action, actions.LinkInPlace):
            new = self._links.mention(self._page, action.article, written, in_table=action.in_table)
        elif (link := self._link_at[action.span]).key:
            new = self._in_frontmatter(link, start, end, action.path)
        elif link.form == MARKDOWN:
            new = self._links.markdown(self._page, action.path, written, link.target)
        else:
            new = self._links.wikilink(self._page, action.path, written, keeps_text=True)
            new = escape_pipes(new) if action.in_table else new
        yield start, end, new

    def _in_frontmatter(self, link: Link, start: int, end: int, path: str) -> str:
        """Only where the span holds just the link: YAML can fold, escape and alias one."""
        written, scalar = self._text[start:end], self._scalar_at(link.key, start)
        if link.form == PLAIN:
            if written not in (link.target, f'"{link.target}"', "'" + link.target.replace("'", "''") + "'"):
                raise WriteError("the entry is not written out in one piece")
            return scalar_like(scalar, self._links.bare(self._page, path, link.target))
        if scalar.style == "'":
            written = written.replace("''", "'")
        found = WIKILINK.fullmatch(written)
        if not found or split_wikilink(found[1])[0] != link.target:
            raise WriteError("the link is not written out in one piece")
        new = self._links.wikilink(self._page, path, written, keeps_text=False)
        if scalar.style == '"':
            # A label is as it was written, with its escapes.
            target, pipe, label = new.partition("|")
            return target.replace('"', '\\"') + pipe + label
        return new.replace("'", "''") if scalar.style == "'" else new

    def _scalar_at(self, key: str, offset: int) -> Node:
        frontmatter = read_frontmatter(with_lf_breaks(self._text))
        value = frontmatter.pairs[key][1]
        for node in value.items or [value]:
            if node.start <= offset - frontmatter.start < node.end:
                return node
        raise WriteError("the link is not written out in one piece")
