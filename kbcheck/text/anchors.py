"""What a `#fragment` can name: headings, as Obsidian, GitHub or MkDocs spells them, block ids and HTML ids."""

from collections.abc import Iterable
from unicodedata import normalize

from kbcheck.text.chars import fold
from kbcheck.text.links import flatten, percent_decoded
from kbcheck.text.markdown import Markdown
from kbcheck.text.patterns import pattern

_EXPLICIT_ID = pattern(
    r"\^([A-Za-z0-9-]+)[ \t\r|]*(?:\n|\Z)|\{:? ?(?:\.[\w-]{1,80} ){0,8}#([\w:.-]{1,200})[^{}\n]{0,200}\}"
)
_NESTED_HEADING = pattern(r"(?m)^[ \t>]{0,40}(?:[>*+-] |\d{1,9}[.)] | {4}|\t)#{1,6} ([^\n]*)")
_HTML_HEADING = pattern(r"(?i)<h[1-6]\b[^<>]{0,300}>((?:[^<]|<(?!/?h[1-6])){1,500})</h[1-6]>")
_HTML_ID = pattern(r"""<\w[^<>]{0,300}?\s(?:id|name)=["']?([^\s"'<>]{1,200})""")
_MARKUP = pattern(r"\]\([^()]{0,2000}\)|<[^<>]{1,300}>|\{:? ?#[^{}]{1,300}\}|&#?\w{2,8};")
# Images and references show no text there, and code shows all of its own.
_UNSEEN_ON_GITHUB = pattern(
    r"(`[^`]{1,300}`)|!\[[^\[\]]{0,300}\](?:\([^()]{0,2000}\)|\[[^\[\]]{0,300}\])|\]\[[^\[\]]{0,300}\]"
    r"|\]\([^()]{0,2000}\)|<[^<>]{1,300}>"
)
_ICON_OR_CLASS = pattern(r":[a-z0-9_+-]{1,80}:|\{:? ?\.[^{}]{1,300}\}")
_NOT_ALPHANUMERIC = pattern(r"[\W_]+")
_POSITION = pattern(r"L\d+(?:-L?\d+)?|top|readme|page=.*|:~:.*|(?:user-content-)?fn(?:ref)?[-:]?\w+")


def anchors_of(page: Markdown) -> list[str]:
    """Headings as written; block ids with their `^`; other ids with a `#`."""
    found = [heading.text for heading in page.headings]
    text = page.visible
    if " #" in text or "\t#" in text:
        found += (heading.strip(" \t\r#") for heading in _NESTED_HEADING.findall(text))
    if "^" in text or "{" in text:
        found += (f"^{ident[1]}" if ident[1] else f"#{ident[2]}" for ident in _EXPLICIT_ID.finditer(text))
    if "<" in text:
        found += (f"#{ident}" for ident in _HTML_ID.findall(text))
        found += (" ".join(heading.split()) for heading in _HTML_HEADING.findall(text))
    return found


class Repeats:
    """GitHub numbers the repeats of a heading from 1, and passes over a number that another heading has taken."""

    def __init__(self) -> None:
        self._last: dict[str, int] = {}

    def number(self, key: str) -> int:
        """0 the first time."""
        numbered = key
        while numbered in self._last:
            self._last[key] += 1
            numbered = f"{key}{self._last[key]}"
        self._last[numbered] = 0
        return self._last[key]


def anchor_keys(anchors: Iterable[str]) -> set[str]:
    keys = set()
    repeats = Repeats()
    for anchor in anchors:
        key = _key(
            _MARKUP.sub("", flatten(anchor))
            if "[" in anchor or "<" in anchor or "{" in anchor or "&" in anchor
            else anchor
        )
        keys.add(f"{key}{repeats.number(key) or ''}")
        if "[" in anchor or "<" in anchor or "&" in anchor:
            keys.update((_key(anchor), _key(_UNSEEN_ON_GITHUB.sub(lambda found: found[1] or "", anchor))))
    return keys


def mkdocs_keys(anchors: Iterable[str]) -> set[str]:
    """Where they differ from the others: its slugs lose icons, accents, and every other letter beyond ASCII."""
    shown = (
        _ICON_OR_CLASS.sub("", _MARKUP.sub("", flatten(anchor)))
        for anchor in anchors
        if ":" in anchor or "{" in anchor or not anchor.isascii()
    )
    return {_key(normalize("NFKD", text).encode("ascii", "ignore").decode()) for text in shown} - {""}


def has_anchor(keys: set[str], fragment: str) -> bool:
    fragment = percent_decoded(fragment)
    return (
        _key(fragment.removeprefix("user-content-")) in keys
        or all(_key(step) in keys for step in fragment.split("#"))
        or bool(_POSITION.fullmatch(fragment))
    )


def _key(anchor: str) -> str:
    """Letters and digits alone: renderers disagree on all the rest."""
    return "^" * anchor.startswith("^") + _NOT_ALPHANUMERIC.sub("", fold(anchor))
