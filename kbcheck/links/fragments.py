"""Whether a page has the place that a `#fragment` names, by the linking page's dialect.

Tools differ in what they do with punctuation, and plugins change it, so only letters and digits are compared. A
dialect is stricter than that only where its tool is sure to miss.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain, pairwise
from typing import NamedTuple

from kbcheck.text.anchors import COMMENTED, GENERATED, Repeats, anchor_keys, has_anchor, mkdocs_keys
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
    orders_steps: bool = False
    """In `#A#B`, B must come after A and be deeper."""


class Anchors:
    def __init__(self, anchors: list[str], style: AnchorStyle, levels: str = "") -> None:
        """`levels` are those of the first anchors, as a record has them."""
        if style.has_percent_comments:
            anchors = [anchor for anchor in anchors if not anchor.startswith(COMMENTED)]
        self._anchors, self._style, self.levels = anchors, style, levels
        self.headings = [anchor for anchor in anchors if anchor[:1] not in "^#"]
        self._keys = anchor_keys(anchors) | (mkdocs_keys(anchors) if style.takes_ascii_slugs else set())

    def has(self, fragment: str, *, is_wikilink: bool) -> bool:
        # Excalidraw names the parts of a drawing so.
        if GENERATED in self._keys or (fragment.startswith("^") and "=" in fragment):
            return True
        if not has_anchor(self._keys, fragment):
            return False
        text = percent_decoded(fragment)
        if self._style.orders_steps and "#" in text and self._is_out_of_order(text):
            return False
        if is_wikilink and not self._style.takes_slugs_in_wikilinks:
            return not self._is_only_a_slug(text)
        is_text = " " in text and not text.startswith(":~:") and f"#{text}" not in self._anchors
        return is_wikilink or self._style.takes_heading_text or not is_text

    def find(self, name: str, below: int | None = None) -> int | None:
        """The position of the heading that one step of a fragment names, after and deeper than the one at `below`."""
        places: Sequence[int] = range(len(self.headings))
        if below is not None:
            places = [at for at in places[below + 1 :] if self._level(at) > self._level(below)]
        keys = anchor_keys([name])
        exact = (at for at in places if self.headings[at] == name)
        alike = (at for at in places if not keys.isdisjoint(self._heading_keys[at]))
        return next(chain(exact, alike), None)

    def positions(self, fragment: str) -> list[int | None]:
        """Those of the headings that the steps of a fragment name. A step that is out of order counts alone."""
        found: list[int | None] = []
        for step in self.steps(fragment):
            at = self.find(step.strip(), found[-1]) if found else None
            found.append(self.find(step.strip()) if at is None else at)
        return found

    def steps(self, fragment: str) -> list[str]:
        text = fragment if fragment in self.headings else percent_decoded(fragment)
        return [text] if text in self.headings else text.split("#")

    def _level(self, position: int) -> str:
        """One in a quotation or a list has no known level, and counts as the deepest."""
        return self.levels[position : position + 1] or "9"

    def _is_out_of_order(self, fragment: str) -> bool:
        places = [at for at in self.positions(fragment) if at is not None and at < len(self.levels)]
        if len(places) != len(self.steps(fragment)) or self.find(fragment) is not None:
            return False
        return any(at >= then or self._level(at) >= self._level(then) for at, then in pairwise(places))

    @cached_property
    def _heading_keys(self) -> list[set[str]]:
        """A repeat has its numbered slugs too."""
        repeats, found = Repeats(), []
        for heading in self.headings:
            keys = anchor_keys([heading]) | mkdocs_keys([heading])
            number = repeats.number(min(keys))
            found.append(keys | {f"{key}{number}" for key in keys} if number else keys)
        return found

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
