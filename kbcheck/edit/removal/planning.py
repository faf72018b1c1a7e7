"""Working a removal out in memory, and putting it to the guard."""

import time
from collections.abc import Iterator

from kbcheck.edit.fix.lists import with_text
from kbcheck.edit.guard import Licence, harms
from kbcheck.edit.move.bystanders import bystanders
from kbcheck.edit.move.exposure import left_uncovered
from kbcheck.edit.move.plan import LeftAlone, Plan, summed
from kbcheck.edit.move.request import Request
from kbcheck.edit.move.rows import with_row
from kbcheck.edit.move.sides import Sides, with_files
from kbcheck.edit.removal.naming import Doomed, spells
from kbcheck.edit.removal.unlinking import Unlinking
from kbcheck.edit.writes import Rewrite, Writes
from kbcheck.errors import KbcheckError
from kbcheck.links.dialects import dialect_of
from kbcheck.pages.names import name_key
from kbcheck.pages.record import INDEX_PAGE, Link
from kbcheck.pages.roles import SOURCE, UNCHECKED
from kbcheck.rules.base.finding import list_paths
from kbcheck.search.packs.visibility import Visibility
from kbcheck.system.files import MAX_LOG_BYTES, read_file
from kbcheck.system.paths import is_markdown, native
from kbcheck.text.decoding import decode
from kbcheck.text.links import flatten
from kbcheck.vault.session import Session
from kbcheck.vault.vault import Vault


class RemovalPlanner:
    """Raises `KbcheckError` with the cause if the removal cannot be made without harm."""

    def __init__(self, session: Session, doomed: Doomed) -> None:
        self._doomed = doomed
        self.request = Request(doomed.path, doomed.path, is_gone=doomed.is_gone, removes=True)
        self._sides = Sides(session, self.request)
        self._left: list[LeftAlone] = []
        self._notes: list[str] = []
        self._described: list[str] = []
        self._edits: dict[str, bytes] = {}
        self._lines: dict[str, set[int]] = {}
        self._excused: set[tuple[str, int]] = set()

    def plan(self) -> Plan:
        sides, (path, is_gone, name) = self._sides, self._doomed
        removal = None if is_gone else (path, self._bytes_to_delete())
        names = {*sides.before.names_reaching(path), name_key(name or path)}
        pages = sorted(sides.was.naming(names, [path]) & sides.after.tree.files.keys())
        found = {page: links for page in pages if (links := list(self._doomed_links(page)))}
        if is_gone and not found and not sides.committed(path):
            raise KbcheckError(f"{name}: no such page, and no dead link names one")
        self._notes += left_uncovered(sides)
        count = sum(self._unlink(page, links) for page, links in found.items())
        if self._described:
            self._notes.append(f"the entry's own words go too, at {list_paths(self._described, 10)}")
        if self._edits and Visibility(sides.before).is_withheld(path):
            pages = [sides.shown(page) for page in self._edits]
            self._notes.append(
                f"{sides.shown(path)} was withheld; look for its name in {list_paths(pages, 10)}"
            )
        final = with_files(sides.after, self._edits) if self._edits else sides.after
        licence = Licence(removals=[path], lines=self._lines, excused=self._excused)
        for page, line, cause in harms(sides.after if is_gone else sides.before, final, licence):
            raise KbcheckError(f"{sides.shown(page)}{f':{line}' if line else ''}: {cause}")
        writes = Writes([], [self._rewrite(final, page) for page in self._edits], removal)
        return Plan(
            writes, count, len(self._edits), summed([*self._left, *bystanders(sides, final)]), self._notes
        )

    def _bytes_to_delete(self) -> bytes:
        sides, path = self._sides, self._doomed.path
        if (reason := sides.protection(path)) not in ("", "a source", "excluded"):
            raise KbcheckError(f"{sides.shown(path)}: it is {reason}, and is not removed")
        data = read_file(native(sides.disk.tree.root, path), MAX_LOG_BYTES)
        if not isinstance(data, bytes):
            raise KbcheckError(f"{sides.shown(path)}: {data}")
        if data and not sides.is_committed_anywhere(path, data):
            raise KbcheckError(
                f"{sides.shown(path)}: the last commit does not hold these bytes, so they would be lost; "
                "commit the file or delete it yourself, and run the command again"
            )
        return data

    def _doomed_links(self, page: str) -> Iterator[Link]:
        sides, (path, is_gone, name) = self._sides, self._doomed
        references = sides.was.of(page)
        afterwards = sides.now.resolved(page, [one.link for one in references])
        for was, now in zip(references, afterwards, strict=True):
            is_dead = not (now.found.is_sound or now.found.is_opaque)
            if not was.link.target:
                continue
            if was.file == path and was.found.rivals:
                # It may have meant the namesake, which it reaches now.
                self._excused.add((page, was.link.line))
            elif was.file == path:
                if is_dead or not is_gone or (now.file is None and was.found.is_opaque):
                    yield was.link
            elif is_dead and name and now.file is None and spells(was.link, name):
                if not is_gone:
                    raise KbcheckError(
                        f"{name}: it names both {sides.shown(path)} and a dead link at "
                        f"{sides.shown(page)}:{was.link.line}, so give the path with its ending"
                    )
                if not sides.committed(path):
                    yield was.link

    def _unlink(self, page: str, links: list[Link]) -> int:
        """Returns how many of the links go."""
        sides = self._sides
        reasons = {link: reason for link in links if (reason := self._reason_to_stay(page, link))}
        if free := [link for link in links if link not in reasons]:
            data, record, topic = (
                sides.after.tree.read(page),
                sides.after.record(page),
                sides.now.topic_of(page),
            )
            others = [one for one in sides.now.of(page) if one.link not in links and one.found.is_sound]
            is_index = topic.is_index(page) or bool(record and INDEX_PAGE in record.traits)
            # An index's entry may name the sources of its page.
            spare = [one for one in others if is_index and topic.role_of(one.file or "") in (SOURCE, None)]
            unlinking = Unlinking(
                decode(data),
                free,
                [one for one in others if one not in spare],
                spare,
                dialect_of(topic, page).syntax,
                committed=decode(sides.committed(page)),
                is_index=is_index,
            )
            text = unlinking.unlinked()
            reasons |= unlinking.left
            if unlinking.lines:
                self._edits[page], self._lines[page] = with_text(data, text), unlinking.lines
                self._excused.update(
                    (page, one.link.line) for one in spare if one.link.line in unlinking.lines
                )
            self._described += (f"{sides.shown(page)}:{line}" for line in unlinking.described)
            self._notes += (
                f"the entry at {sides.shown(page)}:{line} stays as plain words, since no commit holds them"
                for line in unlinking.spared
            )
        self._left += (LeftAlone(page, link.line, 1, reason) for link, reason in reasons.items())
        self._excused.update((page, link.line) for link in reasons)
        return len(links) - len(reasons)

    def _reason_to_stay(self, page: str, link: Link) -> str:
        record = self._sides.after.record(page)
        if not is_markdown(page):
            return "in a menu" if page in self._sides.was.menus else "on a canvas"
        is_unchecked = record and record.role == UNCHECKED
        return self._sides.protection(page, link.key) or (
            "a log, template or instruction" if is_unchecked else ""
        )

    def _rewrite(self, final: Vault, page: str) -> Rewrite:
        sides, now = self._sides, time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
        sides.require_unchanged(page)
        old, new = (_shown_body(vault, page) for vault in (sides.after, final))
        rewrite = Rewrite(page, sides.after.tree.read(page), self._edits[page])
        return with_row(sides, final, page, rewrite, now, has_new_text=old != new)


def _shown_body(vault: Vault, page: str) -> list[str]:
    record = vault.record(page)
    return flatten(decode(vault.tree.read(page))).split("\n")[record.body_line - 1 if record else 0 :]
