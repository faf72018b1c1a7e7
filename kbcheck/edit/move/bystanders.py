"""What may name the moved file, and is only listed: symlinks, menus, and pages that are ignored or cannot be read."""

import os
import re
from collections.abc import Iterator

from kbcheck.edit.move.plan import LeftAlone
from kbcheck.edit.move.sides import Sides
from kbcheck.edit.references import Reference, References, holds_links, may_spell
from kbcheck.index.link_excerpts import link_excerpt
from kbcheck.pages.document import ParseSettings
from kbcheck.pages.names import name_key
from kbcheck.pages.parsing import parse_record
from kbcheck.pages.record import UNPARSED
from kbcheck.pages.roles import HUB
from kbcheck.system.files import read_file, walk
from kbcheck.system.paths import folder_of, joined, native, portable, without_page_ending
from kbcheck.text.decoding import encode
from kbcheck.vault.vault import Vault


def bystanders(sides: Sides, final: Vault) -> Iterator[LeftAlone]:
    yield from _unread_pages(sides, final)
    yield from _ignored_pages(sides, References(final))
    if not sides.request.old_heading:
        yield from _symlinks(sides)
        yield from _menus(sides, final)


def _symlinks(sides: Sides) -> Iterator[LeftAlone]:
    tree = sides.disk.tree
    for path in () if sides.request.is_gone else sorted(tree.symlinks):
        name = native(tree.root, path)
        written = portable(os.readlink(name)) if os.path.islink(name) else "/"
        target = None if written.startswith("/") else joined(folder_of(path), written)
        new_path = sides.new_place(path)
        is_removed = sides.request.removes and target == sides.request.old
        if is_removed or (target and joined(folder_of(new_path), written) != sides.successor(target)):
            yield LeftAlone(new_path, 0, 0, "a symlink that must be pointed anew")


def _menus(sides: Sides, final: Vault) -> Iterator[LeftAlone]:
    before, name = sides.before.catalog, encode(without_page_ending(sides.request.old.rpartition("/")[2]))
    new_topic = final.catalog.topic_of(sides.request.new)
    now = final.catalog.navigation(new_topic).pages if new_topic else frozenset()
    lost = {old for old in sides.successors if sides.request.removes or sides.successor(old) not in now}
    for topic in before.topics:
        if not lost.isdisjoint(before.navigation(topic).pages):
            menus = before.navigation_files(topic)
            for path in [path for path in menus if name in before.tree.read_or_empty(path)] or menus:
                # A removal lists the lines of a menu that is read.
                if not (sides.request.removes and path in sides.was.menus):
                    yield LeftAlone(
                        sides.new_place(path), 0, 0, "the site's navigation, which names the old path"
                    )


def _ignored_pages(sides: Sides, final: References) -> Iterator[LeftAlone]:
    """Lists the links that break. They are not rewritten, since git could not undo that."""
    tree, request = sides.before.tree, sides.request
    for entry in tree.git.ignored_entries(by_user_too=True) if tree.git else ():
        is_folder = entry.endswith("/") and "node_modules/" not in entry
        for path in filter(holds_links, walk(tree.root, entry) if is_folder else [entry]):
            data = b"" if path in tree.files else read_file(native(tree.root, path))
            if not (isinstance(data, bytes) and may_spell(data, [request.old])):
                continue
            links = sides.was.read(path, data)
            lines = [
                was.link.line
                for was, now in zip(sides.was.resolved(path, links), final.resolved(path, links), strict=True)
                if was.found.is_sound and _is_lost(sides, final, path, was, now)
            ]
            if lines:
                yield LeftAlone(path, min(lines), len(lines), "ignored by git")


def _is_lost(sides: Sides, final: References, page: str, was: Reference, now: Reference) -> bool:
    file = was.found.path or ""
    if now.found.path != sides.successor(file):
        return True
    return sides.was.has_place(page, was.link, file) and not final.has_place(
        page, now.link, sides.successor(file)
    )


def _unread_pages(sides: Sides, final: Vault) -> Iterator[LeftAlone]:
    """Only the text of their links is searched for the old name."""
    words = map(re.escape, name_key(sides.request.old).split("-"))
    old_name = re.compile(rf"(?<![\w-]){'[- ]'.join(words)}(?![\w-])")
    for path in _unread(sides.before):
        new_path = sides.new_place(path)
        # Without its NULs, UTF-16 shows its brackets and most names.
        excerpt = link_excerpt(final.tree.read_or_empty(new_path).replace(b"\0", b""))
        record = final.record(new_path)
        has_left = (
            folder_of(path) != folder_of(new_path) and "](" in excerpt and not (record and record.is_read)
        )
        if has_left or old_name.search(excerpt):
            yield LeftAlone(new_path, 0, 0, "not read in full, and may have links that break")


def _unread(vault: Vault) -> Iterator[str]:
    """The pages whose bytes or frontmatter cannot be read."""
    records = {
        path: text for topic in vault.catalog.topics for path, text in vault.index(topic).records.items()
    }
    for path in filter(holds_links, vault.tree.paths):
        # Decoding every record would be a tenth of the move's time.
        if path not in records or UNPARSED in records[path]:
            record = vault.record(path) or parse_record(
                next(vault.tree.contents([path])), path, HUB, ParseSettings()
            )
            if UNPARSED in record.traits:
                yield path
