"""The new text for each span that a fix rewrites."""

from collections.abc import Iterator

from kbcheck.edit.fix.blocks import block_structure, table_lines
from kbcheck.edit.fix.licence import declared_spans
from kbcheck.kb.keys import LINK_LISTS
from kbcheck.kb.writer import WriteError
from kbcheck.links.labels import keeps_its_text
from kbcheck.links.respelling import Edit, Respeller, edited
from kbcheck.links.writer import LinkWriter, escape_pipes
from kbcheck.pages.record import MARKDOWN, WIKILINK, Link
from kbcheck.rules.base import actions
from kbcheck.system.paths import folder_of
from kbcheck.text.decoding import with_lf_breaks
from kbcheck.text.links import split_wikilink
from kbcheck.text.repairs import quoted
from kbcheck.text.spans import line_starts, offsets
from kbcheck.vault.indexed_page import IndexedPage

_LIST_KEYS = (*LINK_LISTS, "sources")


class Splicer:
    def __init__(self, page: IndexedPage, text: str, links: LinkWriter) -> None:
        self._page, self._text, self._links = page, text, links
        self._starts = line_starts(with_lf_breaks(text))
        self._respeller = Respeller(links, page.path, text)
        self._link_at = {link.span: link for link in page.record.links}

    def spliced(self, wanted: list[actions.TextAction]) -> str:
        """Raises `WriteError` if an edit leaves its action's span, or a link would change the page's blocks."""
        repairs: list[Edit] = []
        pipes: list[Edit] = []
        links: list[Edit] = []
        for action in wanted:
            edits = list(self._edits(action))
            spans = [offsets(self._starts, span) for span in declared_spans(action)]
            if not all(any(start <= at and to <= end for start, end in spans) for at, to, _ in edits):
                raise WriteError("the edit would reach beyond its finding")
            if isinstance(action, actions.LinkInPlace | actions.Retarget):
                links += edits
            else:
                (pipes if isinstance(action, actions.EscapePipes) else repairs).extend(edits)
        escaped, text = edited(self._text, repairs + pipes), edited(self._text, repairs + pipes + links)
        # A formatter gives the line under the header a column for each half of a link that a pipe has cut.
        if pipes and table_lines(edited(self._text, repairs)) - table_lines(escaped):
            raise WriteError("the header would no longer fit its table")
        if links and block_structure(escaped) != block_structure(text):
            raise WriteError("the link would change the page's blocks")
        return text

    def _edits(self, action: actions.TextAction) -> Iterator[Edit]:
        if isinstance(action, actions.Replace):
            yield from ((*offsets(self._starts, span), new) for span, new in action.edits)
            return
        if isinstance(action, actions.Respell):
            yield from self._respeller.spell_properly(self._link_at[action.span], action.fragment)
            return
        start, end = offsets(self._starts, action.span)
        written = self._text[start:end]
        if isinstance(action, actions.EscapePipes):
            new = escape_pipes(written)
        elif isinstance(action, actions.QuoteLink):
            is_whole_value = self._text[self._starts[action.span[0] - 1] : start].rstrip().endswith(":")
            new = f"[{quoted(written)}]" if is_whole_value and action.key in _LIST_KEYS else quoted(written)
        elif isinstance(action, actions.LinkInPlace):
            new = self._links.new_link(self._page.path, action.article, written, in_table=action.in_table)
        else:
            link = self._link_at[action.span]
            if not action.is_rename and self._page_in_label(link, written) not in (None, action.path):
                raise WriteError(
                    "the label is the path of another page, so the link is written back to front"
                )
            # A path is an address and no words, so a dead one never becomes a label.
            keeps_text = not (link.key or "/" in link.target or "\\" in link.target)
            if keeps_text and action.is_rename:
                is_judged = self._page.row is not None
                keeps_text = keeps_its_text(self._text, start, end, link, action.path, is_judged=is_judged)
            edits = self._respeller.respell(link, action.path, keeps_text=keeps_text)
            if not action.in_table or link.form == MARKDOWN:
                yield from edits
                return
            new = escape_pipes(edited(written, [(at - start, to - start, new) for at, to, new in edits]))
        yield start, end, new

    def _page_in_label(self, link: Link, written: str) -> str | None:
        label = split_wikilink(written.removesuffix("]]"))[2] if link.form == WIKILINK else ""
        if "/" not in label:
            return None
        return self._links.resolver.resolve(
            self._page.topic, folder_of(self._page.path), WIKILINK, label
        ).path
