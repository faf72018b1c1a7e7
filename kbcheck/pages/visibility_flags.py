"""What a page says about who may see it, by the keys that many tools share. A doubtful value withholds the page."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain

from kbcheck.pages.record import DRAFT, KNOWLEDGE, PRIVATE, UNPARSED
from kbcheck.pages.vocabulary import ORIGIN_KEYS
from kbcheck.text.chars import lower
from kbcheck.text.markdown import Markdown
from kbcheck.text.patterns import pattern
from kbcheck.text.scalars import Value, text_of
from kbcheck.text.spans import blank_out, covers

HIDDEN = "hidden"
"""A trait. Unlike `DRAFT` and `PRIVATE`, it gives way to `KNOWLEDGE`."""
RESTRICTED = "restricted"
"""A trait, which comes with `PRIVATE`. The key says who may read the page, and not only whether to build it."""
UNBUILT = "unbuilt"
"""A trait, which comes with `PRIVATE`. No site serves the page, as one may serve an unlisted page."""

_SECRET_WORDS = {"private", "confidential", "secret", "internal", "restricted"}
_YES = ("true", "yes", "on", "1")
_NO = ("false", "no", "off", "0")


def is_yes(value: Value) -> bool:
    return lower(text_of(value)) in _YES


def may_mean_yes(value: Value) -> bool:
    return bool(value) and lower(text_of(value)) not in _NO


def _is_not_yes(value: Value) -> bool:
    return not is_yes(value)


def _is_no(value: Value) -> bool:
    if isinstance(value, list):
        return any(map(_is_no, value))
    return lower(text_of(value)) in (*_NO, "n", "never", "draft", "private", "unpublished")


def _is_restricted(value: Value) -> bool:
    return lower(text_of(value)).strip("[]#") not in ("", "public", "published", "visible", "all", *_YES)


def _words(value: Value) -> set[str]:
    items = value if isinstance(value, list) else [value]
    return {word.strip("[]#\"'") for item in items for word in lower(text_of(item)).replace(",", " ").split()}


def _has_private_tag(value: Value) -> bool:
    """In a list `private equity` is one tag, but Jekyll splits a string. `private/hr` is nested in `private`."""
    written = text_of(value).replace("#", ",")
    items = (
        value
        if isinstance(value, list)
        else written.split("," if "," in written or "[[" in written else None)
    )
    return any(_words(text_of(item).partition("/")[0]) in ({"private"}, {"confidential"}) for item in items)


def _names_a_secret(value: Value) -> bool:
    """Only as the whole value, or a whole item: `internal medicine` is a subject."""
    items = value if isinstance(value, list) else [value]
    return any(_words(item) and _words(item) <= _SECRET_WORDS for item in items)


_FLAGS: dict[str, tuple[str, Callable[[Value], bool]]] = {
    "draft": (DRAFT, may_mean_yes),
    "triage": (DRAFT, lambda value: text_of(value) == "quarantined"),
    "unlisted": (PRIVATE, may_mean_yes),
    **dict.fromkeys(("private", "confidential"), (RESTRICTED, may_mean_yes)),
    **dict.fromkeys(("secret", "internal", "sensitive"), (RESTRICTED, is_yes)),
    **dict.fromkeys(
        ("access", "classification", "confidentiality", "privacy", "sensitivity", "status"),
        (RESTRICTED, _names_a_secret),
    ),
    **dict.fromkeys(("tags", "tag"), (RESTRICTED, _has_private_tag)),
    "password": (RESTRICTED, lambda value: text_of(value) not in ("", "false")),
    "visibility": (RESTRICTED, _is_restricted),
    **dict.fromkeys(("publish", "public", "dgpublish"), (UNBUILT, _is_not_yes)),
    # These two often hold a date or a list of networks.
    "published": (UNBUILT, _is_no),
    "share": (PRIVATE, _is_no),
    **dict.fromkeys(("hidden", "noindex"), (HIDDEN, may_mean_yes)),
    "robots": (HIDDEN, lambda value: not _words(value).isdisjoint(("noindex", "none"))),
}
"""By key: the trait that it gives, and for which values."""
_TABLES = ("seo", "params", "extra", "meta", "metadata")
_KEY = rf"""(?:(?:{"|".join(_TABLES)})\.)?((?:(?:is|dg)[-_ ]?)?(?:{"|".join(_FLAGS)}))"""

_FIELD = pattern(
    r"(?m)(?:^[ \t>]{0,40}(?:(?:[-*+]|\d{1,9}\.|%%|<!--)[ \t]{1,4}){0,2}|([\[(]))"
    r"[*_]{0,2}([^\W\d][\w. -]{0,40}?)[*_]{0,2}[ \t]?::[*_]{0,2}(?(1)([^\])\n]{0,500})|([^\n]{0,500}))"
)
_OPENS_JSON = pattern(r"""\s{0,40}(?:(?:;;;|---json)\s{1,40})?(?=\{\s{0,40}"[^"\n]{1,100}"\s{0,40}:)""")
_CLOSES_JSON = pattern(r"(?:\s{0,40}(?:;;;|---))?[ \t\r]*\n?")
_STRAY_BLOCK_REACH = 4000
_FENCE = pattern(r"(?m)\A\s*|^[\ufeff\u200b \t]{0,40}(?:---|\+\+\+)[^|\n]*\n")
_STRAY_PAIR = pattern(
    rf"""(?mi)(?:^[ \t]*+(?:#\+|:|<!-- *)?|[{{,][ \t]*+)["']?{_KEY}["']?[ \t]*[:=](?!:)[ \t]*+([^\n#,}}]+)"""
)
_PRIVATE_TAG = pattern(
    r"""#(?<![\w{"'/.\\]#)(?:\[\[)?(?i:private|confidential)(?![^\W_]|[-_]\w| [^\[\]\n]{1,80}\]\])"""
)
_IN_A_LINK = pattern(r"(?:\[\[[^\[\]]*|\]\([^()\s]*)\Z")
_AN_ENTRY = pattern(r"[ \t>]*(?:[-*+|]|\d+[.)]) [^:]*?(?:\[\[|\]\()")
_GOES_ON = pattern(r" [^\W\d_]")
_BLANK_LINE = pattern(r"\n[ \t\r]*\n")


def visibility_traits(values: Mapping[str, Value], page: Markdown) -> list[str]:
    try:
        in_json = json_frontmatter(page.text, page.body_start)[0]
    except ValueError:
        return [UNPARSED]
    found = flag_traits(chain(values.items(), in_json.items(), inline_fields(page), _stray_pairs(page)))
    if _is_switch_unset(values):
        found |= {PRIVATE, UNBUILT}
    found.update(_tag_traits(page))
    return sorted(found | {KNOWLEDGE} if values.get("knowledge") is True else found)


def _tag_traits(page: Markdown) -> Iterator[str]:
    """In frontmatter too, where YAML takes `tags: #private` for a comment.

    On an entry or inside a sentence it may be about another page, so there it closes no index's folder.
    """
    for tag in _PRIVATE_TAG.finditer(page.text):
        lead = page.text[max(0, tag.start() - 200) : tag.start()].rpartition("\n")[2]
        if not (covers(page.code, tag.start()) or _IN_A_LINK.search(lead)):
            is_in_a_sentence = lead[-2:-1].isalpha() and _GOES_ON.match(page.text, tag.end())
            is_aside = tag.start() >= page.body_start and (is_in_a_sentence or _AN_ENTRY.match(lead))
            yield from (PRIVATE, UNBUILT if is_aside else RESTRICTED)


def _is_switch_unset(values: Mapping[str, Value]) -> bool:
    """Whether `published` is empty. On a page that gives its origin, that is only an unknown date."""
    is_empty = any(value in (None, "") and lower(key) == "published" for key, value in values.items())
    return is_empty and not (is_yes(values.get("publish")) or any(map(values.get, ORIGIN_KEYS)))


def flag_traits(pairs: Iterable[tuple[str, Value]]) -> set[str]:
    found = set()
    for written, value in pairs:
        table, _, key = plain_key(written).rpartition(".")
        key = key.removeprefix("is")
        if key in _FLAGS and table in ("", *_TABLES):
            trait, applies = _FLAGS[key]
            if applies(value):
                found.add(trait)
        elif key in _TABLES and isinstance(value, dict):
            found |= flag_traits(value.items())
    return found | {PRIVATE} if found & {RESTRICTED, UNBUILT} else found


def plain_key(written: str) -> str:
    """Alike for `dg-publish`, `dg_publish` and `dgPublish`."""
    return written.strip().lower().replace("_", "").replace("-", "").replace(" ", "")


def inline_fields(page: Markdown) -> Iterator[tuple[str, str]]:
    """Logseq's and Dataview's `key:: value`, anywhere but in code. Dataview reads them in comments too."""
    if "::" in page.text:
        lines = blank_out(page.text, page.code)[page.body_start :].split("\n")
        for field in _FIELD.finditer("\n".join(line for line in lines if "::" in line)):
            value = field[3] or field[4] or ""
            yield field[2], value.partition("%%")[0].partition("-->")[0].strip(" \t\r\"'")


def json_frontmatter(text: str, start: int) -> tuple[dict[str, Value], int]:
    """The object that opens a page, as Hugo and Hexo allow, and its end. Raises `ValueError` if it is broken."""
    opening = _OPENS_JSON.match(text, start)
    if not opening:
        return {}, start
    try:
        values, end = json.JSONDecoder().raw_decode(text, opening.end())
    except RecursionError as error:
        raise ValueError from error
    closing = _CLOSES_JSON.match(text, end)
    return values, closing.end() if closing else end


def _names_a_flag(lowered: str) -> bool:
    """Looking for each word by itself is many times quicker than one pattern for all."""
    followers = (rest for flag in _FLAGS if flag in lowered for rest in lowered.split(flag)[1:])
    return any(rest.lstrip("\"' \t").startswith((":", "=")) for rest in followers)


def _stray_pairs(page: Markdown) -> Iterator[tuple[str, str]]:
    """From what was meant as frontmatter and is not read so: a second block, one in a comment, one unfenced.

    Past a blank line the text may be prose under a rule, so there only a plain yes or no counts.
    """
    opening = page.visible[page.body_start : page.body_start + _STRAY_BLOCK_REACH]
    if page.text[page.body_start : page.body_start + 10].lstrip().startswith(("```", "<!--")):
        wrapped = _BLANK_LINE.split(page.text[page.body_start : page.body_start + len(opening)], 1)[0]
        opening = wrapped + opening[len(wrapped) :]
    if "---" not in opening and "+++" not in opening:
        opening = _BLANK_LINE.split(opening.lstrip(), 1)[0]
    if not _names_a_flag(opening.lower()):
        return
    starts = [fence.end() for fence in _FENCE.finditer(opening)]
    for pair in _STRAY_PAIR.finditer(opening):
        value = pair[2].partition("-->")[0].strip(" \t\r\"'")
        start = max((one for one in starts if one <= pair.start(1)), default=0)
        is_in_block = not _BLANK_LINE.search(opening, start, pair.start(1))
        is_fenced = start > starts[0]
        if (is_in_block and opening[pair.start()] != ",") or (
            (is_in_block or is_fenced) and lower(value) in (*_YES, *_NO)
        ):
            yield pair[1], value
