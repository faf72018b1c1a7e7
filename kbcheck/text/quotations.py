"""Displayed quotations: blockquotes that open with a quotation mark or are attributed, and items under `Quotes`."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from kbcheck.text.markdown import Markdown
from kbcheck.text.patterns import LIST_MARKER, pattern

_CLOSERS = {'"': '"', "“": "”", "„": "“”", "«": "»", "»": "«", "「": "」", "『": "』"}
_SPEAKER = r"(?:[*_]{0,2}+[^\W\d_][\w .'-]{0,40}+[*_]{0,2}+[:：][*_]{0,2}+ ?)"
_OPENING = pattern(
    rf"\n(?P<lead>[ \t]{{0,8}}+(?:{LIST_MARKER} ++)?+(?:>[ \t]{{0,4}}+)*+)"
    rf"(?P<speaker>(?<=[> ]){_SPEAKER})?[*_]{{0,3}}+(?P<mark>[{''.join(_CLOSERS)}])"
)
_PARAGRAPH_END = pattern(rf"\n[ \t>]{{0,40}}+(?:\r?\n|\Z|{LIST_MARKER} |#{{1,6}} )")
_MARK = pattern('["“”„«»「」『』]')
_OF_QUOTATIONS = pattern(
    r"(?i)\bquot(?:e|ation|able)|\bzitat|\bcitazion|\bcitaç|цитат|引用|引文|金句|语录|摘录|인용"
)
_LEAD_IN = pattern(r">[ \t]*(?:\[!.*|.*[:：][*_]*)?\s*|[^>].*|")
_INTRODUCTION = pattern(r"[:：][*_>\s]*\Z")
_OF_EXAMPLES = pattern(
    r"(?i)\b(?:examples?|prompts?|templates?|e\.g|imagine|suppose"
    r"|(?:users?|you|might|could|may)(?: \w+)? (?:ask|say|type)s?)\b"
    r"|示例|例如|比如|提示词|例えば|プロンプト|예시|예를"
)
_ATTRIBUTION = pattern(r"[>\s]{1,20}[*_]*(?:[—–―]|--)(?!-).*")
_BLOCKQUOTE = pattern(
    r"\n> ?(?:\[!(?i:quote|cite)\].*\n> ?)?(\S[^\r\n]*+(?:\r?\n> ?(?![—–―]|--)\S[^\r\n]*+)*+)"
)
_LONGEST = 4000


class Quotation(NamedTuple):
    start: int
    end: int
    """These take in the quotation marks."""
    has_marks: bool
    before: int
    after: int
    """Its source may be named between these: in its paragraph, a line that leads in, or one that attributes it."""
    is_doubtful: bool = False
    """It is brought in as an example or under a label, so it may be nobody's words."""


def quotations(page: Markdown) -> list[Quotation]:
    if ">" not in page.text and not _OF_QUOTATIONS.search("\n".join(one.text for one in page.headings)):
        return []
    found = list(_marked(page))
    return sorted([*found, *_attributed(page, [one.start for one in found])])


def _attributed(page: Markdown, marked: list[int]) -> Iterator[Quotation]:
    """Blockquotes that need no marks, since a line with a dash says whose words they are."""
    for block in _BLOCKQUOTE.finditer(page.visible, max(page.body_start - 1, 0)):
        start, end = block.span(1)
        attribution = _ATTRIBUTION.match(page.text, end)
        if attribution and bisect_left(marked, start) == bisect_left(marked, end) and page.text[start] != "[":
            yield Quotation(start, end, False, start, attribution.end())


def _marked(page: Markdown) -> Iterator[Quotation]:
    text, position, last_end = page.text, max(page.body_start - 1, 0), -1
    # Offsets in it are one too high, so a match starts where its line does in the text.
    lines = "\n" + page.visible
    while opening := _OPENING.search(lines, position):
        line, start, position = opening.start(), opening.start("mark") - 1, opening.end()
        if line < page.body_start:
            continue
        if ">" in opening["lead"]:
            above = text.rfind("\n", 0, max(line - 1, 0)) + 1
            if above > last_end and not _LEAD_IN.fullmatch(text[above:line].strip()):
                continue
        elif not _is_under_quotations(page, line):
            continue
        limit = found.start() if (found := _PARAGRAPH_END.search(text, start, start + _LONGEST)) else 0
        limit = limit or min(len(text), start + _LONGEST)
        if end := _end_of(text, start, limit):
            position = last_end = end
            lead_in = _INTRODUCTION.search(text, max(line - 20, 0), line)
            before = lead_in.start() if lead_in else line
            attribution = _ATTRIBUTION.match(text, limit)
            is_doubtful = bool(opening["speaker"]) or (bool(lead_in) and _brings_an_example(text, before))
            yield Quotation(
                start, end, True, before, attribution.end() if attribution else limit, is_doubtful
            )


def _brings_an_example(text: str, colon: int) -> bool:
    """Whether the last few words before the colon say so."""
    words = text[max(colon - 40, 0) : colon].rpartition("\n")[2]
    return bool(_OF_EXAMPLES.search(words))


def _is_under_quotations(page: Markdown, offset: int) -> bool:
    above = bisect_left(page.headings, offset, key=lambda heading: heading.start)
    return above > 0 and bool(_OF_QUOTATIONS.search(page.headings[above - 1].text))


def _end_of(text: str, start: int, limit: int) -> int:
    """The offset after the closing mark, or 0. A quotation may hold others."""
    opener, depth = text[start], 1
    for found in _MARK.finditer(text, start + 1, limit):
        mark, before, after = found[0], text[found.start() - 1], text[found.end() : found.end() + 1]
        if mark == opener == '"':
            is_opening = before in " \t\n([" and bool(after.strip())
            depth += 1 if is_opening else -(not after.isalnum() or depth > 1)
        else:
            depth += (mark == opener) - (mark in _CLOSERS[opener])
        if depth == 0:
            return found.end()
    return 0
