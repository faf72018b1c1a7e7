"""New entries for an index, written like those of the pages in the same folder."""

import re
from bisect import bisect
from collections import Counter

from kbcheck.kb.writer import WriteError
from kbcheck.links.dialects import dialect_of
from kbcheck.links.respelling import Respeller, edited
from kbcheck.links.writer import LinkWriter, escape_pipes
from kbcheck.pages.link_reader import LABEL_FIRST
from kbcheck.pages.record import IN_TABLE, MARKDOWN, Link
from kbcheck.system.paths import folder_of, without_page_ending
from kbcheck.text.chars import fold
from kbcheck.text.decoding import decode, with_lf_breaks
from kbcheck.text.frontmatter import read_frontmatter
from kbcheck.text.patterns import pattern
from kbcheck.text.spans import line_starts, offsets
from kbcheck.vault.index_sections import IndexEntries, IndexEntry
from kbcheck.vault.indexed_page import IndexedPage

_SEPARATOR = pattern(r" *(?:[—–:：]|-{1,2} ) *")
_CELL_BORDER = pattern(r"(?<!\\)\|")
_LABEL_BREAKERS = pattern(r"[\[\]|\s]+")
_LINK_TITLE = pattern(r""" +(?:"[^"]*"|'[^']*')\Z""")
_SUMMARY_KEYS = ("summary", "description")


class IndexEditor:
    """Raises `WriteError` for a page whose place is not sure."""

    def __init__(self, index: IndexedPage, text: str, links: LinkWriter) -> None:
        self._index, self._text = index, text
        self._lines = with_lf_breaks(text).split("\n")
        self._starts = line_starts(with_lf_breaks(text))
        self._respeller = Respeller(links, index.path, text)
        self._entries = IndexEntries(index.vault, index.path, text)

    def with_entries(self, pages: list[str]) -> str:
        ending = "\r\n" if "\r\n" in self._text else "\n"
        edits = []
        added: Counter[int] = Counter()
        for page in sorted(pages, key=_order):
            model, goes_before = self._neighbour(page)
            number = model.link.line
            if not goes_before:
                added[number] += 1
            line = self._line_like(model, page, 0 if goes_before else added[number])
            is_paragraph = line.lstrip("*_").startswith("[") and not self._lines[number - 2].strip()
            gap = ending + ending if is_paragraph else ending
            at = self._starts[number - 1] if goes_before else self._end_of_entry(number)
            edits.append((at, at, line + gap if goes_before else gap + line))
        return edited(self._text, edits)

    def _before(self, link: Link) -> str:
        return self._lines[link.line - 1][: link.column - 1]

    def _neighbour(self, page: str) -> tuple[IndexEntry, bool]:
        """The entry to follow, and whether to stand before it. An alphabetical list stays so."""
        siblings = self._entries.place_for(folder_of(page))
        if not siblings:
            raise WriteError("the index has no one section for the pages of the folder")
        for order in (_order, lambda path: fold(self._title(path))):
            keys = [order(entry.path) for entry in siblings]
            if keys == sorted(keys) and not self._before(siblings[0].link).lstrip()[:1].isdigit():
                place = bisect(keys, order(page))
                return siblings[max(place - 1, 0)], place == 0
        return siblings[-1], False

    def _end_of_entry(self, number: int) -> int:
        """Lines that are indented under an entry belong to it."""
        indent = _indent(self._lines[number - 1])
        while (
            number < len(self._lines)
            and self._lines[number].strip()
            and _indent(self._lines[number]) > indent
        ):
            number += 1
        return self._starts[number - 1] + len(self._lines[number - 1].removesuffix("\r"))

    def _line_like(self, model: IndexEntry, page: str, count: int) -> str:
        link = model.link
        before, after = self._before(link), self._lines[link.line - 1][link.end_column - 1 :].rstrip("\r")
        emphasis = before[len(before.rstrip("*_")) :]
        written, summary = self._link_like(model, page) + emphasis[::-1], self._summary(page)
        if link.flags & IN_TABLE:
            cells = [" "] * (len(_CELL_BORDER.findall(after)) - 1)
            if len(cells) == 1 and summary:
                cells = [f" {escape_pipes(summary)} "]
            lead = [" "] * (len(_CELL_BORDER.findall(before)) - 1)
            return "|".join(
                [before[: _indent(before)], *lead, f" {emphasis}{escape_pipes(written)} ", *cells, ""]
            )
        before = re.sub(r"\d+", lambda number: str(int(number[0]) + count), before)
        separator = _SEPARATOR.match(after.removeprefix(emphasis))
        return before + written + (separator[0] + summary if separator and summary else "")

    def _link_like(self, model: IndexEntry, page: str) -> str:
        link, index = model.link, self._index
        start, end = offsets(self._starts, link.span)
        edits = self._respeller.respell(link, page, was=(index.path, model.path))
        written = edited(self._text[start:end], [(at - start, to - start, new) for at, to, new in edits])
        shows_name = f"[{_stem(model.path)}]" in written or f"|{_stem(model.path)}]" in written
        is_by_name = shows_name and self._title(model.path) != _stem(model.path)
        label = _LABEL_BREAKERS.sub(" ", _stem(page) if is_by_name else self._title(page)).strip()
        if link.form == MARKDOWN:
            return f"[{label}]({_LINK_TITLE.sub('', written[written.rindex('](') + 2 : -1])})"
        first, pipe, second = written[2:-2].replace("\\|", "|").partition("|")
        if not pipe:
            return written
        is_label_first = dialect_of(index.topic, index.path).syntax.wikilinks == LABEL_FIRST
        return f"[[{label}|{second}]]" if is_label_first else f"[[{first}|{label}]]"

    def _title(self, path: str) -> str:
        record = self._index.vault.record(path)
        return record.title if record else _stem(path)

    def _summary(self, page: str) -> str:
        frontmatter = read_frontmatter(with_lf_breaks(decode(self._index.vault.tree.read_or_empty(page))))
        summaries = (value for key in _SUMMARY_KEYS if isinstance(value := frontmatter.get(key), str))
        return " ".join(next(summaries, "").split())


def _stem(path: str) -> str:
    return without_page_ending(path.rpartition("/")[2])


def _order(path: str) -> str:
    return fold(_stem(path))


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
