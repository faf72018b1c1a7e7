"""Links that are followed as plain paths: to a folder, or to a file that git ignores."""

import os

from kbcheck.edit.move.sides import Sides
from kbcheck.pages.names import link_path
from kbcheck.pages.record import MARKDOWN, Link
from kbcheck.system.paths import folder_of, joined, native, relative_to


def new_spelling(sides: Sides, old_page: str, page: str, link: Link) -> str | None:
    """The target that leads to the same place after the move, if the link names one and must change."""
    topic = sides.before.catalog.topic_of(old_page)
    path, folder = link_path(link.form, link.target), folder_of(old_page)
    if link.form != MARKDOWN and path != link.target:
        return None
    is_absolute = path.startswith("/")
    if link.form != MARKDOWN and topic:
        bases = sides.before.resolver.bases(topic, folder, path, link.form)
    elif is_absolute:
        bases = [
            topic.content_root_of(old_page) or "" if topic and topic.dialect_at(old_page) != "plain" else ""
        ]
    else:
        bases = [folder]
    for base in bases:
        place = _followed(base, path.lstrip("/"))
        new_place = sides.successor(place)
        if not _is_there(sides, place, new_place):
            continue
        is_from_page = base == folder and not is_absolute and (link.form == MARKDOWN or path.startswith("."))
        moved_base = f"{sides.new_place(base.rstrip('/'))}/".lstrip("/")
        new_base = folder_of(page) if is_from_page else moved_base
        now = _followed(new_base, path.lstrip("/"))
        if now == new_place or (not sides.predates_the_move(old_page) and _exists(sides, now)):
            return None
        return _like(path, new_base, new_place)
    return None


def is_way_changed(sides: Sides, old_page: str, page: str, link: Link, guess: str | None) -> bool:
    """For a URL that may lead to the file `guess`: whether that lies elsewhere now, seen from where the URL starts."""
    is_absolute = link.target.startswith("/")
    old, new = ("", "") if is_absolute else (folder_of(old_page), folder_of(page))
    if guess is None:
        return old != new and link.target.startswith("../")
    return relative_to(old, guess) != relative_to(new, sides.successor(guess))


def _followed(base: str, path: str) -> str:
    """A place above the tree starts with `../`: on GitHub, `../../issues` is a real link."""
    place = joined(base, f"{path}/")
    return os.path.normpath(base + path).replace(os.sep, "/") if place is None else place


def _is_there(sides: Sides, place: str, new_place: str) -> bool:
    if place.startswith("../") or place == "..":
        return True
    return sides.disk.tree.is_unknown(place) or _exists(sides, new_place if sides.request.is_gone else place)


def _exists(sides: Sides, place: str) -> bool:
    return place.startswith("..") or os.path.lexists(native(sides.disk.tree.root, place))


def _like(model: str, base: str, place: str) -> str:
    target = relative_to(base, f"{place}/".lstrip("/")).rstrip("/")
    if model.startswith("/") and not target.startswith(".."):
        target = f"/{target}"
    elif model.startswith("./") and not target.startswith(".."):
        target = f"./{target}"
    return f"{target.rstrip('/')}/" if model.endswith("/") and target else target or "./"
