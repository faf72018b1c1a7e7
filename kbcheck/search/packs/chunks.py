"""A visible page as the chunks of a pack. Nothing but the page's own path and words goes in."""

from collections.abc import Iterator
from hashlib import sha256
from typing import NamedTuple
from unicodedata import normalize

from kbcheck.kb.documents import stem_of
from kbcheck.search.packs.public_document import PublicDocument
from kbcheck.search.passages import anchor_of, passages_of
from kbcheck.text.patterns import pattern

_NOT_SLUG = pattern(r"[^a-z0-9]+")
_FIRST_LINE = pattern(r"(?i)\s{0,20}#{1,6} ([^\n]{1,300})|([^\n]{1,1000}?) \([^\n]{1,1000}\.md\)\r?\n")
_LONGEST_SLUG = 60


class PageChunk(NamedTuple):
    id: str
    heading: str
    text: str


def chunks_of(document: PublicDocument) -> Iterator[PageChunk]:
    """An id depends only on the page's path and the section's heading, so an edit elsewhere leaves it be."""
    page = document.page
    counts: dict[str, int] = {}
    for passage in passages_of(page):
        anchor = anchor_of(document.name, passage.fragment)
        count = counts[anchor] = counts.get(anchor, 0) + 1
        trail = passage.trail[1:] if passage.trail[:1] == [document.title] else passage.trail
        heading = " > ".join([document.title, *trail])
        # A link would not lead anywhere in a pack, so the page is only named.
        text = f"{heading} ({document.name})\n\n{page.text[passage.start : passage.end]}\n"
        part = f" (part {passage.window + 1})" if passage.window else ""
        yield PageChunk(_chunk_id(document.name, passage.fragment, count), heading + part, text)


def title_of_chunk(data: bytes) -> str:
    """From the line that `chunks_of` starts a chunk with, or the heading that another tool's starts with."""
    found = _FIRST_LINE.match(data[:4000].decode(errors="replace"))
    return (found[1] or found[2]).partition(" > ")[0].strip() if found else ""


def _chunk_id(path: str, fragment: str, count: int) -> str:
    words = normalize("NFKD", " ".join(dict.fromkeys((stem_of(path).casefold(), fragment.casefold()))))
    slug = _NOT_SLUG.sub("-", words.encode("ascii", "ignore").decode()).strip("-")[:_LONGEST_SLUG].rstrip("-")
    digest = sha256(f"{path}\0{fragment}\0{count}".encode(errors="backslashreplace")).hexdigest()[:12]
    return f"{slug}-{digest}".lstrip("-")
