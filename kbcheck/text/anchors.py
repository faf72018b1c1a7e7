"""What a `#fragment` can name: headings, as Obsidian, GitHub or MkDocs spells them, block ids and HTML ids."""

from collections.abc import Iterable
from unicodedata import category, normalize

from kbcheck.text.chars import fold
from kbcheck.text.links import entities_decoded, flatten, percent_decoded
from kbcheck.text.markdown import Markdown
from kbcheck.text.patterns import pattern
from kbcheck.text.regions.template_tags import includes_content, is_including_comment

GENERATED = "#*"
"""Among a page's anchors and their keys: it includes or generates content, so it may have any other too."""

COMMENTED = "#%%"
"""Starts an anchor that lies between `%%` marks, which only some tools take for a comment."""

_BLOCK_ID = pattern(r"\^([A-Za-z0-9-]+)[ \t\r|]*(?:\n|\Z)")
_BRACES = pattern(r"\{:?([^{}\n]{1,400})\}")
_ID_ATTRIBUTE = pattern(r"""(?<!\S)(?:#(\S+)|id=(?:"([^"]+)"|'([^']+)'|(\S+)))""")
_ID_COMMENT = pattern(r"<!-- {0,9}#([^\s>]{1,200}?) {0,9}-->")
_DEFINED_TERM = pattern(r"(?m)^([^\s:][^\n]{0,200})\n(?:\r?\n)?: ")
_TAB = pattern(r'===[+!]{0,2} "([^"\n]{1,200})"')
_HTML_HEADING = pattern(r"(?i)<h[1-6]\b[^<>]{0,300}>((?:[^<]|<(?!/?h[1-6])){1,500})</h[1-6]>")
_HTML_ID = pattern(r"""<\w[^<>]{0,300}?\s(?:id|name)=["']?([^\s"'<>]{1,200})""")
_MARKUP = pattern(r"\]\([^()]{0,2000}\)|<[^<>]{1,300}>|\{(?::|/\*)? ?(?:#|id=|\.)[^{}]{1,300}\}|&#?\w{2,8};")
# Images and references show no text there, and code shows all of its own.
_UNSEEN_ON_GITHUB = pattern(
    r"(`[^`]{1,300}`)|!\[[^\[\]]{0,300}\](?:\([^()]{0,2000}\)|\[[^\[\]]{0,300}\])|\]\[[^\[\]]{0,300}\]"
    r"|\]\([^()]{0,2000}\)|<[^<>]{1,300}>"
)
_PERMALINK = pattern(r"\[[^\[\]]{0,100}\]\(#[^()]{0,300}\)\Z")
_TAG = pattern(r"<[^<>]{1,300}>")
_ICON_OR_CLASS = pattern(r":[a-z0-9_+-]{1,80}:|\{:? ?\.[^{}]{1,300}\}")
_NOT_ALPHANUMERIC = pattern(r"[\W_]+")
_POSITION = pattern(
    r"L\d+(?:-L?\d+)?|top|readme|page=.*|:~:.*|(?:user-content-)?fn(?:ref)?[-:]?\w+|__tabbed_[\d_]+"
)


def anchors_of(page: Markdown) -> list[str]:
    """Headings as written; block ids with their `^`; other ids with a `#`."""
    found = [heading.text for heading in page.headings] + page.all_headings.others
    text = page.visible
    if includes_content(text, page.body_start) or _has_generated_heading(page, found):
        found.append(GENERATED)
    if page.comments:
        found += [f"#{ident}" for heading in found for ident in _ID_COMMENT.findall(heading)]
    if "^" in text:
        # In a heading the caret is punctuation, which a link may leave out.
        found += [f"#{heading[1:]}" for heading in found if heading.startswith("^")]
        found += (f"^{ident}" for ident in _BLOCK_ID.findall(text))
    if "{" in text:
        attributes = (_ID_ATTRIBUTE.search(inside) for inside in _BRACES.findall(text))
        found += (f"#{ident[ident.lastindex or 0]}" for ident in attributes if ident)
    if "<" in text:
        found += (f"#{ident}" for ident in _HTML_ID.findall(text))
        headings = (page.text[slice(*heading.span(1))] for heading in _HTML_HEADING.finditer(text))
        found += (" ".join(heading.split()) for heading in headings)
    if "\n: " in text:
        terms = _DEFINED_TERM.finditer(text, page.body_start)
        found += (f"#{page.text[slice(*term.span(1))].strip()[:200]}" for term in terms)
    if "=" in text and '"' in text:
        found += (f"#{title}" for title in _TAB.findall(text))
    if any(page.text.startswith("%%", start) for start, _ in page.comments):
        known, unmarked = set(found), Markdown(page.text.replace("%%", ".."), page.body_start)
        found += (COMMENTED + one for one in anchors_of(unmarked) if one not in known and one != GENERATED)
    return found


def _has_generated_heading(page: Markdown, headings: list[str]) -> bool:
    if any(is_including_comment(page.text, start) for start, _ in page.comments):
        return True
    return "{" in page.visible and any("{{" in heading and "`" not in heading for heading in headings)


class Repeats:
    """GitHub numbers the repeats of a heading from 1, and passes over a number that another heading has taken."""

    def __init__(self, separator: str = "") -> None:
        self._separator = separator
        self._last: dict[str, int] = {}

    def number(self, key: str) -> int:
        """Counts one more heading with this key, and returns its number: 0 the first time."""
        numbered = key
        while numbered in self._last:
            self._last[key] += 1
            numbered = f"{key}{self._separator}{self._last[key]}"
        self._last[numbered] = 0
        return self._last[key]


def anchor_keys(anchors: Iterable[str]) -> set[str]:
    keys = set()
    repeats, repeats_on_github = Repeats(), Repeats()
    for anchor in anchors:
        if anchor == GENERATED:
            keys.add(GENERATED)
            continue
        has_markup = "[" in anchor or "<" in anchor or "{" in anchor or "&" in anchor
        key = on_github = _key(_MARKUP.sub("", flatten(anchor)) if has_markup else anchor)
        if has_markup:
            shown = _UNSEEN_ON_GITHUB.sub(lambda found: found[1] or "", anchor)
            on_github = _key(entities_decoded(shown))
            keys.update((_key(anchor), _key(shown), _key(_MARKUP.sub("", entities_decoded(anchor)))))
            keys.add(_key(_MARKUP.sub("", _PERMALINK.sub("", anchor))))
        if not on_github.isascii():
            # Superscript, subscript and circled digits, and fractions.
            on_github = "".join(char for char in on_github if category(char) != "No")
        keys.add(f"{key}{repeats.number(key) or ''}")
        keys.add(f"{on_github}{repeats_on_github.number(on_github) or ''}")
    return keys


def mkdocs_keys(anchors: Iterable[str]) -> set[str]:
    """The keys of MkDocs's slugs where they differ: without icons, accents or other letters beyond ASCII."""
    shown = (
        _ICON_OR_CLASS.sub("", _MARKUP.sub("", flatten(anchor)))
        for anchor in anchors
        if ":" in anchor or "{" in anchor or not anchor.isascii()
    )
    return {_key(normalize("NFKD", text).encode("ascii", "ignore").decode()) for text in shown} - {""}


def has_anchor(keys: set[str], fragment: str) -> bool:
    fragment = percent_decoded(fragment)
    return (
        GENERATED in keys
        or _key(fragment.removeprefix("user-content-")) in keys
        or any(all(_key(step) in keys for step in path) for path in (fragment.split("#"), steps_of(fragment)))
        or is_position(fragment)
    )


def is_position(fragment: str) -> bool:
    """Whether hosts give it a meaning of their own, as they do a line or a footnote."""
    return bool(_POSITION.fullmatch(fragment))


def steps_of(fragment: str) -> list[str]:
    """The headings on the way to a nested one. A `#` in a tag, as of a colour, divides nothing."""
    return _TAG.sub("", fragment).split("#")


def _key(anchor: str) -> str:
    """Letters and digits alone: renderers disagree on all the rest."""
    return ("^" if anchor.startswith("^") else "") + _NOT_ALPHANUMERIC.sub("", fold(anchor))
