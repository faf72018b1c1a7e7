"""The check that every write must pass. It compares two trees, and knows nothing of how the second was planned.

Outside the lines that the write declares, only the addresses of references may differ. A reference may differ only
if it would otherwise lead elsewhere, and every reference must lead where it did.
"""

import os
import posixpath
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from difflib import SequenceMatcher
from typing import NamedTuple

from kbcheck.edit.references import Reference, References, holds_links
from kbcheck.links.dialects import dialect_of
from kbcheck.links.steps import bases
from kbcheck.pages.link_reader import link_parts
from kbcheck.pages.names import link_path, name_key
from kbcheck.pages.record import MARKDOWN, UNPARSED, UNQUOTED, WIKILINK, Link
from kbcheck.system.paths import folder_of, folders_up, is_markdown, native
from kbcheck.text.canvas import is_canvas
from kbcheck.text.decoding import BOM, decode, with_lf_breaks
from kbcheck.text.patterns import pattern
from kbcheck.text.spans import BLANK, Span, blank_out
from kbcheck.vault.vault import Vault

_BLANKS = pattern(f"{BLANK}+")
# A page's names are no part of its text: its title, or in Logseq its `title::` and `alias::`.
_WORD = pattern(r"(?im)^(?:# |\W*(?:alias|title)::).*|(\w+)")
_CARDS_HEADING = pattern(r'"subpath"\s*:\s*"((?:[^"\\]|\\.)*)"')


class Licence(NamedTuple):
    """What a write sets out to do. Paths, lines and spans are those before it."""

    moves: Mapping[str, str] = {}
    """Files and folders, with their new paths."""
    merges: Mapping[str, str] = {}
    """Files whose references go to another. A page may vanish only if that other has its words."""
    removals: Collection[str] = ()
    section: tuple[str, str, str] | None = None
    """A page, one of its headings, and the page on which that section is now."""
    retargets: Mapping[tuple[str, Span], str] = {}
    """References that are to reach another file."""
    lines: Mapping[str, Collection[int]] = {}
    """Lines that may be rewritten or dropped. A file that is named here may also gain lines."""
    excused: Collection[tuple[str, int]] = ()
    """Lines whose references may break, as the user is told."""
    is_made: bool = False
    """The files were moved earlier, so a reference that stays as it is may have been written since."""


class Harm(NamedTuple):
    path: str
    line: int
    """0 for the whole file."""
    cause: str


def harms(before: Vault, after: Vault, licence: Licence) -> Iterator[Harm]:
    """What the step from one tree to the other does besides what the licence allows."""
    return _Guard(before, after, licence).harms()


class _Line(NamedTuple):
    number: int
    text: str
    references: list[Reference]

    def written(self, link: Link) -> str:
        return self.text[link.column - 1 : link.end_column - 1]

    def around(self, references: list[Reference]) -> str:
        """The text with one mark in place of each of these references."""
        spans = [(link.column - 1, link.end_column - 1) for link, _ in references]
        return _BLANKS.sub(BLANK, blank_out(self.text, spans))


class _Guard:
    def __init__(self, before: Vault, after: Vault, licence: Licence) -> None:
        self._before, self._after, self._licence = References(before), References(after), licence
        self._old_files, self._new_files = before.tree.files, after.tree.files

    def harms(self) -> Iterator[Harm]:
        licence, old_files, new_files = self._licence, self._old_files, self._new_files
        places = {path: self._new_place(path) for path in old_files} if licence.moves else {}
        taken = Counter(places.get(path, path) for path in old_files)
        yield from (Harm(path, 0, "it would be created") for path in new_files.keys() - taken.keys())
        changed = set()
        for path, blob in old_files.items():
            new = places.get(path, path)
            if taken[new] > 1 and new == path:
                yield Harm(path, 0, "it would be overwritten")
            elif new not in new_files:
                yield from self._loss(path)
                changed.add(path)
            elif new != path or new_files[new] != blob:
                changed.add(path)
        for path in sorted(changed | self._onlookers(changed)):
            if places.get(path, path) in new_files:
                yield from self._in_file(path, places.get(path, path))

    def _new_place(self, path: str) -> str:
        for old, new in self._licence.moves.items():
            if f"{path}/".startswith(f"{old}/"):
                return new + path[len(old) :]
        return path

    def _successor(self, path: str) -> str:
        return self._licence.merges.get(path) or self._new_place(path)

    def _loss(self, path: str) -> Iterator[Harm]:
        heir, before, after = self._licence.merges.get(path), self._before.vault, self._after.vault
        if heir is None:
            yield from () if path in self._licence.removals else [Harm(path, 0, "it would be deleted")]
        elif is_markdown(path) and not self._licence.is_made:
            record = before.record(path)
            body = self._lines(self._before, path)[record.body_line - 1 if record else 0 :]
            words = set(_WORD.findall("\n".join(line.around(line.references) for line in body)))
            kept = decode(after.tree.read_or_empty(heir))
            if lost := sorted(word for word in words if word not in kept):
                yield Harm(path, 0, f"some of its text would be lost, such as `{lost[0]}`")

    def _onlookers(self, changed: set[str]) -> set[str]:
        """The files that stay as they are, and whose references could lead elsewhere."""
        before, after = self._before.vault, self._after.vault
        if self._licence.is_made:
            return set()
        if _settings(before) != _settings(after):
            return set(self._before.holders())
        renamed = {path for path in changed if _names(before, path) != _names(after, path)}
        renamed |= self._old_files.keys() ^ self._new_files.keys()
        names = {name for side in (before, after) for path in renamed for name in side.names_reaching(path)}
        if folders := before.catalog.folders ^ after.catalog.folders:
            names |= {*map(name_key, folders), "index", ".", ".."}
        licence = self._licence
        moved = [*licence.moves, *licence.moves.values(), *licence.merges, *licence.removals]
        return self._before.naming(names, moved) if names else set()

    def _in_file(self, path: str, new_path: str) -> Iterator[Harm]:
        before, after = self._before.vault, self._after.vault
        is_edited = self._old_files[path] != self._new_files[new_path]
        if not (holds_links(path) or path in self._before.menus):
            if is_edited and path not in self._licence.lines:
                yield Harm(path, 0, "its bytes would change")
            return
        was, now = before.record(path), after.record(new_path)
        if is_edited and was and now and UNPARSED in now.traits and UNPARSED not in was.traits:
            yield Harm(path, 0, "its frontmatter would no longer parse")
        if is_edited and _has_bom(before, path) != _has_bom(after, new_path):
            yield Harm(path, 0, "its byte order mark would change")
        old, new = self._lines(self._before, path), self._lines(self._after, new_path)
        if path in self._licence.lines:
            yield from self._in_reshaped_file(path, old, new)
        elif len(old) != len(new):
            yield Harm(path, 0, "it would gain or lose a line")
        else:
            for old_line, new_line in zip(old, new, strict=True):
                if old_line.references or old_line != new_line:
                    yield from self._in_line(path, old_line, new_line)

    def _in_reshaped_file(self, path: str, old: list[_Line], new: list[_Line]) -> Iterator[Harm]:
        free = {old[number - 1].text for number in self._licence.lines[path] if number <= len(old)}
        reached = {one.file for line in new for one in line.references} | {self._new_place(path)}
        # A last line gains its line end when text is added below it.
        old, new = (
            [line._replace(text=line.text.removesuffix("\r")) for line in side] for side in (old, new)
        )
        free = {text.removesuffix("\r") for text in free}
        matcher = SequenceMatcher(None, [line.text for line in old], [line.text for line in new])
        for tag, start, end, new_start, new_end in matcher.get_opcodes():
            others = iter(new[new_start:new_end])
            for line in old[start:end]:
                if tag == "equal":
                    yield from self._in_line(path, line, next(others))
                elif line.text in free:
                    yield from self._lost_in(path, line, reached)
                elif line.text:
                    shape = line.around(line.references)
                    twin = next((other for other in others if other.around(other.references) == shape), None)
                    yield from self._in_line(path, line, twin or _Line(0, "", []))

    def _lost_in(self, path: str, line: _Line, reached: set[str | None]) -> Iterator[Harm]:
        """A line may be rewritten, as long as its page still leads to the files that it led to."""
        for link, found in line.references:
            if found.is_sound and (file := self._successor(found.path or "")) in self._new_files:
                is_meant = (path, link.line) in self._licence.excused or (
                    (path, link.span) in self._licence.retargets
                )
                if file not in reached and not is_meant:
                    yield _broken(path, link, "it would be lost")

    def _in_line(self, path: str, old: _Line, new: _Line) -> Iterator[Harm]:
        is_excused = (path, old.number) in self._licence.excused
        was, now = _shared(old, new), _shared(new, old)
        if len(was) != len(now):
            yield Harm(path, old.number, "the new name would be read as markup, and hide or make a link")
            return
        for link, found in old.references if len(was) < len(old.references) and not is_excused else ():
            if found.is_sound and link.target and all(link != one.link for one in was):
                yield _broken(path, link, "it would be no link")
        if old.around(was) != new.around(now) or not self._shows_the_same(path, old, was, new, now):
            yield Harm(path, old.number, "text that is no link's address would change")
        else:
            for one, other in zip(was, now, strict=True):
                if one.link[3:6] != other.link[3:6]:
                    cause = self._fault_of_change(path, one, other)
                else:
                    cause = "" if is_excused or self._licence.is_made else self._fault(path, one, other)
                if cause:
                    yield _broken(path, one.link, cause)

    def _shows_the_same(
        self, path: str, old: _Line, was: list[Reference], new: _Line, now: list[Reference]
    ) -> bool:
        """Whether labels and titles are kept. A wikilink that had no label may get one."""
        if old.text == new.text:
            return True
        labels = _labels(self._before, path, old, was), _labels(self._after, self._new_place(path), new, now)
        return all(not one or other is None or one == other for one, other in zip(*labels, strict=True))

    def _fault_of_change(self, path: str, was: Reference, now: Reference) -> str:
        if goal := self._licence.retargets.get((path, was.link.span)):
            return "" if now.found.meant == goal else f"it would not reach {goal}"
        if self._follows_the_section(path, was, now):
            return ""
        unchanged = self._after.resolved(self._new_place(path), [was.link])[0]
        if not self._fault(path, was, unchanged, is_strict=True):
            return "it would be changed for no reason"
        return self._fault(path, was, now, is_strict=True)

    def _fault(self, path: str, was: Reference, now: Reference, *, is_strict: bool = False) -> str:
        """Why `now` does not lead where `was` did. Unless `is_strict`, one that led nowhere cannot fail."""
        if was.file is None:
            if not (is_strict or self._names_a_folder(path, was)) or self._is_same_location(path, was, now):
                return "" if not is_strict else self._fault_of_fragment(path, was, now)
            return "it would lead to another place"
        if was.file == path and path in self._licence.merges:
            return ""
        goal, page = self._successor(was.file), self._new_place(path)
        trusts_ranking = dialect_of(self._after.topic_of(page), page).trusts_ranking
        if now.found.meant != goal or not now.found.is_as_sure_as(was.found, trusts_ranking=trusts_ranking):
            return f"it would not reach {goal}"
        return self._fault_of_fragment(path, was, now)

    def _fault_of_fragment(self, path: str, was: Reference, now: Reference) -> str:
        file = was.found.meant
        if file is None or file in self._licence.merges:
            return ""
        old = self._before.anchors(path, file)
        new = self._after.anchors(self._new_place(path), self._successor(file))
        fragment, is_wikilink = was.link.fragment, was.link.form != MARKDOWN
        if not (old and new and fragment and old.has(fragment, is_wikilink=is_wikilink)):
            return "" if fragment == now.link.fragment else f"it would name `#{now.link.fragment}`"
        if now.link.fragment and new.has(now.link.fragment, is_wikilink=is_wikilink):
            at, new_at = old.positions(fragment)[-1], new.positions(now.link.fragment)[-1]
            if at is None or new_at is None:
                is_same = fragment == now.link.fragment or at is not None
            elif len(old.headings) == len(new.headings):
                is_same = at == new_at
            else:
                is_same = old.headings[at] == new.headings[new_at]
            is_spoilt = (
                not is_wikilink and new.slugs_meant(now.link.fragment) and not old.slugs_meant(fragment)
            )
            if is_same and not is_spoilt:
                return ""
        return f"it would not reach `#{fragment}`"

    def _follows_the_section(self, path: str, was: Reference, now: Reference) -> bool:
        """Whether it named the section, or a heading that the page no longer has, and reaches the section's page."""
        if self._licence.section is None or not was.link.fragment:
            return False
        page, heading, new_page = self._licence.section
        old, new = self._before.anchors(path, page), self._after.anchors(path, new_page)
        if (was.found.meant, now.found.meant) != (page, new_page) or not (old and new):
            return False
        steps = old.positions(was.link.fragment)
        is_there = not now.link.fragment or new.positions(now.link.fragment)[0] is not None
        return is_there and (None in steps or old.find(heading) in steps)

    def _names_a_folder(self, path: str, was: Reference) -> bool:
        if was.link.form != MARKDOWN or not was.found.is_opaque or was.link.target.startswith("/"):
            return False
        return (
            f"{_locations(self._before, path, was.link)[0]}/".lstrip("/")
            in self._before.vault.catalog.folders
        )

    def _is_same_location(self, path: str, was: Reference, now: Reference) -> bool:
        """For a reference to what is no file of the tree: a folder, an ignored file, a URL, or nothing."""
        root = self._before.vault.tree.root
        places = [self._successor(place) for place in _locations(self._before, path, was.link)]
        real = (
            place
            for old, place in zip(_locations(self._before, path, was.link), places, strict=True)
            if any(os.path.lexists(native(root, one)) for one in (old, place))
        )
        return next(real, places[0]) in _locations(self._after, self._new_place(path), now.link)

    @staticmethod
    def _lines(side: References, path: str) -> list[_Line]:
        text = decode(side.vault.tree.read_or_empty(path))
        if is_canvas(path):
            # A card's fragment is written apart from its path.
            text = blank_out(text, [found.span(1) for found in _CARDS_HEADING.finditer(text)])
        lines, start = [], 0
        for number, line in enumerate(with_lf_breaks(text).split("\n"), 1):
            lines.append(_Line(number, text[start : start + len(line)], []))
            start += len(line) + 1
        for reference in side.of(path):
            if reference.link.line <= len(lines):
                lines[reference.link.line - 1].references.append(reference)
        return lines


def _shared(line: _Line, other: _Line) -> list[Reference]:
    """The line's references, less those that the other line has as mere text, as in another dialect."""
    if len(line.references) == len(other.references):
        return line.references
    read, around = {other.written(link) for link, _ in other.references}, other.around(other.references)
    return [
        one
        for one in line.references
        if line.written(one.link) in read or line.written(one.link) not in around
    ]


def _labels(side: References, path: str, line: _Line, references: list[Reference]) -> list[str | None]:
    """What each reference holds besides addresses; empty if it has no label, None if it cannot be taken apart."""
    syntax = dialect_of(side.topic_of(path), path).syntax
    parts = [
        link_parts(line.text, link.column - 1, link.end_column - 1, link, syntax) for link, _ in references
    ]
    text = blank_out(line.text, [(one.target[0], one.fragment[1]) for one in parts if one])
    labels: list[str | None] = []
    for (link, _), own in zip(references, parts, strict=True):
        label = text[link.column - 1 : link.end_column - 1].replace(BLANK, "")
        has_label = link.form == MARKDOWN or (link.form in (WIKILINK, UNQUOTED) and label.strip("![]|\\# \t"))
        labels.append(None if own is None else label if has_label else "")
    return labels


def _locations(side: References, page: str, link: Link) -> list[str]:
    """The paths that the link may spell, likeliest first. One above the tree starts with `..`."""
    topic, folder, path = side.topic_of(page), folder_of(page), link_path(link.form, link.target)
    if link.form != MARKDOWN:
        starts = [*bases(topic, folder, path, link.form), *folders_up(folder)]
    elif path.startswith("/"):
        starts = ["" if topic.dialect_at(page) == "plain" else topic.content_root_of(page) or ""]
    else:
        starts = [folder]
    places = (posixpath.normpath(start + path.lstrip("/")) for start in starts)
    return ["" if place == "." else place for place in places]


def _broken(path: str, link: Link, cause: str) -> Harm:
    return Harm(path, link.line, f"the link to `{link.target or '#' + link.fragment}` cannot follow: {cause}")


def _has_bom(vault: Vault, path: str) -> bool:
    return vault.tree.read_or_empty(path).startswith(BOM)


def _settings(vault: Vault) -> list[str]:
    return [topic.fingerprint for topic in vault.catalog.topics]


def _names(vault: Vault, path: str) -> object:
    record = vault.record(path)
    return record and (record.anchors, record.names)
