"""The file of a path that is no link. Only its program knows it for one, so it is dead only if a change breaks it."""

from collections.abc import Collection, Iterable

from kbcheck.links.lookup import DEAD, Lookup, Resolution
from kbcheck.pages.record import PATH
from kbcheck.system.paths import folder_of, folders_up, is_markdown, joined
from kbcheck.text.links import entities_decoded
from kbcheck.topics.catalog import Catalog
from kbcheck.topics.topic import Topic

BUNDLE_PAGES = ("/index.md", "/_index.md")


def value_bases(folder: str, path: str) -> list[str]:
    """Where a frontmatter value may start. A page's bare name is too common to be looked for in the folders above."""
    is_local = path.startswith(("./", "../")) or ("/" not in path and is_markdown(path))
    return [folder] if is_local else folders_up(folder)


def value_file(lookup: Lookup) -> Resolution:
    return _first(lookup, value_bases(lookup.folder, lookup.path), [lookup.path])


def site_root(topic: Topic, folder: str) -> str:
    root = topic.content_root_of(folder)
    return topic.content_roots[0] if root is None else root


def site_file(lookup: Lookup) -> Resolution:
    """From the site's content folder. Hugo also looks beside the page, and for a name that only one page has."""
    path, root = lookup.path, site_root(lookup.topic, lookup.folder)
    if lookup.topic.tool != "hugo":
        return _first(lookup, [root], [path])
    name = path if is_markdown(path) else f"{path}.md"
    names = [name, *(path.rstrip("/") + page for page in BUNDLE_PAGES)]
    found = _first(lookup, [root] if path.startswith("/") else [lookup.folder, root], names)
    namesakes = [file for file in lookup.files.ending_in(name) if file.startswith(root)]
    return found if found.path or len(namesakes) != 1 else Resolution(namesakes[0], is_opaque=True)


def spelled_among(files: Collection[str], topic: Topic, folder: str, form: str, path: str) -> str | None:
    """The one of these files, which need not exist, that the path spells in full."""
    folders = value_bases(folder, path) if form == PATH else [site_root(topic, folder), folder]
    places = (joined(start, path.lstrip("/")) for start in folders)
    return next((file for place in places for file in (place, f"{place}.md") if file in files), None)


def is_book_summary(topic: Topic, page: str) -> bool:
    return topic.tool == "mdbook" and page == f"{topic.content_root_of(page)}SUMMARY.md"


def chapter(catalog: Catalog, summary: str, target: str) -> Resolution:
    """mdBook takes an entry for a source file's exact path, decodes only `%20`, and makes a missing file empty."""
    path = joined(folder_of(summary), entities_decoded(target).replace("%20", " "))
    return Resolution(path) if path in catalog.tree.files else DEAD


def _first(lookup: Lookup, folders: Iterable[str], paths: list[str]) -> Resolution:
    files = (joined(folder, path.lstrip("/")) for folder in folders for path in paths)
    return Resolution(next(filter(lookup.catalog.tree.files.__contains__, files), None), is_opaque=True)
