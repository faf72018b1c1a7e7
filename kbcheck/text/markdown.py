"""The regions of a Markdown page: code, comments, math, headings and tables.

CommonMark parsers that are fast and give offsets are native packages. This scanner needs none, and knows what they
do not: `%%` comments, template tags, prices beside math, and lists that are indented by mistake. A differential
test holds it to CommonMark in the rest. Every scan here is linear in the size of the page.

It also follows what authors mean where CommonMark does not: a link or heading inside an HTML block counts, lines
indented under `!!!`, `===`, a footnote or a tag are prose, and a fence in a list ends at its partner even if its code
is not indented.
"""

import re
from collections.abc import Iterator
from functools import cached_property

from kbcheck.text.patterns import BLOCK_START, LIST_MARKER, pattern
from kbcheck.text.regions.conflicts import conflicts
from kbcheck.text.regions.fences import fences
from kbcheck.text.regions.formulas import formulas
from kbcheck.text.regions.headings import Heading, Headings, find_headings
from kbcheck.text.regions.indented_code import indented_blocks
from kbcheck.text.regions.template_tags import paired_tags
from kbcheck.text.spans import Range, blank_out, covers

__all__ = ["Heading", "Markdown"]

# Line patterns begin with the LF before the line, because `re` finds a literal far faster than `^`.
_QUOTED_LINE = pattern(r"\n[ \t]{0,40}>")
_BACKTICKS = pattern(r"``*")
_BLOCK_BREAK = pattern(rf"\n(?:{BLOCK_START}|[ \t]{{0,40}}\0)")
_HTML_CODE = pattern(r"(?i)<(code|pre|script|style|kbd)\b(?:[^<]{1,4000}+|<(?!/?\1\b)){0,50}</\1>")
_TABLE_RULE = pattern(r"\n[ \t>|:]{0,80}-[-:| \t]*\r?(?=\n|\Z)")
_NO_ROW = rf" {{0,3}}(?:#{{1,6}}|{LIST_MARKER}) (?! *\|)|[^|\n]*(?:\n|\Z)"
_TABLE_END = pattern(rf"\n(?:[ \t]{{0,40}}>|{_NO_ROW})")
_QUOTED_TABLE_END = pattern(rf"\n(?:{_NO_ROW})")
_ESCAPED_MARK = pattern(r"\\[\\\[\]()<>!]")
ESCAPED = "\1"
"""What stands in `Markdown.markup` for a backslash and the bracket that it escapes."""


class Markdown:
    """One page. Offsets index the whole text; the frontmatter, `text[:body_start]`, has no regions."""

    def __init__(self, text: str, body_start: int = 0) -> None:
        self.text = text
        self.body_start = body_start
        self.code: list[Range] = []
        self.comments: list[Range] = []
        self.open_fence: int | None = None
        """The start of the line of a fence that nothing closes."""
        # Led by an LF so that the first line is like the others; offsets in it are one too high.
        self._lines = "\n" + text
        # Looking for one character is many times quicker than looking for several.
        has_backticks = "`" in text
        if (has_backticks and "```" in text) or ("~" in text and "~~~" in text):
            for start, end, is_left_open in fences(self._lines, body_start):
                self.code.append((start, end))
                if is_left_open:
                    self.open_fence = start
        self.code = sorted([*self.code, *indented_blocks(self._lines, body_start, self.code)])
        if (
            has_backticks
            or ("<" in text and ("<!--" in text or "</" in text))
            or ("%" in text and "%%" in text)
            or ("{" in text and ("{%" in text or "{{" in text))
            or ("+" in text and "#+" in text)
        ):
            self._find_inline()

    @cached_property
    def math(self) -> list[Range]:
        has_marks = "$" in self.text or "\\" in self.text
        return formulas(self._uncoded, self.body_start) if has_marks else []

    @cached_property
    def visible(self) -> str:
        """The text with code, comments and math blanked out."""
        return blank_out(self._uncoded, self.math) if self.math else self._uncoded

    @cached_property
    def markup(self) -> str:
        """`visible` without the brackets that a backslash makes plain characters."""
        return _ESCAPED_MARK.sub(ESCAPED * 2, self.visible) if "\\" in self.visible else self.visible

    @cached_property
    def mdx_comments(self) -> list[Range]:
        found = []
        end = self.body_start
        while (start := self.visible.find("{/*", end)) >= 0 and (end := self.visible.find("*/}", start)) >= 0:
            found.append((start, end + 3))
        return found

    @cached_property
    def conflicts(self) -> list[Range]:
        has_marks = ("<" in self.text and "<<<<<<<" in self.text) or (
            ">" in self.text and ">>>>>>>" in self.text
        )
        return conflicts(self._lines, self.code) if has_marks else []

    @property
    def headings(self) -> list[Heading]:
        return self.all_headings.sections

    @cached_property
    def all_headings(self) -> Headings:
        lines = self._visible_lines
        if self.conflicts:
            # The middle marker is no underline.
            middles = (lines.find("\n=======", start, end) for start, end in self.conflicts)
            lines = blank_out(lines, ((at + 1, at + 8) for at in middles if at >= 0))
        return find_headings(self.text, lines, self.body_start)

    @cached_property
    def tables(self) -> list[Range]:
        """Each table, from its header row to its last row."""
        if "|" not in self.text or self.text.find("-", self.body_start) < 0:
            return []
        lines = self._visible_lines
        found: list[Range] = []
        position = self.body_start + 1
        while rule := _TABLE_RULE.search(lines, position):
            position = rule.end()
            start = lines.rfind("\n", 0, rule.start())
            if "|" in rule[0] and "|" in lines[start : rule.start()]:
                ending = _QUOTED_TABLE_END if _QUOTED_LINE.match(lines, start) else _TABLE_END
                end = ending.search(lines, position)
                position = end.start() if end else len(lines)
                found.append((start, position - 1))
        return found

    @cached_property
    def _uncoded(self) -> str:
        return blank_out(self.text, self.code + self.comments)

    @cached_property
    def _visible_lines(self) -> str:
        if self.visible is self.text:
            return self._lines
        if all(self.text[end - 1] != "\n" for _, end in self.code):
            return "\n" + self.visible
        # A block of code takes in its last LF, which the next line's pattern needs.
        blocks = ((start, end - (self.text[end - 1] == "\n")) for start, end in self.code)
        return "\n" + blank_out(self.text, [*blocks, *self.comments, *self.math])

    def _find_inline(self) -> None:
        """Finds code spans and comments. They hide each other's markers, so whichever opens first wins."""
        text = blank_out(self.text, self.code)
        in_html = (
            [(*found.span(), True) for found in _HTML_CODE.finditer(text, self.body_start)]
            if "<" in text
            else []
        )
        in_tags = paired_tags(text, self.body_start)
        openings = sorted([*self._code_openings(text), *self._comment_openings(text), *in_html, *in_tags])
        inline: list[Range] = []
        position = 0
        for start, end, is_code in openings:
            if start >= position:
                (inline if is_code else self.comments).append((start, end))
                position = end
        blocks = [
            one for one in self.code if not covers(self.comments, one[0]) and not covers(inline, one[0])
        ]
        self.code = sorted(blocks + inline)

    def _code_openings(self, text: str) -> Iterator[tuple[int, int, bool]]:
        next_of_length: dict[int, int] = {}
        # The first break between blocks after `searched`, which moves back through the page with the runs.
        searched = next_break = len(text)
        for start, end in reversed([run.span() for run in _BACKTICKS.finditer(text, self.body_start)]):
            closed_at = next_of_length.get(end - start)
            next_of_length[end - start] = end
            if closed_at is None or (text[start - 1 : start] == "\\" and text[start - 2 : start] != "\\\\"):
                continue
            if closed_at - end > 200 or "\n" in text[end:closed_at]:
                found = _BLOCK_BREAK.search(text, end, searched)
                searched, next_break = end, found.start() if found else next_break
                if next_break < closed_at:
                    continue
            yield start, closed_at, True

    def _comment_openings(self, text: str) -> Iterator[tuple[int, int, bool]]:
        for opener, closer in (("<!--", "-->"), ("%%", "%%")):
            closed_at = 0
            for opening in re.finditer(opener, text) if opener[0] in text else ():
                if opening.start() < self.body_start or text[opening.start() - 1 : opening.start()].isdigit():
                    continue
                if closed_at < opening.end():
                    closed_at = text.find(closer, opening.end())
                    if closed_at < 0:
                        break
                yield opening.start(), closed_at + len(closer), False
