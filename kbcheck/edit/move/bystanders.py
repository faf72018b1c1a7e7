"""Files that may name what is moved, and whose links are on no record: outer pages, canvases, menus, symlinks."""

import os
import re
from collections.abc import Iterator
from urllib.parse import unquote_to_bytes

from kbcheck.edit.fix.lists import with_text
from kbcheck.edit.move.bare_paths import BarePaths
from kbcheck.edit.move.canvases import Canvas
from kbcheck.edit.move.outer_pages import OuterPage
from kbcheck.edit.move.plan import LeftAlone
from kbcheck.edit.move.sections import SectionMove
from kbcheck.edit.move.sides import Sides
from kbcheck.index.link_excerpts import link_excerpt
from kbcheck.kb.writer import WriteError
from kbcheck.links.respelling import Edit, edited
from kbcheck.pages.names import name_key
from kbcheck.pages.record import UNPARSED, decode_record
from kbcheck.system.paths import folder_of, is_markdown, joined, native, portable, without_page_ending
from kbcheck.text.canvas import CanvasError, is_canvas
from kbcheck.text.decoding import decode, encode
from kbcheck.text.patterns import pattern
from kbcheck.topics.folders import is_passed_over
from kbcheck.topics.topic import Topic
from kbcheck.vault.vault import Vault

# An item of MkDocs's `nav`, with or without a title: the path of a page, alone at the end of its line.
_NAV_ITEM = pattern(
    r"""(?m)^[ \t]*-[ \t]+(?:[^\n#]*?:[ \t]+)?(["']?)([^\n"'#:]+\.md)(?:#[\w-]+)?\1[ \t]*(?:[ \t]#.*)?\r?$"""
)
_NAV = pattern(r"(?m)^nav:.*\n(?:(?:[ \t#-].*|\r?)(?:\n|\Z))*+")
_PLAIN_PATH = pattern(r"\w[\w ./()&+-]*")


class Bystanders:
    def __init__(self, sides: Sides, section: SectionMove | None, relinked: dict[str, bytes]) -> None:
        """`relinked` are the documents whose links are rewritten already, by the path after the move."""
        self._sides, self._relinked = sides, relinked
        self._name = encode(without_page_ending(sides.request.old.rpartition("/")[2]))
        self.edits: dict[str, bytes] = {}
        """By the path after the move."""
        self.rewritten = 0
        self._left: list[LeftAlone] = []
        self._unread: list[str] = []
        for path in filter(is_canvas, sides.before.tree.paths):
            if not sides.before.record(path) and not is_passed_over(folder_of(path)):
                self._edit_canvas(path, section)
        if not sides.request.old_heading:
            self._sort_pages()
            for topic in sides.before.catalog.topics:
                if topic.tool == "mkdocs":
                    self._edit_nav(topic)

    def left_alone(self, final: Vault) -> list[LeftAlone]:
        if self._sides.request.old_heading:
            return [*self._left, *self._unread_pages(final)]
        return [*self._left, *self._symlinks(), *self._menus(final), *self._unread_pages(final)]

    def _sort_pages(self) -> None:
        sides, before = self._sides, self._sides.before
        records = {
            path: text
            for topic in before.catalog.topics
            for path, text in before.index(topic).records.items()
        }
        for path in filter(is_markdown, before.tree.paths):
            new_path = sides.moves.get(path, path)
            if path in records and (new_path == path or sides.after.record(new_path)):
                # Decoding every record would be a tenth of the move's time.
                if UNPARSED in records[path] and UNPARSED in decode_record(records[path]).traits:
                    self._unread.append(path)
                elif path != sides.merged:
                    self._edit_document(path, new_path)
            elif path != sides.merged and (path in records or not is_passed_over(folder_of(path))):
                config = sides.config_at(before, path)
                is_outside = before.catalog.topic_of(path) is None or path in records
                is_let_in = new_path != path and sides.after.record(new_path) is not None
                if is_let_in or (is_outside and not config.matches(config.exclude, path)):
                    self._edit_outer_page(path, new_path, before.tree.read_or_empty(path))
                else:
                    self._unread.append(path)

    def _edit_document(self, path: str, new_path: str) -> None:
        """For the paths in it that are on no record."""
        sides = self._sides
        old = sides.before.tree.read_or_empty(path)
        if path == new_path and self._name not in old and self._name not in unquote_to_bytes(old):
            return
        data = self._relinked.get(new_path, old)
        text = decode(data)
        if edits := BarePaths(sides, path).edits(decode(old), text):
            self._apply(path, data, edits, text.count("\n", 0, min(edits)[0]) + 1, len(edits))
        # The Markdown links of a captured page are not checked, but its pictures are often stored beside it.
        if sides.is_captured(path):
            self._edit_outer_page(path, new_path, self.edits.get(new_path, data))

    def _edit_canvas(self, path: str, section: SectionMove | None) -> None:
        sides = self._sides
        config, data = sides.config_at(sides.before, path), sides.before.tree.read_or_empty(path)
        try:
            found = Canvas(sides, section, path, decode(data)).edits()
            if found and config.matches(config.exclude, path):
                raise WriteError("excluded")
        except CanvasError:
            self._unread.append(path)
            return
        except WriteError as error:
            self._left.append(LeftAlone(sides.moves.get(path, path), 0, 0, str(error)))
            return
        if found:
            edits = [edit for edits in found.values() for edit in edits]
            self._apply(path, data, edits, min(link.line for link in found), len(found))

    def _apply(self, path: str, data: bytes, edits: list[Edit], line: int, links: int) -> None:
        new_path = self._sides.moves.get(path, path)
        if reason := self._sides.protection(path):
            self._left.append(LeftAlone(new_path, line, links, reason))
        else:
            self.edits[new_path] = with_text(data, edited(decode(data), edits))
            self.rewritten += links

    def _edit_outer_page(self, path: str, new_path: str, data: bytes) -> None:
        page = OuterPage(self._sides, path, data)
        if not page.spellings:
            return
        try:
            if reason := self._sides.protection(path) or ("locked" if page.is_locked else ""):
                raise WriteError(reason)
            self.edits[new_path] = page.rewritten()
            self.rewritten += len(page.spellings)
        except WriteError as error:
            self._left.append(LeftAlone(new_path, min(page.spellings).line, len(page.spellings), str(error)))

    def _edit_nav(self, topic: Topic) -> None:
        sides, root = self._sides, topic.content_roots[0]

        def followed(item: re.Match[str]) -> str:
            new = sides.successor(root + item[2])
            if new == root + item[2] or not (
                new.startswith(root) and _PLAIN_PATH.fullmatch(new[len(root) :])
            ):
                return item[0]
            self.rewritten += 1
            start, end = (at - item.start() for at in item.span(2))
            return item[0][:start] + new[len(root) :] + item[0][end:]

        for path in sides.before.catalog.navigation_files(topic):
            if path not in sides.moves and not sides.protection(path):
                data = sides.before.tree.read_or_empty(path)
                new = with_text(data, _NAV.sub(lambda nav: _NAV_ITEM.sub(followed, nav[0]), decode(data)))
                if new != data:
                    self.edits[path] = new

    def _symlinks(self) -> Iterator[LeftAlone]:
        sides, tree = self._sides, self._sides.disk.tree
        for path in () if sides.request.is_gone else sorted(tree.symlinks):
            name = native(tree.root, path)
            written = portable(os.readlink(name)) if os.path.islink(name) else "/"
            target = None if written.startswith("/") else joined(folder_of(path), written)
            new_path = sides.new_place(path)
            if target and joined(folder_of(new_path), written) != sides.successor(target):
                yield LeftAlone(new_path, 0, 0, "a symlink that must be pointed anew")

    def _menus(self, final: Vault) -> Iterator[LeftAlone]:
        sides, before = self._sides, self._sides.before.catalog
        new_topic = final.catalog.topic_of(sides.request.new)
        now = final.catalog.navigation(new_topic).pages if new_topic else frozenset()
        lost = {old for old in (*sides.moves, sides.merged) if sides.successor(old) not in now}
        for topic in before.topics:
            if not lost.isdisjoint(before.navigation(topic).pages):
                menus = before.navigation_files(topic)
                for path in [
                    path for path in menus if self._name in before.tree.read_or_empty(path)
                ] or menus:
                    yield LeftAlone(
                        sides.new_place(path), 0, 0, "the site's navigation, which names the old path"
                    )

    def _unread_pages(self, final: Vault) -> Iterator[LeftAlone]:
        """Excluded or unreadable ones. Only the text of their links is searched for the old name."""
        sides = self._sides
        words = map(re.escape, name_key(sides.request.old).split("-"))
        old_name = re.compile(rf"(?<![\w-]){'[- ]'.join(words)}(?![\w-])")
        for path in self._unread:
            new_path = sides.moves.get(path, path)
            excerpt = link_excerpt(final.tree.read_or_empty(new_path))
            record = final.record(new_path)
            has_left = (
                folder_of(path) != folder_of(new_path) and "](" in excerpt and not (record and record.is_read)
            )
            if has_left or old_name.search(excerpt):
                yield LeftAlone(new_path, 0, 0, "not read in full, and may have links that the move breaks")
