"""What a page says about who may see it. This fails closed: anything but a clear no hides the page."""

from collections.abc import Mapping

from kbcheck.pages.record import DRAFT, KNOWLEDGE, PRIVATE
from kbcheck.text.chars import lower
from kbcheck.text.markdown import Markdown
from kbcheck.text.patterns import pattern
from kbcheck.text.scalars import Value, text_of

_HIDING_KEYS = ("hidden", "noindex", "private", "seo.noindex")
_FLAG_KEYS = frozenset((*_HIDING_KEYS, "draft", "publish", "seo", "triage", "knowledge"))
_STRAY_BLOCK_REACH = 4000
# A block that is not frontmatter: behind the one that kb puts before a BOM, after a heading, or in TOML.
_STRAY_FLAG = pattern(
    r"""(?mi)^[\ufeff\u200b \t]{0,40}(?:---|\+\+\+)[^|\n]*\n(?:[^\n]*\n){0,60}?[ \t]*+["']?"""
    r"""(?:seo(?:\.|["']?[ \t]*[:=][ \t]*\{(?:[^\n]{0,200},)?[ \t]*["']?))?(?:"""
    r"""(?:draft|private|hidden|noindex)["']?[ \t]*[:=][ \t]*["']?(?:true|yes|on|1)"""
    r"""|publish["']?[ \t]*[:=][ \t]*["']?(?:false|no|off|0))["']?[ \t\r]*(?:$|[#,}])"""
)


def visibility_traits(values: Mapping[str, Value], page: Markdown) -> list[str]:
    opening = page.visible[page.body_start : page.body_start + _STRAY_BLOCK_REACH]
    found = {DRAFT} if ("---" in opening or "+++" in opening) and _has_stray_flag(opening) else set()
    for written in values:
        if (key := written.lower()) in _FLAG_KEYS:
            value = values[written]
            if (key == "draft" and _may_mean_yes(value)) or (
                key == "triage" and text_of(value) == "quarantined"
            ):
                found.add(DRAFT)
            elif _hides(key, value):
                found.add(PRIVATE)
            elif written == "knowledge" and value is True:
                found.add(KNOWLEDGE)
    return sorted(found)


def _has_stray_flag(text: str) -> bool:
    lowered = text.lower()
    is_named = any(key in lowered for key in ("draft", "private", "hidden", "noindex", "publish"))
    return is_named and bool(_STRAY_FLAG.search(text))


def _hides(key: str, value: Value) -> bool:
    if key == "seo" and isinstance(value, dict):
        return any(name.lower() == "noindex" and _may_mean_yes(flag) for name, flag in value.items())
    if key == "publish":
        return lower(text_of(value)) not in ("true", "yes", "on", "1")
    return key in _HIDING_KEYS and _may_mean_yes(value)


def _may_mean_yes(value: Value) -> bool:
    return bool(value) and lower(text_of(value)) not in ("false", "no", "off", "0")
