"""Files that may name what is moved, and that hold no links which kbcheck could rewrite."""

import os
from collections.abc import Iterator

from kbcheck.engine.moving.plan import LeftAlone
from kbcheck.engine.moving.sides import Sides
from kbcheck.index.link_excerpts import link_excerpt, may_name, words_of
from kbcheck.pages.names import name_key
from kbcheck.system.paths import folder_of, is_markdown, joined, native, portable
from kbcheck.topics.folders import is_passed_over
from kbcheck.vault.vault import Vault


def bystanders(sides: Sides, final: Vault) -> list[LeftAlone]:
    if sides.request.old_heading:
        return []
    return [*_symlinks(sides), *_menus(sides, final), *_unread_pages(sides)]


def _symlinks(sides: Sides) -> Iterator[LeftAlone]:
    tree = sides.disk.tree
    for path in () if sides.request.is_gone else sorted(tree.symlinks):
        name = native(tree.root, path)
        written = portable(os.readlink(name)) if os.path.islink(name) else "/"
        target = None if written.startswith("/") else joined(folder_of(path), written)
        new_path = sides.new_place(path)
        if target and joined(folder_of(new_path), written) != sides.successor(target):
            yield LeftAlone(new_path, 0, 0, "a symlink that must be pointed anew")


def _menus(sides: Sides, final: Vault) -> Iterator[LeftAlone]:
    before, new_topic = sides.before.catalog, final.catalog.topic_of(sides.request.new)
    now = final.catalog.navigation(new_topic).pages if new_topic else frozenset()
    lost = {old for old, new in sides.moves.items() if new not in now} | {sides.merged}
    for topic in before.topics:
        if not lost.isdisjoint(before.navigation(topic).pages):
            for path in before.navigation_files(topic):
                yield LeftAlone(
                    sides.new_place(path), 0, 0, "the site's navigation, which names the old path"
                )


def _unread_pages(sides: Sides) -> Iterator[LeftAlone]:
    """Excluded ones, and those in no topic. Only the words in their links are compared."""
    before, request = sides.before, sides.request
    words = words_of(name_key(request.old))
    read = {path for topic in before.catalog.topics for path in before.index(topic).documents()}
    unread = [
        path
        for path in before.tree.paths
        if path not in read and is_markdown(path) and not is_passed_over(folder_of(path))
    ]
    for path, data in zip(unread, before.tree.contents(unread), strict=True):
        excerpt = link_excerpt(data) if isinstance(data, bytes) else ""
        is_moved = path in sides.moves and folder_of(path) != folder_of(sides.moves[path]) and excerpt.strip()
        if is_moved or (words and may_name(excerpt, words)):
            yield LeftAlone(sides.new_place(path), 0, 0, "not read, and may have links that the move breaks")
