"""Whether one page already says what another does."""

from kbcheck.links.respelling import edited
from kbcheck.system.paths import joined
from kbcheck.text import links
from kbcheck.text.markdown import Markdown
from kbcheck.text.patterns import pattern
from kbcheck.text.spans import BLANK, blank_out

FOOTNOTE = pattern(r"\[\^([^\[\]\s]+)\]")
_FOOTNOTE_TEXT = pattern(rf"(?m)^{FOOTNOTE.pattern}:(.*)")
_DECORATION = pattern(r"(?m)^#+ |^(?:=+|-+)\r?$|(?<![^\s(\[])[*_]++(?=\S)|(?<=\S)[*_]++(?![^\s.,;:!?)\]])")


def repeats(page: Markdown, start: int, folder: str, other: Markdown, other_folder: str) -> bool:
    """Whether `other` has the page's lines from `start` on, in their order, and shows those that the page shows."""

    def shown(one: Markdown) -> Markdown:
        return Markdown(blank_out(one.text, one.comments), one.body_start)

    for own, theirs in ((page, other), (shown(page), shown(other))):
        remaining = iter(_lines(theirs, theirs.body_start, other_folder))
        if not all(line in remaining for line in _lines(own, start, folder)):
            return False
    return True


def _lines(page: Markdown, start: int, folder: str) -> list[str]:
    """As they are compared: with no emphasis or heading marks, with whole paths, and with each footnote's text."""
    found = (one for one in links.body_links(page) if one.target and not one.is_wikilink)
    edits = [
        (
            one.address_start,
            one.address_start + len(one.target),
            joined(folder, links.destination_path(one.target)) or "",
        )
        for one in found
        if one.address_start >= start and not links.is_external(one.target) and one.target[0] != "/"
    ]
    text = _DECORATION.sub("", links.flatten(edited(page.text, edits)[start:]))
    notes = dict(_FOOTNOTE_TEXT.findall(text))
    # An earlier merge may have added a `b` to a footnote's name.
    text = FOOTNOTE.sub(lambda mark: f"[^{mark[1].rstrip('b')} {notes.get(mark[1], '')}]", text)
    lines = text.replace(BLANK, "").split("\n")
    return [
        line[: len(line) - len(line.lstrip())].expandtabs(4) + " ".join(line.split())
        for line in lines
        if line.strip()
    ]
