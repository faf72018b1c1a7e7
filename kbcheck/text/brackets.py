"""Wikilinks whose brackets do not pair up, told apart from nested lists, citations and indexing."""

from collections.abc import Iterator
from typing import NamedTuple

from kbcheck.text.links import WITH_LONE_BRACKET
from kbcheck.text.markdown import ESCAPED, Markdown
from kbcheck.text.patterns import BLOCK_START, LIST_MARKER, pattern
from kbcheck.text.spans import BLANK

UNCLOSED = "unclosed"
UNOPENED = "unopened"
DOUBLED = "doubled"
NESTED = "nested"
WRAPPED = "wrapped"

_LONGEST_NAME = 300
_LONGEST_ENTRY = 2000
_CUTS_OF_A_PROGRAM = 2
_ENTRY = pattern(rf"[ \t]*+(?:{LIST_MARKER}|\|)[ \t*]++\[(?!.\])[^\]]++\]")
_END_OF_ENTRY = pattern(r"[ \t\r|.…]*+(?:\n|\Z)")
_OPENING_WITH_END = pattern(r"\[\[(?:[^\[\]\n]*+(\]\])(?!\]))?")
_WITH_LABEL = pattern(rf"(?<=\[\[){WITH_LONE_BRACKET}(?=\]\](?!\]))")
_SHORT_OR_PATH = pattern(r"\S*[-|#/_.]\w|\S+(?: \S+){0,5}\Z")
_TOKEN = pattern(rf"[\[\]]|\n(?={BLOCK_START})")
_NAME = pattern(r"""(?![\s"'\d.,+-]*\Z|[\s"'\0:^])(?=.*[^\W\d_])[^=<>{}$\\;\0\x01]+""")
_NAME_PART = pattern(r"[^\[\]|#\r\n]*")
_LIST = pattern(r"\w{1,2}(?:, ?\S+)+|.*,\s*")


class Malformed(NamedTuple):
    start: int
    end: int
    kind: str


def malformed_links(page: Markdown) -> list[Malformed]:
    """Finds broken wikilinks, in page order and at most one for each run of brackets."""
    text = page.markup
    closings = _OPENING_WITH_END.findall(text) if "[" in text else []
    if all(closings) and len(closings) == (text.count("]]") if "]" in text else 0):
        return []
    text = _WITH_LABEL.sub(lambda inner: inner[0].replace("[", "(").replace("]", ")"), text)
    found: list[Malformed] = []
    for one in sorted(one for block in _blocks(text, page.body_start) for one in _flaws(text, *block)):
        if not found or one.start >= found[-1].end:
            found.append(one)
    cut = {one for one in found if one.kind == UNCLOSED and _ends_an_entry(text, one)}
    is_generated = sum(text[one.end - 1] != "]" for one in cut) >= _CUTS_OF_A_PROGRAM
    return [one for one in found if one not in cut] if is_generated else found


def _ends_an_entry(text: str, link: Malformed) -> bool:
    """Whether the broken link is at the end of a list's entry."""
    # A program that lists pages cuts each summary at some length, and would undo any repair.
    before = text[max(0, link.start - _LONGEST_ENTRY) : link.start].rpartition("\n")[2]
    return bool(_ENTRY.match(before) and _END_OF_ENTRY.match(text, link.end))


def _blocks(text: str, body_start: int) -> Iterator[tuple[dict[int, int], list[int], list[int]]]:
    """For each paragraph, item or row: where each `[` is closed, the `[` that are not, and the stray `]`."""
    pairs: dict[int, int] = {}
    opened: list[int] = []
    strays: list[int] = []
    for token in _TOKEN.finditer(text, body_start):
        if token[0] == "[":
            opened.append(token.start())
        elif token[0] == "]" and opened:
            pairs[opened.pop()] = token.start()
        elif token[0] == "]":
            strays.append(token.start())
        elif pairs or opened or strays:
            yield pairs, opened, strays
            pairs, opened, strays = {}, [], []
    yield pairs, opened, strays


def _flaws(text: str, pairs: dict[int, int], unclosed: list[int], strays: list[int]) -> Iterator[Malformed]:
    for start in unclosed:
        is_first = text.startswith("[[", start) and text[start - 1 : start] != "["
        if is_first and (end := _end_of_unclosed(text, start, pairs)):
            yield Malformed(start, end, UNCLOSED)
    openers = {end: start for start, end in pairs.items()} if strays else {}
    for stray in strays:
        opener = openers.get(stray - 1)
        if opener is not None and _opens_name(text, opener) and not _is_reference(text, opener):
            yield Malformed(opener, stray + 1, UNOPENED)
    for start, end in pairs.items():
        is_double = pairs.get(start + 1) == end - 1 and text[end + 1 : end + 2] != "("
        if is_double and (kind := _flaw_within(text, start, end, pairs)) and _opens_name(text, start):
            yield Malformed(start, end + 1, kind)


def _end_of_unclosed(text: str, start: int, pairs: dict[int, int]) -> int | None:
    if not _opens_name(text, start):
        return None
    line = text[start : start + _LONGEST_NAME].partition("\n")[0].rstrip()
    inner_end = pairs.get(start + 1)
    if inner_end is None:
        # Prose about wikilinks has a bare `[[` too.
        rest = line[2:].partition("[[")[0].rstrip()
        return start + 2 + len(rest) if _SHORT_OR_PATH.match(rest) else None
    # A Markdown link or a list that stands first in an aside.
    if text[inner_end + 1 : inner_end + 2] in ("(", "[") or text.startswith(("], [", "],["), inner_end):
        return None
    return min(inner_end + 1, start + len(line))


def _flaw_within(text: str, start: int, end: int, pairs: dict[int, int]) -> str | None:
    """What is wrong inside a pair of double brackets, if anything."""
    if end - start > _LONGEST_NAME:
        return None
    if pairs.get(start + 2) == end - 2:
        return DOUBLED if pairs.get(start + 3) == end - 3 else None
    inner = text.find("[[", start + 2, end)
    if inner >= 0 and pairs.get(inner + 1) == pairs[inner] - 1 and _opens_name(text, inner):
        return NESTED
    return WRAPPED if "\n" in text[start:end] else None


def _opens_name(text: str, start: int) -> bool:
    """Whether what follows the brackets here could be the name of a page."""
    before = text[start - 1 : start]
    if (
        before in (BLANK, ESCAPED)
        or (before.isascii() and before.isalnum())
        or before in (")", "=", "?", "&", "`", "^")
    ):
        return False
    name = _NAME_PART.match(text[start : start + _LONGEST_NAME].lstrip("[#"))
    assert name
    return bool(_NAME.fullmatch(name[0].removesuffix("\\"))) and not _LIST.fullmatch(name[0])


def _is_reference(text: str, opener: int) -> bool:
    return text[opener - 1 : opener] == "]"
