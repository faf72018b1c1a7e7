"""Sources that lie among notes, known by what the program that made them left behind."""

from kbcheck.pages.document import Document
from kbcheck.text.patterns import pattern
from kbcheck.text.scalars import list_of, text_of

# MinerU names a figure by its hash, and Marker by its page.
_EXTRACTED_FIGURE = pattern(r"\]\((?:images/[0-9a-f]{64}\.jpg|_page_\d+_(?:Figure|Picture)_\d+\.\w+)\)")


def is_capture(document: Document) -> bool:
    """Whether it is a page from Obsidian's web clipper, or a PDF that MinerU or Marker converted."""
    values = document.values
    if "clippings" in list_of(values.get("tags")) and text_of(values.get("source")).startswith("http"):
        return True
    return not values and len(_EXTRACTED_FIGURE.findall(document.text)) > 1
