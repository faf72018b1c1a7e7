"""What a wikilink with no label shows once its page is renamed: the new name, or the words that it showed."""

from kbcheck.pages.link_reader import has_extension
from kbcheck.pages.names import name_key
from kbcheck.pages.record import IN_TABLE, Link
from kbcheck.system.paths import is_markdown
from kbcheck.text.patterns import CONTAINERS, LIST_MARKER, pattern

_REACH = 400
_HEADING = pattern(rf"{CONTAINERS}#{{1,6}}[ \t]")
_UNDERLINE = pattern(r"[ \t>]*(?:=+|-+)\s*\Z")
_OTHER_LINKS = r"(?:[ \t*_~=,;/·•、，]|\[\[[^\[\]]*+\]\])*+"
_LEAD_IN = r"[^\[\]:：.]{1,40}[:：]"
_OPENS_AN_ITEM = pattern(rf"(?:{_LEAD_IN}|[ \t>]*+{LIST_MARKER}[ \t]++(?:\[.\] )?){_OTHER_LINKS}")
_OPENS_A_CELL = pattern(rf"(?:.*\|)?{_OTHER_LINKS}")
_POINTS_AT = pattern(r"(?:\bSee|\(see|\b[Ss]ee also) \Z")
_SMALL_WORD = pattern(r"[a-z0-9]+")
_ENDS_AN_ENTRY = pattern(rf"{_OTHER_LINKS}(?:\Z|[:：|—–]|--?\s)")


def keeps_its_text(text: str, start: int, end: int, link: Link, path: str, *, is_judged: bool) -> bool:
    """For the link between these offsets, which is to reach `path`. `is_judged`: kb has a row for the page."""
    if link.key:
        return False
    if is_judged or ("/" not in link.target and name_key(link.target) == name_key(path)):
        return True
    before = text[max(0, start - _REACH) : start].rpartition("\n")[2]
    after, _, below = text[end : end + _REACH].partition("\n")
    # Other links name a heading by its text.
    if _HEADING.match(before) or (_UNDERLINE.match(below.partition("\n")[0]) and not link.flags & IN_TABLE):
        return True
    opening = _OPENS_A_CELL if link.flags & IN_TABLE else _OPENS_AN_ITEM
    is_entry = opening.fullmatch(before) and _ENDS_AN_ENTRY.match(after.rstrip())
    if _POINTS_AT.search(before) and _SMALL_WORD.fullmatch(link.target):
        return False
    is_file_name = has_extension(link.target) and (is_markdown(link.target) or not is_markdown(path))
    return not (is_entry or is_file_name or _is_slug(link.target))


def _is_slug(target: str) -> bool:
    """A path, or words joined as only a name joins them. `GPT-4` and `Node.js` are words."""
    if "/" in target:
        return True
    if " " in target:
        return False
    is_small = target == target.lower()
    return "_" in target or target.count("-") > 1 or (is_small and ("-" in target or has_extension(target)))
