"""Whether a page has the place that a `#fragment` names, by the linking page's dialect.

`has` compares only letters and digits, since plugins change what a tool does with the rest. `slugs_meant` then finds
the links that come so near, and which their tool is still sure to miss.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain, pairwise
from typing import NamedTuple
from unicodedata import normalize

from kbcheck.text.anchors import (
    COMMENTED,
    GENERATED,
    Repeats,
    anchor_keys,
    has_anchor,
    is_position,
    mkdocs_keys,
)
from kbcheck.text.chars import fold
from kbcheck.text.links import destination_path, percent_decoded
from kbcheck.text.patterns import pattern
from kbcheck.text.slugs import GITHUB, has_certain_slug, slugs_of

_MOST_ALIKE = 20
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
    slugs: str = GITHUB
    """The tool whose slugs a link is given."""
    needs_exact_slugs: bool = False
    """No other spelling of a slug works in a Markdown link."""


class Anchors:
    def __init__(self, anchors: list[str], style: AnchorStyle, levels: str = "") -> None:
        """`levels` are those of the first anchors, as a record has them."""
        if style.has_percent_comments:
            anchors = [anchor for anchor in anchors if not anchor.startswith(COMMENTED)]
        self._anchors, self._style, self.levels = anchors, style, levels
        self.headings = [anchor for anchor in anchors if anchor[:1] not in "^#"]
        self._keys = anchor_keys(anchors) | (mkdocs_keys(anchors) if style.takes_ascii_slugs else set())
        self._in_styles: dict[AnchorStyle, Anchors] = {}

    def in_style(self, style: AnchorStyle) -> "Anchors":
        """The same anchors, as a link of another dialect sees them."""
        if style not in self._in_styles:
            self._in_styles[style] = Anchors(self._anchors, style, self.levels)
        return self._in_styles[style]

    def has(self, fragment: str, *, is_wikilink: bool) -> bool:
        # Excalidraw names the parts of a drawing so.
        if GENERATED in self._keys or (fragment.startswith("^") and "=" in fragment):
            return True
        if not has_anchor(self._keys, fragment):
            return not is_wikilink and self._with_slug(fragment) is not None
        text = percent_decoded(fragment)
        if self._style.orders_steps and "#" in text and self._is_out_of_order(text):
            return False
        if is_wikilink and not self._style.takes_slugs_in_wikilinks:
            return not self._is_only_a_slug(text)
        is_text = " " in text and not text.startswith(":~:") and f"#{text}" not in self._anchors
        return is_wikilink or self._style.takes_heading_text or not is_text

    def slugs_meant(self, fragment: str) -> list[str]:
        """For a Markdown link that has a heading's letters and not its slug, the slugs that it may stand for."""
        style, text = self._style, destination_path(fragment)
        if not style.needs_exact_slugs or GENERATED in self._keys or is_position(text):
            return []
        if self._with_slug(text.lower() if style.slugs == GITHUB else text) is not None:
            return []
        keys = anchor_keys([text])
        if not keys.isdisjoint(self._id_keys) or "#" in text:
            return []
        alike = sorted({at for key in keys for at in self._by_key.get(key, ())})[:_MOST_ALIKE]
        headings = [self.headings[at] for at in alike]
        if style.takes_heading_text and (" " in text or fold(text) in map(fold, headings)):
            return []
        if not all(has_certain_slug(heading, style.slugs) for heading in headings):
            return []
        slugs = [self.slugs[at] for at in alike if self.slugs[at]]
        return [slug for slug in slugs if not keys.isdisjoint(anchor_keys([slug]))] or slugs

    @cached_property
    def slugs(self) -> list[str]:
        """That of each heading."""
        return slugs_of(self.headings, self._style.slugs)

    def _with_slug(self, fragment: str) -> int | None:
        return self._by_slug.get(normalize("NFC", percent_decoded(fragment)))

    @cached_property
    def _by_slug(self) -> dict[str, int]:
        return {normalize("NFC", slug): at for at, slug in enumerate(self.slugs)}

    @cached_property
    def _by_key(self) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        for at, keys in enumerate(self._heading_keys):
            for key in keys:
                found.setdefault(key, []).append(at)
        return found

    @cached_property
    def _id_keys(self) -> set[str]:
        return anchor_keys(anchor for anchor in self._anchors if anchor[:1] in "^#")

    def find(self, name: str, below: int | None = None) -> int | None:
        """The position of the heading that one step of a fragment names, after and deeper than the one at `below`."""
        places: Sequence[int] = range(len(self.headings))
        if below is not None:
            places = [at for at in places[below + 1 :] if self._level(at) > self._level(below)]
        elif self._style.needs_exact_slugs and (at := self._with_slug(name)) is not None:
            return at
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
