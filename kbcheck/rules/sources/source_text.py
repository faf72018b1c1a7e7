"""The text of the sources that a page names."""

from kbcheck.links.lookup import Resolution
from kbcheck.pages.roles import SOURCE, UNLOADED
from kbcheck.rules.base.page import Page
from kbcheck.text.decoding import UnreadableError, read_text

_PLAIN_TEXT = (".txt", ".srt", ".vtt")


def is_text_source(page: Page, found: Resolution) -> bool:
    """Whether the link surely reaches a source that kbcheck can read."""
    if found.path is None or found.is_opaque:
        return False
    if outline := page.outline(found.path):
        return outline.role in (SOURCE, UNLOADED) and outline.is_read
    return found.path.lower().endswith(_PLAIN_TEXT)


def text_of_source(page: Page, path: str) -> str:
    """Empty if it is not UTF-8 text."""
    try:
        return read_text(page.read(path))
    except UnreadableError:
        return ""
