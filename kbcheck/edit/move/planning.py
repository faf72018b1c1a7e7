"""Working a move out in memory, and putting it to the guard."""

import time
from collections.abc import Iterable

from kbcheck.edit.fix.lists import with_text
from kbcheck.edit.guard import Licence, harms
from kbcheck.edit.move.aliases import with_alias
from kbcheck.edit.move.bystanders import bystanders
from kbcheck.edit.move.consequences import consequences
from kbcheck.edit.move.exposure import exposures, secrecy
from kbcheck.edit.move.merging import Merge
from kbcheck.edit.move.plan import Plan, summed
from kbcheck.edit.move.relinking import Relinking
from kbcheck.edit.move.request import Request
from kbcheck.edit.move.rows import with_row
from kbcheck.edit.move.sections import SectionMove
from kbcheck.edit.move.sides import Sides, with_files
from kbcheck.edit.move.tidying import Tidying
from kbcheck.edit.references import References
from kbcheck.edit.writes import Rewrite, Writes
from kbcheck.errors import KbcheckError
from kbcheck.kb.writer import WriteError
from kbcheck.pages.names import hyphenated, name_key
from kbcheck.pages.page_names import ADDRESS, ALIAS
from kbcheck.pages.record import Record
from kbcheck.system.paths import folder_of, folders_up, is_markdown, without_page_ending
from kbcheck.text.chars import fold
from kbcheck.text.decoding import decode
from kbcheck.vault.session import Session
from kbcheck.vault.vault import Vault


class Planner:
    """Raises `KbcheckError` with the cause if the move cannot be made without harm."""

    def __init__(self, session: Session, request: Request) -> None:
        self._request = request
        self._sides = sides = Sides(session, request)
        self._section = SectionMove(sides) if request.old_heading else None
        self._merge = Merge(sides) if sides.merged and not request.is_gone else None
        self._notes = self._merge.notes if self._merge else []
        self._pages: dict[str, Relinking] = {}
        """By the path before the move."""

    def plan(self) -> Plan:
        sides, request = self._sides, self._request
        self._notes += exposures(sides)
        self._survey(self._affected())
        edits, final = self._relinked()
        # A link in a heading or title is part of what other links name.
        if retitled := [path for path in edits if _names(final.vault, path) != _names(sides.after, path)]:
            self._survey(self._naming(retitled))
            if sum(page.follow_headings(final) for page in self._pages.values()):
                edits, final = self._relinked()
        self._require_no_harm(sides.before, final.vault, self._licence())
        pages, files = self._pages.values(), len(edits)
        homeless = [link for page in pages for link in page.homeless(final)]
        result = self._tidied(final, edits) if sides.merged else final.vault
        left_alone = [entry for page in pages for entry in page.left_alone()]
        return Plan(
            Writes(
                [] if request.is_gone else list(sides.renames.items()),
                self._rewrites(result, {*edits, *sides.edited}),
                self._merge.removal if self._merge else None,
            ),
            sum(page.rewritten for page in pages),
            files,
            summed([*left_alone, *bystanders(sides, result)]),
            [*dict.fromkeys(self._notes), *consequences(sides, result, homeless)],
        )

    def _relinked(self) -> tuple[dict[str, bytes], References]:
        """The new bytes of the files whose references are rewritten, and the tree that has them."""
        edits = {page.path: data for page in self._pages.values() if (data := page.edit()) is not None}
        return edits, References(with_files(self._sides.after, edits)) if edits else self._sides.now

    def _licence(self) -> Licence:
        sides, request = self._sides, self._request
        excused = {(path, line) for path, page in self._pages.items() for line in page.excused}
        lines: dict[str, Iterable[int]] = {}
        if self._section and self._section.renames:
            lines[request.old] = [self._section.line]
            excused.add((request.old, self._section.line))
        elif sides.edited:
            lines[request.new] = _frontmatter_lines(sides.before, request.new)
        return Licence(
            moves=sides.renames,
            merges={request.old: request.new} if sides.merged else {},
            section=(request.old, request.old_heading, request.new) if self._section else None,
            lines={path: set(some) for path, some in lines.items()},
            excused=excused,
            is_made=request.is_gone,
        )

    def _require_no_harm(self, before: Vault, after: Vault, licence: Licence) -> None:
        for path, line, cause in harms(before, after, licence):
            where = self._sides.shown(self._sides.new_place(path) if self._request.is_gone else path)
            raise KbcheckError(f"{where}:{line}: {cause}" if line else f"{where}: {cause}")

    def _affected(self) -> set[str]:
        """The files that move, and those with a reference that could reach another file afterwards."""
        sides, request = self._sides, self._request
        before, after = sides.before, sides.after
        if _settings(before) != _settings(after):
            return set(sides.was.holders())
        old_paths = list(sides.moves) or [request.old]
        new_paths = list(sides.moves.values()) or [request.new]
        names = {name for path in old_paths for name in before.names_reaching(path)}
        names |= {name for path in new_paths for name in after.names_reaching(path)}
        folders = {up for path in (*old_paths, *new_paths) for up in folders_up(folder_of(path))}
        changed = folders - (before.catalog.folders & after.catalog.folders)
        names.update(name_key(folder) for folder in changed)
        if changed:
            names |= {"index", ".", ".."}
        return sides.was.naming(names, [request.old, request.new]) | {*old_paths, *sides.edited}

    def _naming(self, paths: Iterable[str]) -> set[str]:
        names = {name for path in paths for name in self._sides.after.names_reaching(path)}
        return self._sides.was.naming(names, ())

    def _survey(self, paths: set[str]) -> None:
        sides = self._sides
        for path in sorted(paths - self._pages.keys()):
            if path in sides.before.tree.files and sides.new_place(path) in sides.after.tree.files:
                self._pages[path] = Relinking(sides, self._section, self._merge, path)

    def _tidied(self, final: References, edits: dict[str, bytes]) -> Vault:
        """Adds to `edits` what a merge does last: the aliases come, and self-links and second entries go."""
        sides, old, new = self._sides, self._request.old, self._request.new
        last: dict[str, bytes] = {}
        lines: dict[str, set[int]] = {}
        for path, page in self._pages.items():
            if path == old or not is_markdown(path) or path not in (*edits, *sides.edited):
                continue
            references, data = final.of(path), final.vault.tree.read(path)
            crossing = (at for at, goal in page.goals.items() if old in (goal.origin, goal.was.meant))
            tidying = Tidying(decode(data), references, old, new, {references[at].link for at in crossing})
            text = tidying.tidied(
                decode(sides.committed(path)),
                is_heir=path == new,
                is_index=final.topic_of(path).is_index(path),
            )
            if tidying.lines:
                last[path], lines[path] = with_text(data, text), tidying.lines
        if self._request.merges and (
            aliased := self._aliased(last.get(new) or final.vault.tree.read_or_empty(new))
        ):
            last[new] = aliased
        if not last:
            return final.vault
        if new in last:
            lines[new] = {*lines.get(new, ()), *_frontmatter_lines(final.vault, new)}
        result = with_files(final.vault, last)
        self._require_no_harm(final.vault, result, Licence(lines=lines, is_made=True))
        edits |= last
        return result

    def _rewrites(self, final: Vault, edited: set[str]) -> list[Rewrite]:
        sides, now = self._sides, time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
        origins = {new: old for old, new in sides.moves.items()}
        paths = {*edited, *(path for path in origins if final.record(path))}
        rewrites = []
        for path in sorted(paths):
            old_path = origins.get(path, path)
            rewrite = Rewrite(path, sides.before.tree.read_or_empty(old_path), final.tree.read_or_empty(path))
            if rewrite.old != rewrite.new:
                sides.require_unchanged(old_path)
            if old_path not in sides.before.tree.symlinks:
                has_new_text = bool(self._merge and self._merge.has_added_text) and path == self._request.new
                rewrite = with_row(sides, final, old_path, rewrite, now, has_new_text=has_new_text)
            if rewrite.row or rewrite.old != rewrite.new:
                rewrites.append(rewrite)
        return rewrites

    def _aliased(self, first: bytes) -> bytes | None:
        """NEW's bytes with the names of OLD among its aliases, if it gains any."""
        sides, old, new = self._sides, self._request.old, self._request.new
        topic, record = sides.after.catalog.topic_of(new), sides.after.record(new)
        merged = sides.before.record(old)
        if not (topic and record and merged and is_markdown(old) and is_markdown(new)):
            return None
        if secrecy(sides, old, new):
            return None
        dialect = topic.dialect_at(new)
        names, own = _called(old, merged, dialect), set(map(fold, _called(new, record, dialect)))
        # A title that did not come along as a heading would be lost.
        if hyphenated(fold(merged.title)) not in hyphenated(fold(" ".join([*names, decode(first)]))):
            names.append(merged.title)
        # A page that is kept keeps its aliases, which would be ambiguous on two pages.
        is_kept = old in sides.after.tree.files
        data = first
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
        return data if data != first else None


def _called(path: str, record: Record, dialect: str) -> list[str]:
    """A page's name, and then its aliases."""
    stem = without_page_ending(path.rpartition("/")[2])
    if dialect != "logseq":
        return [stem, *(name for kind, name in record.names if kind == ALIAS)]
    name, *aliases = [name for kind, name in record.names if kind == ADDRESS] or [stem]
    # That one is only how an older Logseq would read the file's name.
    return [name, *(alias for alias in aliases if alias != name.replace(".", "/"))]


def _frontmatter_lines(vault: Vault, path: str) -> Iterable[int]:
    """Also those of Logseq's properties."""
    record, lines = vault.record(path), decode(vault.tree.read_or_empty(path)).split("\n")
    body_line = record.body_line if record else 1
    return (number for number, line in enumerate(lines, 1) if number < body_line or "::" in line)


def _settings(vault: Vault) -> list[str]:
    return [topic.fingerprint for topic in vault.catalog.topics]


def _names(vault: Vault, path: str) -> object:
    record = vault.record(path)
    return record and (record.anchors, record.names)
