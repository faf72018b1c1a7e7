"""Whether a page has the place that a `#fragment` names, by the linking page's dialect.

Tools differ in what they do with punctuation, and plugins change it, so only letters and digits are compared. A
dialect is stricter than that only where its tool is sure to miss.
"""

from functools import cached_property
from typing import NamedTuple

from kbcheck.text.anchors import COMMENTED, GENERATED, anchor_keys, has_anchor, mkdocs_keys
from kbcheck.text.chars import fold
from kbcheck.text.links import percent_decoded
from kbcheck.text.patterns import pattern

_NEITHER_WORD_NOR_HYPHEN = pattern(r"[^\w-]+|_")


class AnchorStyle(NamedTuple):
    takes_ascii_slugs: bool = True
    """A slug may have lost its accents and other letters beyond ASCII."""
    takes_slugs_in_wikilinks: bool = True
    takes_heading_text: bool = True
    """A Markdown link may spell a heading with its spaces."""
    has_percent_comments: bool = False


class Anchors:
    def __init__(self, anchors: list[str], style: AnchorStyle) -> None:
        if style.has_percent_comments:
            anchors = [anchor for anchor in anchors if not anchor.startswith(COMMENTED)]
        self._anchors, self._style = anchors, style
        self.headings = [anchor for anchor in anchors if anchor[:1] not in "^#"]
        self._keys = anchor_keys(anchors) | (mkdocs_keys(anchors) if style.takes_ascii_slugs else set())

    def has(self, fragment: str, *, is_wikilink: bool) -> bool:
        # Excalidraw names the parts of a drawing so.
        if GENERATED in self._keys or (fragment.startswith("^") and "=" in fragment):
            return True
        if not has_anchor(self._keys, fragment):
            return False
        text = percent_decoded(fragment)
        if is_wikilink and not self._style.takes_slugs_in_wikilinks:
            return not self._is_only_a_slug(text)
        is_text = " " in text and not text.startswith(":~:") and f"#{text}" not in self._anchors
        return is_wikilink or self._style.takes_heading_text or not is_text

    def _is_only_a_slug(self, fragment: str) -> bool:
        """Whether it has hyphens where its heading has spaces."""
        key = _with_hyphens(fragment)
        return "-" in key and key not in self._hyphens_kept and key.replace("-", "") in self._hyphens_dropped

    @cached_property
    def _hyphens_kept(self) -> set[str]:
        return {_with_hyphens(anchor) for anchor in self._anchors}

    @cached_property
    def _hyphens_dropped(self) -> set[str]:
        return {_with_hyphens(heading).replace("-", "") for heading in self.headings}


def _with_hyphens(text: str) -> str:
    return _NEITHER_WORD_NOR_HYPHEN.sub("", fold(text))
