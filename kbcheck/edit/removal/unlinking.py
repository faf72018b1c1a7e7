"""Taking one page's links to a removed file out of its text."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator

from kbcheck.edit.expendable import are_committed, has_words, is_only_a_name, points_elsewhere
from kbcheck.edit.references import Reference
from kbcheck.edit.removal.entries import definition_around, entry_of, run_around, with_spare_blank
from kbcheck.edit.removal.words import Markup, markup_of, uses_of, without_echoes
from kbcheck.links.respelling import Edit, edited
from kbcheck.pages.link_reader import DEFINITION, LinkSyntax
from kbcheck.pages.names import name_key
from kbcheck.pages.record import MARKDOWN, PLAIN, SITE_PATH, WIKILINK, Link
from kbcheck.text.decoding import with_lf_breaks
from kbcheck.text.frontmatter import read_frontmatter
from kbcheck.text.list_edits import without_value
from kbcheck.text.markdown import Markdown
from kbcheck.text.patterns import pattern
from kbcheck.text.spans import Range, covers, line_end, line_starts, offsets

_BLOCK_ID = pattern(r"(?m)\s\^[\w-]+\s*$|\bid::")
"""Other links may name such a block."""
_CITATION_MARK = pattern(r"[\\\[^]*\d{1,3}[\\\]]*")
_A_CITATION = "a citation, whose claim may need another source"


class Unlinking:
    def __init__(
        self,
        text: str,
        doomed: list[Link],
        needed: list[Reference],
        spare: list[Reference],
        syntax: LinkSyntax,
        *,
        committed: str,
        is_index: bool,
    ) -> None:
        """The page must keep a link to each file of `needed`, and may lose the links of `spare`.

        `committed` is its text in the last commit.
        """
        self._text, self._doomed, self._needed, self._syntax = text, doomed, needed, syntax
        self._committed, self._is_index = committed, is_index
        lines = with_lf_breaks(text)
        self._page = Markdown(lines, read_frontmatter(lines).body_start)
        self._starts = line_starts(lines)
        self._dropped: list[Range] = []
        self._accounted = [
            offsets(self._starts, link.span) for link in (*doomed, *(one.link for one in (*needed, *spare)))
        ]
        self.lines: set[int] = set()
        """Those that are changed or dropped."""
        self.left: dict[Link, str] = {}
        """The links that stay, with the reason."""
        self.spared: list[int] = []
        """The lines of entries that stay as words, since no commit holds them."""
        self.described: list[int] = []
        """The lines of an article's entries that go with words of their own."""

    def unlinked(self) -> str:
        found = sorted(markup for link in self._doomed if not link.key for markup in self._markups(link))
        found = list(without_echoes(self._page.text, found))
        in_runs = list(self._out_of_runs(found))
        for markup in found:
            if not run_around(self._page, markup.start, markup.end):
                self._drop_entry(markup)
        gone = _joined(with_spare_blank(self._page.text, *lines) for lines in _joined(self._dropped))
        cuts = _joined([*gone, *in_runs])
        edits: list[Edit] = [(start, end, "") for start, end in cuts]
        edits += (edit for markup in found if not covers(cuts, markup.start) for edit in markup.edits)
        for start, end, _ in edits:
            self.lines.update(range(self._line_at(start), self._line_at(max(start, end - 1)) + 1))
        text = edited(self._text, edits)
        for link in reversed([link for link in self._doomed if link.key]):
            text = self._without_value(text, link)
        return text

    def _markups(self, link: Link) -> Iterator[Markup]:
        start, end = offsets(self._starts, link.span)
        if link.flags & DEFINITION:
            if lines := definition_around(self._page, start):
                uses = list(uses_of(self._page, self._page.text.index("[", lines[0]), lines[1] - 1))
                if any(self._is_citation_mark(use, link) for use in uses):
                    self.left[link] = _A_CITATION
                else:
                    yield from uses
                    self._dropped.append(lines)
            else:
                self.left[link] = "a definition that opens a list's item"
        elif markup := markup_of(self._page, start, end, link, self._syntax):
            if self._is_citation_mark(markup, link):
                self.left[link] = _A_CITATION
            else:
                yield markup
        elif link.form == PLAIN:
            self.left[link] = _A_CITATION
        else:
            self.left[link] = "in a template's tag" if link.form == SITE_PATH else "with no words to leave"

    def _is_citation_mark(self, markup: Markup, link: Link) -> bool:
        """Left as a bare number, it would be read as part of the sentence."""
        shown = _shown(self._page.text, markup)
        return bool(_CITATION_MARK.fullmatch(shown)) and shown != name_key(link.target)

    def _out_of_runs(self, found: list[Markup]) -> Iterator[Range]:
        """Each with one separator. A run of nothing else stays as words."""
        doomed = {(markup.start, markup.end): markup for markup in found}
        runs = {place: run_around(self._page, *place) for place in doomed}
        going = {
            place
            for place, run in runs.items()
            if not doomed.keys() >= set(run) and self._is_held(doomed[place], place)
        }
        for start, end in sorted(going):
            run = runs[start, end]
            at = run.index((start, end))
            yield (start, run[at + 1][0]) if going.issuperset(run[:at]) else (run[at - 1][1], end)

    def _drop_entry(self, markup: Markup) -> None:
        lines = entry_of(self._page, markup.start, markup.end, is_index=self._is_index)
        if lines is None or _BLOCK_ID.search(self._page.text, *lines):
            return
        dropped = _joined([*self._dropped, lines])
        kept = {one.file for one in self._needed if not covers(dropped, self._starts[one.link.line - 1])}
        if any(one.file not in kept for one in self._needed):
            return
        if self._has_other_pointers(markup, *lines):
            return
        if self._is_held(markup, lines):
            self._dropped.append(lines)
            rest = self._page.text[lines[0] : markup.start] + self._page.text[markup.end : lines[1]]
            if has_words(rest) and not self._is_index:
                self.described.append(self._line_at(markup.start))

    def _has_other_pointers(self, markup: Markup, start: int, end: int) -> bool:
        """Such as a web address or a link to a page that is yet to be written, which no other link makes up for."""
        own = _joined(place for place in self._accounted if start <= place[0] < end)
        rest = edited(self._page.text[start:end], [(first - start, last - start, " ") for first, last in own])
        return points_elsewhere(rest) or points_elsewhere(_shown(self._page.text, markup))

    def _is_held(self, markup: Markup, place: Range) -> bool:
        """Whether the text around the link, label and all, is in the last commit or says no more than the name."""
        text = self._page.text
        lines = text[text.rfind("\n", 0, place[0]) + 1 : line_end(text, place[1] - 1)]
        shown = _shown(text, markup)
        is_bare = not has_words(text[place[0] : markup.start] + text[markup.end : place[1]])
        if (is_bare and any(is_only_a_name(shown, link) for link in self._doomed)) or are_committed(
            lines, self._committed
        ):
            return True
        self.spared.append(self._line_at(markup.start))
        return False

    def _without_value(self, text: str, link: Link) -> str:
        """The links behind it are done, and so its offsets still hold."""
        start, end = offsets(self._starts, link.span)
        shorter = without_value(text, link.key, start, end)
        if shorter is None and link.form in (WIKILINK, MARKDOWN) and not link.cites_source:
            markup = markup_of(Markdown(self._page.text[:end]), start, end, link, self._syntax)
            shorter = edited(text, markup.edits) if markup else None
        if shorter is None:
            self.left[link] = f"part of a value of `{link.key}`"
            return text
        frontmatter = read_frontmatter(self._page.text)
        key_line = self._line_at(frontmatter.start + frontmatter.pairs[link.key][0].start)
        self.lines.update((key_line, link.line))
        return shorter

    def _line_at(self, offset: int) -> int:
        return bisect_right(self._starts, offset)


def _shown(text: str, markup: Markup) -> str:
    edits = [(start - markup.start, end - markup.start, new) for start, end, new in markup.edits]
    return edited(text[markup.start : markup.end], edits)


def _joined(ranges: Iterable[Range]) -> list[Range]:
    joined: list[Range] = []
    for start, end in sorted(ranges):
        if joined and start <= joined[-1][1]:
            joined[-1] = joined[-1][0], max(end, joined[-1][1])
        else:
            joined.append((start, end))
    return joined
