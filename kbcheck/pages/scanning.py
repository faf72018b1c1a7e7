"""One document's bytes to its mentions of a topic's terms."""

import sys
from array import array
from functools import cache
from zlib import crc32

from kbcheck.pages.record import Mention, Scan
from kbcheck.text.borrowed import borrowed_ranges
from kbcheck.text.chars import fold
from kbcheck.text.decoding import UnreadableError, read_text
from kbcheck.text.markdown import Markdown
from kbcheck.text.mentions import find_occurrences
from kbcheck.text.spans import Locator, covers
from kbcheck.text.surroundings import can_hold_link, is_incidental, is_plain_use, overlaps_name
from kbcheck.text.terms import Dictionary, word_pieces

_MAX_SPELLINGS = 8


def page_of(content: bytes | UnreadableError, body_line: int) -> Markdown:
    """The file's Markdown, empty if it cannot be read. `body_line` saves parsing the frontmatter again."""
    try:
        text = read_text(content) if isinstance(content, bytes) else ""
    except UnreadableError:
        text = ""
    body = text.split("\n", max(body_line - 1, 0))[-1]
    return Markdown(text, len(text) - len(body))


def scan_page(
    page: Markdown,
    dictionary: Dictionary,
    *,
    skips_incidental: bool = True,
    keeps_first: bool = True,
    name: str = "",
) -> Scan:
    """For each term: the first plain use of each spelling, and with `keeps_first` its first mention of any kind.

    `name` is the page's own.
    """
    scan: Scan = {}
    settled = set()
    locator = Locator(page.text)
    borrowed = cache(lambda: borrowed_ranges(page))
    for start, end, keys in find_occurrences(page, dictionary):
        written = page.text[start:end]
        if written in settled:
            continue
        is_plain = is_plain_use(page, start, end) and not covers(borrowed(), start)
        if is_plain and skips_incidental:
            is_plain = not (is_incidental(page, start, end) or overlaps_name(page, start, end, name))
        if is_plain:
            settled.add(written)
        for key in keys:
            found = scan.setdefault(key, [])
            if (keeps_first and not found) or (is_plain and len(found) < _MAX_SPELLINGS):
                can_link, in_table = can_hold_link(page, start, end), covers(page.tables, start)
                found.append(Mention(written, locator.span(start, end), is_plain, can_link, in_table))
    return scan


def word_signature(text: str) -> str:
    """One character for each distinct word. A text can hold a term only if it has all of the term's."""
    # Neither NUL nor a surrogate, so that it can be stored as text.
    codes = array("H", [crc32(word) % 0xD700 + 1 for word in word_pieces(fold(text))])
    return codes.tobytes().decode(f"utf-16-{sys.byteorder[0]}e")
