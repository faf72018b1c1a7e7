"""The text that stands only for a link, and goes with it: a list's item, an index's row, a place in a run of links."""

from kbcheck.text import links
from kbcheck.text.markdown import Markdown
from kbcheck.text.patterns import LIST_MARKER, pattern
from kbcheck.text.spans import Range, covers, line_end

_LONGEST_GLOSS = 200
"""In an article, more than this after a link is the article's own text."""
_ORNAMENT = r"[^\w\[\]()|#\n]*+_*"
_ITEM = pattern(rf"([ \t>]*+){LIST_MARKER}[ \t]")
# An article's numbered items are steps, or references that are cited by number.
_OPENS_AN_ITEM = pattern(rf"[ \t>]*+[-*+][ \t]{_ORNAMENT}")
_OPENS_AN_INDEX_LINE = pattern(r"[^\w\[\]|#]*+(?:[\d_]++[^\w\[\]|#]*+)*+")
_OPENS_A_CELL = pattern(rf"[^\[\]]*\|{_ORNAMENT}")
_CLOSING = r"[ \t*_]*+"
_ENDS_AN_ENTRY = pattern(rf"{_CLOSING}(?:[(（][^()（）]*[)）]{_CLOSING})?(?:[.,;。]?\s*\Z|[:：—–→]|--?\s)")
_ENDS_A_CELL = pattern(rf"{_CLOSING}(?:\||\s*\Z)")
_SEPARATOR = r"[ \t]*+[,;·•、，|][ \t]*+|[ \t]++(?:/[ \t]++)?"
_ANY_LINK = r"\[\[[^\[\]]*+\]\]|\[[^\[\]]*+\]\([^()]*+\)"
_LEAD_IN = rf"(?:[^\[\]]*[:：][*_]*+|[ \t>]*+(?:{LIST_MARKER}[ \t])?)[ \t]*+"
_LEAD = pattern(_LEAD_IN)
_RUN = pattern(rf"{_LEAD_IN}((?:{_ANY_LINK})(?:(?:{_SEPARATOR})(?:{_ANY_LINK}))++)[.。,、，]?\s*")
# Such a dot is never part of a sentence, so it parts members whatever else they hold.
_DOTTED = pattern(r"[^·•\s](?:[^·•]*[^·•\s])?")
_MEMBER = pattern(_ANY_LINK)
_INDENT = pattern(r"[ \t>]*")
_NEEDS_A_GAP = pattern(r" {0,3}(?:-+[ \t\r]*(?:\n|\Z)|\d+[.)][ \t])")
_ENDS_BY_ITSELF = pattern(rf"[ \t]|#+ |{LIST_MARKER}[ \t]")
_TITLE_BELOW = pattern(r"""\n[ \t>]*+(?:"[^"\n]*"|'[^'\n]*'|\([^()\n]*\))[ \t\r]*+(?=\n|\Z)""")
_TABLE_RULE = pattern(r"\n[ \t>|:]*-[-:| \t]*\r?(?:\n|\Z)")


def entry_of(page: Markdown, start: int, end: int, *, is_index: bool) -> Range | None:
    """The whole lines that are an entry for the link between these offsets, if it is not part of a sentence."""
    text = page.text
    first, last = text.rfind("\n", 0, start) + 1, line_end(text, end)
    before, after = text[first:start], text[end:last]
    if covers(page.tables, start):
        is_row = _OPENS_A_CELL.fullmatch(before) and _ENDS_A_CELL.match(after)
        return (first, last + 1) if is_index and is_row and not _TABLE_RULE.match(text, last) else None
    if item := _ITEM.match(before):
        opening = _OPENS_AN_INDEX_LINE if is_index else _OPENS_AN_ITEM
        if opening.fullmatch(before) and (is_index or _ENDS_AN_ENTRY.match(after)):
            below = _end_of_item(text, last, len(item[1].expandtabs(4)))
            # Words on the next line may go on with a sentence that the link starts.
            rest = text[end : (below or 0) - 1]
            is_entry = is_index or (_ENDS_AN_ENTRY.match(rest) and len(rest) <= _LONGEST_GLOSS)
            return (first, below) if below and is_entry else None
        return None
    is_bare = not (before + after).strip()
    is_described = is_index and _OPENS_AN_INDEX_LINE.fullmatch(before) and _ENDS_AN_ENTRY.match(after)
    neighbours = text[page.body_start : first].split("\n")[-2:-1] + text[last + 1 :].split("\n", 1)[:1]
    stands_apart = text[start] == "!" or all(line.strip()[:1] in "[!#" for line in neighbours)
    return (first, last + 1) if (is_bare or is_described) and stands_apart else None


def _end_of_item(text: str, end: int, indent: int) -> int | None:
    """The offset after the item whose first line ends at `end`. None if it has parts that need it."""
    at, is_after_blank = end + 1, False
    while at < len(text):
        line = text[at : line_end(text, at)]
        at += len(line) + 1
        if not line.strip(" \t\r>"):
            is_after_blank = True
        elif len(_INDENT.findall(line)[0].expandtabs(4)) <= indent:
            if not is_after_blank and not _ITEM.match(line) and line.lstrip(" \t>")[:1].isalnum():
                return None
            break
        elif not (is_after_blank or _ITEM.match(line) or "::" in line):
            end = at - 1
        else:
            return None
    return end + 1


def definition_around(page: Markdown, at: int) -> Range | None:
    """The whole lines of the link definition at this offset. None if an item's marker would go with them."""
    text = page.text
    for link in links.body_links(page):
        if link.shape == links.DEFINED and link.start <= at < link.end:
            first, last = text.rfind("\n", 0, link.start) + 1, line_end(text, link.end)
            title = None if text[link.end : last].strip() else _TITLE_BELOW.match(text, last)
            if _INDENT.fullmatch(text, first, link.start):
                return first, (title.end() if title else last) + 1
    return None


def run_around(page: Markdown, start: int, end: int) -> list[Range]:
    """The members of a row of links, such as `See also: [[a]], [[b]]`, if the link between these offsets is one."""
    text = page.text
    first, last = text.rfind("\n", 0, start) + 1, line_end(text, end)
    if run := _RUN.fullmatch(text, first, last):
        members = [member.span() for member in _MEMBER.finditer(text, *run.span(1))]
    else:
        lead = _LEAD.match(text, first, last)
        members = [member.span() for member in _DOTTED.finditer(text, lead.end() if lead else first, last)]
    has_links = sum(text.startswith("[", at) for at, _ in members) > 1
    return members if has_links and (start, end) in members and not covers(page.tables, start) else []


def with_spare_blank(text: str, first: int, last: int) -> Range:
    """Lines that go, with a blank line that would otherwise be doubled or end the page.

    They leave a blank line where the text above would otherwise swallow the rule or the list below.
    """
    above = text.rfind("\n", 0, max(first - 1, 0)) + 1
    is_below_a_blank = first > 0 and not text[above:first].strip()
    ends_a_paragraph = _NEEDS_A_GAP.match(text, last) and _ITEM.match(text, first)
    if first > 0 and ends_a_paragraph and not (is_below_a_blank or _ENDS_BY_ITSELF.match(text, above)):
        return first, last - (2 if text.endswith("\r\n", 0, last) else 1)
    is_above_a_blank = last >= len(text) or not text[last : line_end(text, last)].strip()
    return (above if is_below_a_blank and is_above_a_blank else first), last
