"""Headings: after hashes or underlined, at the top of a page or inside a quotation or list."""

from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple

from kbcheck.text.patterns import CONTAINERS, LIST_MARKER, pattern
from kbcheck.text.spans import BLANK

_MAX_WRAPPED_LINES = 8
_LONGEST_PREFIX = 100
_HASHES = pattern(r"(#(?<=[\n \t>]#)#{0,5})(?:[ \t][^\n]*|(?=\r?\n)|\Z)")
_UNDERLINE = pattern(r"\n(?<!\n\n)([ \t>]{0,40}+)(?:=++|-++)[ \t\r]*+(?=\n|\Z)")
_CONTAINERS = pattern(CONTAINERS)
_NO_PARAGRAPH = pattern(rf"\s*\Z|#{{1,6}}(?:\s|\Z)|\||(?:[-=]+|[*_ ]{{3,}}|{LIST_MARKER})\s*\Z")


class Heading(NamedTuple):
    level: int
    text: str
    start: int
    end: int


class Headings(NamedTuple):
    sections: list[Heading]
    """Those that divide the page. Of an underlined paragraph, that is its last line."""
    others: list[str]
    """The text of those in a quotation or list, and the whole of each underlined paragraph."""


def find_headings(text: str, lines: str, body_start: int) -> Headings:
    """Finds the headings.

    `lines` is the text after an LF, with all but prose blanked out. Its offsets are one too high.
    """
    sections = []
    others = []
    for found in _HASHES.finditer(lines, body_start + 1):
        start, end = found.span()
        if lines[start - 1] == "\n":
            line_start = start - 1
        else:
            line_start = lines.rfind("\n", max(0, start - _LONGEST_PREFIX), start)
            if line_start < 0 or not _CONTAINERS.fullmatch(lines, line_start + 1, start):
                continue
        title = _without_hashes(text[found.end(1) - 1 : end - 1])
        if start - line_start <= 4 and not lines[line_start + 1 : start].strip(" "):
            sections.append(Heading(len(found[1]), title, line_start, end - 1))
        elif title:
            others.append(title)
    for underline in _UNDERLINE.finditer(lines, body_start + 1):
        paragraph = list(_lines_above(text, lines, body_start, underline.start()))
        if not paragraph:
            continue
        start, _, title = paragraph[0]
        first_prefix = paragraph[-1][1]
        is_nested = bool(first_prefix.strip() or underline[1].strip()) or len(first_prefix.expandtabs(4)) > 3
        if not _is_under(first_prefix, underline[1]):
            continue
        if not is_nested:
            sections.append(Heading(1 if "=" in underline[0] else 2, title, start, underline.end() - 1))
        if is_nested or len(paragraph) > 1:
            others.append(" ".join(line for _, _, line in reversed(paragraph)))
    return Headings(sorted(sections, key=attrgetter("start")), others)


def _lines_above(text: str, lines: str, body_start: int, end: int) -> Iterator[tuple[int, str, str]]:
    """The start, container marks and content of each line of the paragraph that ends here, from the last."""
    for _ in range(_MAX_WRAPPED_LINES):
        start = lines.rfind("\n", 0, end)
        marks = _CONTAINERS.match(lines, start + 1, end)
        if start < body_start or not marks:
            return
        content, written = lines[marks.end() : end], text[marks.end() - 1 : end - 1]
        is_block = content.startswith(BLANK) and (
            "\n" in written
            or written.lstrip(" \t>").startswith(("```", "~~~", "$$"))
            or written[0] not in "`$"
        )
        if is_block or _NO_PARAGRAPH.match(content):
            return
        yield start, marks[0], written.strip()
        if marks[0].strip(" \t>"):
            return
        end = start


def _is_under(prefix: str, underline_prefix: str) -> bool:
    """Whether the underline is in the paragraph's own quotation or list item. Outside it, it is a rule."""
    if prefix.count(">") != underline_prefix.count(">"):
        return False
    inner, under = (marks.expandtabs(4).rpartition(">")[2] for marks in (prefix, underline_prefix))
    return (len(inner) if inner.strip() else 0) <= len(under) <= len(inner) + 3


def _without_hashes(written: str) -> str:
    written = written.strip()
    if written.endswith("#"):
        bare = written.rstrip("#")
        if not bare or bare[-1] in " \t":
            return bare.rstrip()
    return written
