"""Carrying the text and the lists of a merged page over to the page that it is merged into."""

from kbcheck.edit.fix.lists import with_text
from kbcheck.edit.move.exposure import secrecy
from kbcheck.edit.move.joined_lists import with_lists_of
from kbcheck.edit.move.repeats import FOOTNOTE, repeats
from kbcheck.edit.move.sections import spelled
from kbcheck.edit.move.sides import Sides
from kbcheck.errors import KbcheckError
from kbcheck.kb.keys import MERGED_LISTS, OWNED_KEYS
from kbcheck.links.respelling import Edit, edited
from kbcheck.pages.record import MARKDOWN, UNPARSED, WIKILINK, Link, Record
from kbcheck.system.files import MAX_LOG_BYTES
from kbcheck.system.paths import folder_of, is_markdown
from kbcheck.text import links
from kbcheck.text.chars import fold
from kbcheck.text.decoding import decode, with_lf_breaks
from kbcheck.text.frontmatter import read_frontmatter
from kbcheck.text.markdown import Heading, Markdown
from kbcheck.text.patterns import pattern

_PAGE_PROPERTIES = pattern(r"\s*+(?:- )?(?:[ \t]*+[\w-]++::.*+\n?)*+")
_NAME_PROPERTY = pattern(r"(?im)^[- \t]*(?:alias|title)::.*\n?")
_CHAINING_DIALECTS = ("obsidian", "plain", "kb")


class Merge:
    """Making one puts OLD's text and lists into NEW on the side after the move, and removes OLD there if it may."""

    def __init__(self, sides: Sides) -> None:
        self._sides, self._old, self._new = sides, sides.request.old, sides.request.new
        self.notes: list[str] = []
        self.has_added_text = False
        self._first_heading = 0
        """The position among NEW's headings of OLD's first."""
        data = sides.before.tree.read_or_empty(self._old, MAX_LOG_BYTES)
        reason = sides.protection(self._old)
        reason = f"it is {reason}; its text is not copied" if reason else self._carry_over(data)
        if not (reason or sides.is_committed(self._old, data)):
            reason = "git does not hold its exact bytes"
        self.removal = None if reason else (self._old, data)
        if reason:
            self.notes.append(f"{sides.shown(self._old)} is kept, since {reason}")
        else:
            sides.remove_old()

    def follow(self, link: Link, page: str) -> str | None:
        """The new fragment of a link on `page` to one of OLD's headings, if NEW has another of that name."""
        sides = self._sides
        old, new = sides.was.anchors(page, self._old), sides.now.anchors(page, self._new)
        if not (self.has_added_text and link.fragment and old and new):
            return None
        anchor = link.fragment if link.fragment.startswith("^") else f"#{link.fragment}"
        if all(anchor in _record(sides, path).anchors for path in (self._old, self._new)):
            raise KbcheckError(
                f"{sides.shown(self._old)}: both pages have the id `{link.fragment}`, "
                f"which {sides.shown(page)}:{link.line} links to; rename one first"
            )
        at = old.positions(link.fragment)[-1]
        if at is None or at >= len(_record(sides, self._old).heading_levels):
            return None
        goal, topic = self._first_heading + at, sides.now.topic_of(page)
        if new.positions(link.fragment)[-1] == goal:
            return None
        if link.form == MARKDOWN or topic.dialect_at(page) not in _CHAINING_DIALECTS:
            return spelled(new, goal, as_slug=True)
        steps = len(_record(sides, self._new).heading_levels), goal
        return "#".join(spelled(new, one, as_slug=False) for one in dict.fromkeys(steps))

    def _carry_over(self, old_data: bytes) -> str:
        """Returns why OLD must be kept, if NEW cannot take all of it."""
        sides, data = self._sides, self._sides.before.tree.read_or_empty(self._new, MAX_LOG_BYTES)
        if old_data == data and not is_markdown(self._old):
            return ""
        old, new = sides.before.record(self._old), sides.before.record(self._new)
        if not (old and new and is_markdown(self._old) and is_markdown(self._new)):
            return f"its bytes are not those of {sides.shown(self._new)}"
        for path, record in ((self._old, old), (self._new, new)):
            if UNPARSED in record.traits:
                raise KbcheckError(
                    f"{sides.shown(path)}: it cannot be read in full; run `kbcheck` to see why"
                )
        old_text, topic = (
            with_lf_breaks(decode(old_data)).replace("\r\n", "\n"),
            sides.was.topic_of(self._new),
        )
        # kb writes these anew when it judges the page again.
        skipped = OWNED_KEYS.difference(MERGED_LISTS) if topic.policy.has_fixed_keys else ()
        text, unjoined, left = with_lists_of(decode(data), old_text, skipped)
        text = self._with_body(text, old_text, is_outline=topic.dialect_at(self._new) == "logseq")
        if text != decode(data):
            self._require_fit()
            sides.edit_after({self._new: with_text(data, text)})
        if left:
            keys = ", ".join(f"`{key}`" for key in left)
            self.notes.append(f"{sides.shown(self._new)} does not get the other page's {keys}")
        return f"its `{unjoined[0]}` cannot be added to that of {sides.shown(self._new)}" if unjoined else ""

    def _require_fit(self) -> None:
        sides = self._sides
        old_name, new_name = sides.shown(self._old), sides.shown(self._new)
        if reason := sides.protection(self._new):
            raise KbcheckError(f"{new_name}: it is {reason}, so it cannot take the text of {old_name}")
        if reason := secrecy(sides, self._old, self._new):
            raise KbcheckError(f"{old_name}: {reason}, and {new_name} would show its text")

    def _with_body(self, text: str, old_text: str, *, is_outline: bool) -> str:
        """Adds the old page's body under a heading, unless the text has each of its lines."""
        old, new = _markdown(_without_names(old_text) if is_outline else old_text), _markdown(text)
        is_titled = bool(old.headings) and not old.text[old.body_start : old.headings[0].start].strip()
        is_titled = is_titled and all(one.level > old.headings[0].level for one in old.headings[1:])
        start = old.headings[0].end if is_titled and old.headings[0].level == 1 else old.body_start
        has_links = self._targets(self._old) <= self._targets(self._new)
        if has_links and repeats(old, start, folder_of(self._old), new, folder_of(self._new)):
            return text
        self._require_definitions_agree(old, new)
        old = _markdown(edited(old.text, _footnotes_apart(old, new)))
        body = edited(old.text, _demoted(old.headings, 2 if is_titled else 3))[old.body_start :].strip("\n")
        if not is_titled:
            title = " ".join(_record(self._sides, self._old).title.split())
            body = f"- ## {title}\n{body}" if is_outline else f"## {title}\n\n{body}"
        newline = "\r\n" if text.partition("\n")[0].endswith("\r") else "\n"
        lines = with_lf_breaks(text).replace("\r\n", "\n")
        gap = "\n" * max(0, (1 if is_outline else 2) - len(lines) + len(lines.rstrip("\n"))) if lines else ""
        longer = text + f"{gap}{body}\n".replace("\n", newline)
        self.has_added_text, self._first_heading = True, len(new.headings) + (not is_titled)
        if not is_outline and len(_markdown(longer).headings) != self._first_heading + len(old.headings):
            raise KbcheckError(
                f"{self._sides.shown(self._new)}: it ends inside a fence or comment; close that first"
            )
        return longer

    def _targets(self, path: str) -> set[str]:
        """Where the wikilinks of a page's body lead, other than to the two pages."""
        found = (one for one in self._sides.was.of(path) if one.link.form == WIKILINK and not one.link.key)
        return {one.file or fold(one.link.target) for one in found} - {"", self._old, self._new}

    def _require_definitions_agree(self, old: Markdown, new: Markdown) -> None:
        own, other = _definitions(old), _definitions(new)
        for label in own.keys() & other.keys():
            if own[label] != other[label]:
                where = self._sides.shown(self._old)
                raise KbcheckError(
                    f"{where}: both pages define `[{label}]`, each in its own way; rename one first"
                )


def _record(sides: Sides, path: str) -> Record:
    record = sides.before.record(path)
    assert record
    return record


def _markdown(text: str) -> Markdown:
    lines = with_lf_breaks(text)
    return Markdown(lines, read_frontmatter(lines).body_start)


def _without_names(text: str) -> str:
    """Only the page's own: further down, `title::` is a property of a block."""
    return _PAGE_PROPERTIES.sub(lambda opening: _NAME_PROPERTY.sub("", opening[0]), text, 1)


def _demoted(headings: list[Heading], top: int) -> list[Edit]:
    shift = top - min((heading.level for heading in headings), default=top)
    return [
        (one.start, one.end, f"{'#' * min(6, one.level + shift)} {one.text}") for one in headings if shift
    ]


def _footnotes_apart(old: Markdown, new: Markdown) -> list[Edit]:
    """Renames the old page's footnotes whose names the new page uses."""
    own = list(FOOTNOTE.finditer(old.markup, old.body_start))
    taken = set(FOOTNOTE.findall(new.markup, new.body_start))
    used, suffix = taken | {one[1] for one in own}, "b"
    while any(one[1] + suffix in used for one in own):
        suffix += "b"
    return [(one.end(1), one.end(1), suffix) for one in own if one[1] in taken]


def _definitions(page: Markdown) -> dict[str, tuple[str, str]]:
    found = (one for one in links.body_links(page) if one.shape == links.DEFINED)
    return {links.label_key(one.label): (one.target, one.fragment) for one in found}
