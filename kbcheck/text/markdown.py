"""The regions of a Markdown page: code, comments, math, headings and tables.

A CommonMark parser would give no offsets for inline spans, know no wikilinks or `%%` comments, and take ten
times as long. Every scan here is linear in the size of the page.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from kbcheck.text.formulas import formulas
from kbcheck.text.indented_code import indented_blocks
from kbcheck.text.patterns import pattern
from kbcheck.text.spans import Range, blank_out, covers

# Line patterns begin with the LF before the line, because `re` finds a literal far faster than `^`.
_FENCE = pattern(r"\n([ \t>]{0,40}(?:(?:[-*+]|\d{1,9}[.)])[ \t]{1,4}(?:> ?)?){0,4})(`{3,}|~{3,})([^\n]*)")
_UNQUOTED_LINE = pattern(r"\n(?![ \t]{0,40}>)")
_QUOTED_LINE = pattern(r"\n[ \t]{0,40}>")
_UNINDENTED_LINE = pattern(r"\n(?=\S)")
_BACKTICKS = pattern(r"``*")
_BLOCK_BREAK = pattern(r"\n[ \t]{0,40}(?:\r?\n|[-*+#|] |#{2,6} |\d{1,9}[.)] |\0)")
_HTML_CODE = pattern(r"(?i)<(code|pre|script|style|kbd)\b(?:[^<]{1,4000}+|<(?!/?\1\b)){0,50}</\1>")
_ATX_HEADING = pattern(r"\n {0,3}(#{1,6})(?:[ \t]([^\n]*)|(?=\r?\n)|\Z)")
_UNDERLINE = pattern(r"\n(?:==+|--+)[ \t\r]*(?=\n|\Z)")
_NOT_SETEXT = pattern(r"[ \t]*(?:\Z|[-*+>#|]\s|[#>|\0]|\d{1,9}[.)]\s|[-=*_]{3})| {4}")
_TABLE_RULE = pattern(r"\n[ \t>|:]{0,80}-[-:| \t]*\r?(?=\n|\Z)")
_NO_ROW = r" {0,3}(?:#{1,6}|[-*+]|\d{1,9}[.)]) (?! *\|)|[^|\n]*(?:\n|\Z)"
_TABLE_END = pattern(rf"\n(?:[ \t]{{0,40}}>|{_NO_ROW})")
_QUOTED_TABLE_END = pattern(rf"\n(?:{_NO_ROW})")


class Heading(NamedTuple):
    level: int
    text: str
    start: int
    end: int


class Markdown:
    """One page. Offsets index the whole text; the frontmatter, `text[:body_start]`, has no regions."""

    def __init__(self, text: str, body_start: int = 0) -> None:
        self.text = text
        self.body_start = body_start
        self.code: list[Range] = []
        self.comments: list[Range] = []
        # Led by an LF so that the first line is like the others; offsets in it are one too high.
        self._lines = "\n" + text
        # Looking for one character is many times quicker than looking for several.
        has_backticks = "`" in text
        if (has_backticks and "```" in text) or ("~" in text and "~~~" in text):
            self.code += self._fences()
        if text.find("    ", body_start) >= 0 or "\t" in text:
            self.code = sorted([*self.code, *indented_blocks(self._lines, body_start, self.code)])
        if (
            has_backticks
            or ("<" in text and ("<!--" in text or "</" in text))
            or ("%" in text and "%%" in text)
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
    def headings(self) -> list[Heading]:
        text = self.text
        lines = self._visible_lines
        found = [
            Heading(len(match[1]), _heading_text(text[match.end(1) - 1 : match.end() - 1]), start, end - 1)
            for match in _ATX_HEADING.finditer(lines, self.body_start)
            for start, end in (match.span(),)
        ]
        if lines.find("\n--", self.body_start) < 0 and ("=" not in lines or "\n==" not in lines):
            return found
        for underline in _UNDERLINE.finditer(lines, self.body_start + 1):
            start = lines.rfind("\n", 0, underline.start())
            title = lines[start + 1 : underline.start()]
            if start >= self.body_start and not _NOT_SETEXT.match(title.rstrip()):
                written = text[start : underline.start() - 1].strip()
                found.append(Heading(1 if "=" in underline[0] else 2, written, start, underline.end() - 1))
        return sorted(found, key=lambda heading: heading.start)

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

    def _fences(self) -> Iterator[Range]:
        lines = self._lines
        position = self.body_start
        while opening := _FENCE.search(lines, position):
            prefix, marker, info = opening.groups()
            position = opening.end()
            if marker[0] == "`" and "`" in info:
                continue
            position = self._fence_end(prefix, marker, position)
            yield opening.start(), min(position, len(self.text))

    def _fence_end(self, prefix: str, marker: str, position: int) -> int:
        lines = self._lines
        # A fence inside a quotation or a list item cannot outlive it.
        container = _UNQUOTED_LINE if ">" in prefix else _UNINDENTED_LINE if prefix.strip() else None
        if container is None and len(prefix.expandtabs(4)) >= 4:
            # With no partner at its own depth, it is a line of indented code.
            partner = _FENCE.search(lines, position)
            container = None if partner and partner[1] == prefix else _UNINDENTED_LINE
        while True:
            closing = _FENCE.search(lines, position)
            limit = closing.start() + 1 if closing else len(lines)
            if container and (left := container.search(lines, position, limit)) and left.end() < limit:
                return left.start()
            if not closing:
                return len(lines)
            position = closing.end()
            if (
                closing[2].startswith(marker)
                and not closing[3].strip()
                and not closing[1].strip(" \t>")
                and closing[1].count(">") == prefix.count(">")
                and len(closing[1]) <= len(prefix) + 3
            ):
                return position

    def _find_inline(self) -> None:
        """Code spans and comments hide each other's markers, so whichever opens first wins."""
        text = blank_out(self.text, self.code)
        in_html = (
            [(*found.span(), True) for found in _HTML_CODE.finditer(text, self.body_start)]
            if "<" in text
            else []
        )
        openings = sorted([*self._code_openings(text), *self._comment_openings(text), *in_html])
        position = 0
        for start, end, is_code in openings:
            if start >= position:
                (self.code if is_code else self.comments).append((start, end))
                position = end
        self.code = [found for found in sorted(self.code) if not covers(self.comments, found[0])]

    def _code_openings(self, text: str) -> Iterator[tuple[int, int, bool]]:
        next_of_length: dict[int, int] = {}
        breaks: list[int] | None = None
        for start, end in reversed([run.span() for run in _BACKTICKS.finditer(text, self.body_start)]):
            closed_at = next_of_length.get(end - start)
            next_of_length[end - start] = end
            if closed_at is None or (text[start - 1 : start] == "\\" and text[start - 2 : start] != "\\\\"):
                continue
            if closed_at - end > 200 or "\n" in text[end:closed_at]:
                if breaks is None:
                    breaks = [*(found.start() for found in _BLOCK_BREAK.finditer(text)), len(text)]
                if breaks[bisect_left(breaks, end)] < closed_at:
                    continue
            yield start, closed_at, True

    def _comment_openings(self, text: str) -> Iterator[tuple[int, int, bool]]:
        for opener, closer in (("<!--", "-->"), ("%%", "%%")):
            closed_at = 0
            for opening in re.finditer(opener, text) if opener in text else ():
                if opening.start() < self.body_start or text[opening.start() - 1 : opening.start()].isdigit():
                    continue
                if closed_at < opening.end():
                    closed_at = text.find(closer, opening.end())
                    if closed_at < 0:
                        break
                yield opening.start(), closed_at + len(closer), False


def _heading_text(written: str) -> str:
    written = written.strip()
    if written.endswith("#"):
        bare = written.rstrip("#")
        if not bare or bare[-1] in " \t":
            return bare.rstrip()
    return written
