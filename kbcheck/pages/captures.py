"""Sources that lie among notes, known by what the program that made them left behind."""

from kbcheck.pages.document import Document
from kbcheck.text.patterns import pattern
from kbcheck.text.scalars import list_of, text_of

# MinerU names a figure by its hash, and Marker by its page.
_EXTRACTED_FIGURE = pattern(r"\]\((?:images/[0-9a-f]{64}\.jpg|_page_\d+_(?:Figure|Picture)_\d+\.\w+)\)")
_PYMUPDF_MARK = pattern(r"\n(?:<!-- Start of picture text -->|\*\*==> picture \[)")
_CONVERSION_KEYS = frozenset(
    (
        "sha256",
        "converted",
        "converted_at",
        "converted_from",
        "converted_by",
        "converter",
        "extracted_from",
        "ocr",
    )
)
# A note that was converted from another editor's format is still its author's.
_LONGEST_NOTE = 20_000


def is_capture(document: Document) -> bool:
    """A converted book or PDF, or a page from Obsidian's web clipper or its Slurp plugin."""
    values = document.values
    if "clippings" in list_of(values.get("tags")) and text_of(values.get("source")).startswith("http"):
        return True
    if "slurped" in values or len(_PYMUPDF_MARK.findall(document.text)) > 1:
        return True
    if not _CONVERSION_KEYS.isdisjoint(values) and len(document.body) > _LONGEST_NOTE:
        return True
    return not values and len(_EXTRACTED_FIGURE.findall(document.text)) > 1
