"""Working a move out in memory, and checking that every link that may be edited still reaches what it did."""

import time
from collections.abc import Iterable
from zlib import crc32

from kbcheck.edit.move.aliases import with_alias
from kbcheck.edit.move.bystanders import Bystanders
from kbcheck.edit.move.consequences import consequences
from kbcheck.edit.move.plan import LeftAlone, Plan, Rewrite, Writes
from kbcheck.edit.move.relinking import Relinking
from kbcheck.edit.move.repeats import without_repeats
from kbcheck.edit.move.request import Request
from kbcheck.edit.move.rows import with_row
from kbcheck.edit.move.sections import SectionMove
from kbcheck.edit.move.sides import Sides, with_files
from kbcheck.errors import KbcheckError
from kbcheck.kb.writer import WriteError
from kbcheck.pages.names import name_key
from kbcheck.pages.page_names import ADDRESS, ALIAS
from kbcheck.pages.record import Record
from kbcheck.system.files import MAX_LOG_BYTES
from kbcheck.system.paths import folder_of, folders_up, is_markdown, without_page_ending
from kbcheck.text.chars import fold
from kbcheck.vault.session import Session
from kbcheck.vault.vault import Vault


class Planner:
    """Raises `KbcheckError` with the cause if the move cannot be made without harm."""

    def __init__(self, session: Session, request: Request) -> None:
        self._request = request
        self._sides = sides = Sides(session, request)
        self._notes: list[str] = []
        self._section = SectionMove(sides) if request.old_heading else None
        self._removal = self._remove_merged() if sides.merged and not request.is_gone else None
        self._pages: dict[str, Relinking] = {}
        """By the path before the move."""

    def plan(self) -> Plan:
        sides, request = self._sides, self._request
        self._survey(self._affected())
        edits, files, others, final = self._edited()
        # A link in a heading or title is part of what other links name.
        if retitled := [path for path in edits if _names(final, path) != _names(sides.after, path)]:
            self._survey(self._naming(retitled))
            if sum(page.follow_headings(final) for page in self._pages.values()):
                edits, files, others, final = self._edited()
        homeless = [link for page in self._pages.values() for link in page.check(final)]
        if sides.merged and edits:
            # After the check, which pairs each link with the one that it was.
            read = sides.after.tree.read_or_empty
            edits = {path: without_repeats(read(path), data) for path, data in edits.items()}
            final = with_files(sides.after, edits)
        left_alone = [entry for page in self._pages.values() for entry in page.left_alone()]
        is_renamed = not (request.is_gone or request.old_heading or sides.merged)
        return Plan(
            Writes(
                (request.old, request.new) if is_renamed else None,
                self._rewrites(final, edits),
                self._removal,
            ),
            sum(page.rewritten for page in self._pages.values()) + others.rewritten,
            files,
            _summed([*left_alone, *others.left_alone(final)]),
            [*dict.fromkeys(self._notes), *consequences(sides, final, left_alone, homeless)],
        )

    def _edited(self) -> tuple[dict[str, bytes], int, Bystanders, Vault]:
        """The new bytes, the number of files with rewritten links, the other files' share, and the result."""
        sides, writer = self._sides, self._sides.after.link_writer()
        edits = {page.path: data for page in self._pages.values() if (data := page.edit(writer)) is not None}
        others = Bystanders(sides, self._section, edits)
        edits |= others.edits
        files = len(edits)
        if self._request.merges and sides.merged:
            edits |= self._alias(edits)
        return edits, files, others, with_files(sides.after, edits) if edits else sides.after

    def _affected(self) -> set[str]:
        """The documents that move, and those with a link that could reach another file afterwards."""
        sides, request = self._sides, self._request
        before, after = sides.before, sides.after
        if _settings(before) != _settings(after):
            return {path for topic in before.catalog.topics for path in before.index(topic).documents()}
        old_paths = list(sides.moves) or [request.old]
        new_paths = list(sides.moves.values()) or [request.new]
        names = {name for path in old_paths for name in before.names_reaching(path)}
        names |= {name for path in new_paths for name in after.names_reaching(path)}
        folders = {up for path in (*old_paths, *new_paths) for up in folders_up(folder_of(path))}
        changed = folders - (before.catalog.folders & after.catalog.folders)
        names.update(name_key(folder) for folder in changed)
        if changed:
            names |= {"index", ".", ".."}
        return before.documents_naming(names) | set(old_paths)

    def _naming(self, paths: Iterable[str]) -> set[str]:
        names = {name for path in paths for name in self._sides.after.names_reaching(path)}
        return self._sides.before.documents_naming(names)

    def _survey(self, paths: set[str]) -> None:
        sides = self._sides
        for path in sorted(paths - self._pages.keys()):
            if sides.before.record(path) and sides.after.record(sides.moves.get(path, path)):
                self._pages[path] = Relinking(sides, self._section, path)

    def _rewrites(self, final: Vault, edits: dict[str, bytes]) -> list[Rewrite]:
        sides, now = self._sides, time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
        origins = {new: old for old, new in sides.moves.items()}
        paths = {*edits, *(path for path in origins if final.record(path))}
        if self._section and self._section.renames:
            paths.add(self._request.old)
        rewrites = []
        for path in sorted(paths):
            old_path = origins.get(path, path)
            old, record = sides.before.tree.read_or_empty(old_path), sides.before.record(old_path)
            rewrite = Rewrite(path, old, final.tree.read_or_empty(path))
            if rewrite.old != rewrite.new and record and crc32(old) != record.checksum:
                raise KbcheckError(f"{sides.shown(old_path)}: it changed while the move was planned")
            if old_path not in sides.before.tree.symlinks:
                rewrite = with_row(sides, final, old_path, rewrite, now)
            if rewrite.row or rewrite.old != rewrite.new:
                rewrites.append(rewrite)
        return rewrites

    def _remove_merged(self) -> tuple[str, bytes] | None:
        sides, old = self._sides, self._sides.merged
        data = sides.before.tree.read_or_empty(old, MAX_LOG_BYTES)
        if reason := sides.protection(old):
            self._notes.append(f"{sides.shown(old)} is kept, since it is {reason}")
        elif not sides.is_committed(old, data):
            self._notes.append(
                f"{sides.shown(old)} is kept, since git does not hold its exact bytes: delete it once its text is safe"
            )
        else:
            sides.remove_merged()
            return old, data
        return None

    def _alias(self, edits: dict[str, bytes]) -> dict[str, bytes]:
        sides, old, new = self._sides, self._request.old, self._request.new
        topic, record = sides.after.catalog.topic_of(new), sides.after.record(new)
        merged = sides.before.record(old)
        if not (topic and record and merged and is_markdown(old) and is_markdown(new)):
            return {}
        dialect = topic.dialect_at(new)
        names, own = _called(old, merged, dialect), set(map(fold, _called(new, record, dialect)))
        # A page that is kept keeps its aliases, which would be ambiguous on two pages.
        is_kept = not (self._removal or self._request.is_gone)
        data = first = edits.get(new) or sides.after.tree.read_or_empty(new)
        for name in names[:1] if is_kept else names:
            if fold(name) in own:
                continue
            own.add(fold(name))
            try:
                if reason := sides.protection(new):
                    raise WriteError(f"it is {reason}")
                data = with_alias(data, name, dialect)
            except WriteError as error:
                self._notes.append(f"{sides.shown(new)} does not get the alias `{name}`: {error}")
        return {new: data} if data != first else {}


def _called(path: str, record: Record, dialect: str) -> list[str]:
    """A page's name, and then its aliases."""
    stem = without_page_ending(path.rpartition("/")[2])
    if dialect != "logseq":
        return [stem, *(name for kind, name in record.names if kind == ALIAS)]
    name, *aliases = [name for kind, name in record.names if kind == ADDRESS] or [stem]
    # That one is only how an older Logseq would read the file's name.
    return [name, *(alias for alias in aliases if alias != name.replace(".", "/"))]


def _summed(entries: list[LeftAlone]) -> list[LeftAlone]:
    """One for each file and reason."""
    sums: dict[tuple[str, str], LeftAlone] = {}
    for entry in sorted(entries):
        first = sums.get((entry.path, entry.reason))
        sums[entry.path, entry.reason] = first._replace(links=first.links + entry.links) if first else entry
    return list(sums.values())


def _settings(vault: Vault) -> list[str]:
    return [topic.fingerprint for topic in vault.catalog.topics]


def _names(vault: Vault, path: str) -> object:
    record = vault.record(path)
    return record and (record.anchors, record.names)
