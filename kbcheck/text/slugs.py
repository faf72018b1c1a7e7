"""The ids that each tool gives to a page's headings."""

from collections.abc import Callable, Iterable
from unicodedata import category, combining, normalize

from kbcheck.text.anchors import Repeats
from kbcheck.text.links import entities_decoded, flatten
from kbcheck.text.patterns import pattern

GITHUB = "github"

_OWN_ID = pattern(r"\{:? {0,9}#([^\s{}]{1,200})(?: [^{}]{0,200})?\}\Z")
_ATTRIBUTES = pattern(r"\{[:/]?\*? {0,9}(?:[#.]|id=)[^{}]{0,300}\}\Z")
_LAST_COMMENT = pattern(r"<!--.{0,300}-->\Z")
_INLINE = pattern(
    r"(?P<ticks>`{1,9}+)(?P<code>.{1,300}?)(?P=ticks)|\\(?P<escaped>[!-/:-@\[-`{-~])"
    r"|!\[[^\[\]]{0,300}\]\([^()]{0,2000}\)|\[(?P<label>[^\[\]]{0,300})\]\([^()]{0,2000}\)|</?[a-zA-Z][^<>]{0,300}>"
    r"|(?<!\w)(?P<lines>_{1,3}+)(?P<underlined>\S.{0,300}?)(?<![\s_])(?P=lines)(?!\w)"
    r"|(?P<stars>\*{1,3}+)(?P<starred>\S.{0,300}?)(?<![\s*])(?P=stars)"
)
_CODE = pattern(r"`[^`]{1,300}`")
# HTML, entities, images, wikilinks, references, attributes, math, emoji codes, tabs and invisible joiners.
_UP_TO_PLUGINS = pattern(r"[<{\t\u200c\u200d]|&#?\w{2,8};|!\[|\[[\[^]|\]\[|\$.{0,300}\$|:[\w+-]{1,80}:")
_DASH = pattern(r"---?")
_NOT_IN_MKDOCS = pattern(r"[^\w\s-]")
_MKDOCS_BREAKS = pattern(r"[-\s]+")
_MKDOCS_NUMBER = pattern(r"(.*)_([0-9]{1,9})")
_ACCENTS = pattern(r"[\u0300-\u036f]")
_VITEPRESS_BREAKS = pattern(r"[\s!-/:-@\[-`{-~“”‘’]+")
_SILENT_MARK = pattern(r"[\u0300-\u036f\u20d0-\u20ff\u3099\u309a\ufe00-\ufe0f]")
_SILENT_CLASSES = (7, 9, 107)
"""The combining classes of nuktas, viramas and Thai tones."""
_CIRCLED_LETTER = pattern("[Ⓐ-ⓩ🄰-🅉🅐-🅩🅰-🆉]")


def slugs_of(headings: Iterable[str], tool: str) -> list[str]:
    """The id of each heading, in order."""
    slug_of, found = _SLUGS[tool], []
    repeats, taken = Repeats("-"), {"": 0}
    for heading in headings:
        own = _OWN_ID.search(heading) if tool != GITHUB and "{" in heading else None
        text = flatten(_LAST_COMMENT.sub("", heading if tool == GITHUB else _ATTRIBUTES.sub("", heading)))
        slug = own[1] if own else slug_of(_rendered(text, tool).strip())
        if tool == "mkdocs":
            slug = _unique_in_mkdocs(slug, taken)
        elif not own and (number := repeats.number(slug)):
            slug = f"{slug}-{number}"
        found.append(slug)
    return found


def has_certain_slug(heading: str, tool: str) -> bool:
    """Whether its slug is the same whatever the tool's plugins and typography do."""
    if tool != GITHUB and _OWN_ID.search(heading):
        return True
    prose = _CODE.sub("", heading)
    if tool == "mdbook" and any(category(char)[0] == "M" for char in _SILENT_MARK.sub("", heading)):
        return False
    return not _UP_TO_PLUGINS.search(prose) and (tool == GITHUB or "--" not in prose)


def _rendered(heading: str, tool: str) -> str:
    """The text that a reader sees."""
    pieces: list[str] = []
    done = 0
    for found in _INLINE.finditer(heading):
        inner = found["label"] or found["underlined"] or found["starred"]
        literal = (found["code"] or found["escaped"] or "").strip()
        pieces += (
            _typeset(heading[done : found.start()], tool),
            _rendered(inner, tool) if inner else literal,
        )
        done = found.end()
    return "".join(pieces) + _typeset(heading[done:], tool)


def _typeset(prose: str, tool: str) -> str:
    if tool in ("hugo", "mdbook"):
        prose = _DASH.sub("–", prose)
    return prose if tool == "vitepress" else entities_decoded(prose)


def _keeping(text: str, categories: tuple[str, ...], *, spaces: str = " ") -> str:
    """Lowered, with a hyphen for each space."""
    return "".join(
        "-" if char in spaces else char
        for char in text.lower()
        if char in spaces
        or char in "-_"
        or category(char).startswith(categories)
        or ("Nl" in categories and _CIRCLED_LETTER.match(char))
    )


def _github(text: str) -> str:
    return _keeping(text, ("L", "M", "Nd", "Nl", "Pc"))


def _hugo(text: str) -> str:
    return _keeping(text, ("L", "Nd")) or "heading"


def _mdbook(text: str) -> str:
    """It keeps the marks that Unicode counts as alphabetic, which Python can only estimate."""
    letters = "".join(char for char in _SILENT_MARK.sub("", text) if combining(char) not in _SILENT_CLASSES)
    return _keeping(letters, ("L", "M", "Nd", "Nl", "No"), spaces=" \t\xa0\u202f\u3000")


def _mkdocs(text: str) -> str:
    letters = normalize("NFKD", text).encode("ascii", "ignore").decode()
    return _MKDOCS_BREAKS.sub("-", _NOT_IN_MKDOCS.sub("", letters).strip().lower())


def _unique_in_mkdocs(slug: str, taken: dict[str, int]) -> str:
    """A number that ends the slug is counted up. `taken` has the last number that was tried after each."""
    if slug in taken:
        numbered = _MKDOCS_NUMBER.fullmatch(slug)
        stem, number = (numbered[1], int(numbered[2])) if numbered else (slug, 0)
        number = max(number, taken[slug]) + 1
        while f"{stem}_{number}" in taken:
            number += 1
        taken[slug], slug = number, f"{stem}_{number}"
    taken[slug] = 0
    return slug


def _vitepress(text: str) -> str:
    slug = _VITEPRESS_BREAKS.sub("-", _ACCENTS.sub("", normalize("NFKD", text))).strip("-").lower()
    return f"_{slug}" if "0" <= slug[:1] <= "9" else slug


_SLUGS: dict[str, Callable[[str], str]] = {
    GITHUB: _github,
    "docusaurus": _github,
    "jekyll": _github,
    "hugo": _hugo,
    "mdbook": _mdbook,
    "mkdocs": _mkdocs,
    "vitepress": _vitepress,
}
