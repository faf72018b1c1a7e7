"""Finding a file by a Markdown link, which is a URL: where it starts and how it is spelled both count."""

import posixpath
from collections.abc import Iterable

from kbcheck.links import steps
from kbcheck.links.lookup import NO_EXTENSION, NOT_SERVED, OPAQUE, WRONG_CASE, Lookup, Resolution
from kbcheck.pages.folder_names import language_of
from kbcheck.pages.link_reader import has_extension
from kbcheck.pages.page_names import ADDRESS
from kbcheck.pages.vocabulary import MEDIA_ENDINGS
from kbcheck.system.paths import folders_up, is_markdown, joined, without_page_ending
from kbcheck.text.chars import fold
from kbcheck.text.patterns import pattern
from kbcheck.topics.catalog import Catalog

_DOCSIFY_MARKS = ("_sidebar.md", "_coverpage.md", "_navbar.md")
SITE_MARKS = (".vuepress/", *_DOCSIFY_MARKS)
"""Those of VuePress and Docsify."""

_FOLDER_FILES = ("README.md", "readme.md", "Readme.md", "index.md", "_index.md", "README.mdx", "index.mdx")
_TO_ESCAPE = pattern(r"[^A-Za-z0-9_./-]")
_PARTIALS = frozenset(("snippets", "includes", "partials", "reusables"))


def is_root_path(lookup: Lookup) -> bool:
    return lookup.path.startswith("/")


def is_root_path_to_escape(lookup: Lookup) -> bool:
    """Foam decodes the escapes of any path but such a one."""
    return is_root_path(lookup) and bool(_TO_ESCAPE.search(lookup.path))


def is_host_url(lookup: Lookup) -> bool:
    """A root path to anything but a Markdown file may be any URL of the host."""
    return is_root_path(lookup) and not is_markdown(lookup.path)


def is_no_page_file(lookup: Lookup) -> bool:
    return not is_markdown(lookup.path)


def is_route(lookup: Lookup) -> bool:
    """As opposed to the path of a file, which a site copies or converts."""
    path = lookup.path
    is_file = has_extension(path) and path.lower().endswith(MEDIA_ENDINGS)
    return not is_markdown(path) and (not is_file or is_root_path(lookup))


def exactly(lookup: Lookup, folders: Iterable[str]) -> Resolution | None:
    """The file at the path from the first folder that has it, with any fault in how the path is spelled."""
    files, path = lookup.files, lookup.path.lstrip("/")
    for base in folders:
        if (found := files.at(base, path)) and (full := joined(base, path)):
            written, actual = files.spelling(full), files.spelling(found)
            if written == actual:
                return Resolution(found)
            if written.removesuffix(".html") != without_page_ending(actual):
                return Resolution(found, leniency=WRONG_CASE)
            # Beside a folder of that name, hosts differ on which of the two is meant.
            is_folder_too = lookup.directory.has_folder(full)
            return (
                Resolution(found, is_opaque=True)
                if is_folder_too
                else Resolution(found, leniency=NO_EXTENSION)
            )
    return None


def start_of(lookup: Lookup) -> str:
    if not is_root_path(lookup):
        return lookup.folder
    return "" if lookup.topic.dialect_at(lookup.folder) == "plain" else lookup.root


def from_its_start(lookup: Lookup) -> Resolution | None:
    return exactly(lookup, [start_of(lookup)])


def page_url(lookup: Lookup) -> Resolution | None:
    """Where a page's ending may be left out."""
    found = from_its_start(lookup)
    return found._replace(leniency="") if found and found.leniency == NO_EXTENSION else found


def in_any_case(lookup: Lookup) -> Resolution | None:
    found = from_its_start(lookup)
    return found and found._replace(leniency="")


def folder_page(lookup: Lookup) -> Resolution | None:
    """A link to a folder shows its README or index."""
    full = joined(start_of(lookup), lookup.path.lstrip("/") + "/")
    folder = f"{full}/".lstrip("/")
    if full is None or folder not in lookup.catalog.folders:
        return None
    pages = [folder + name for name in _FOLDER_FILES if folder + name in lookup.catalog.tree.files]
    # GitHub shows the README, and a site the index. A root path is a site's more often than not.
    return Resolution(pages[0], is_opaque=len(pages) > 1 or is_root_path(lookup)) if pages else OPAQUE


def from_another_base(lookup: Lookup) -> Resolution | None:
    return steps.from_any(lookup, steps.bases(lookup.topic, lookup.folder, lookup.path, lookup.form))


def unlisted_sites(catalog: Catalog, folder: str) -> list[str]:
    """The folders of the sites around this one that have no dialect, since wikis use them too."""
    return [
        up
        for up in folders_up(folder)
        if any(up + name in catalog.tree.files or up + name in catalog.folders for name in SITE_MARKS)
    ]


def from_an_unlisted_site(lookup: Lookup) -> Resolution | None:
    """These start a path at their own folder."""
    return steps.from_any(lookup, unlisted_sites(lookup.catalog, lookup.folder))


def is_deep_in_docsify(catalog: Catalog, folder: str) -> bool:
    """There a path starts at the site's folder or at the page, as a script in `index.html` says."""
    files = catalog.tree.files
    return any(
        f"{up}index.html" in files and any(up + name in files for name in _DOCSIFY_MARKS)
        for up in folders_up(folder)
        if up != folder
    )


def from_a_sites_content(lookup: Lookup) -> Resolution | None:
    """A site may include a page from outside its content, whose links then start where the site's own do."""
    sites = (topic for topic in lookup.catalog.by_root.values() if topic.is_published)
    return steps.from_any(lookup, (root for topic in sites for root in topic.content_roots))


def is_in_a_partial(lookup: Lookup) -> bool:
    """Its paths start at whichever page includes it."""
    names = (name.lstrip("_") for name in lookup.folder.split("/"))
    return lookup.topic.is_published and not _PARTIALS.isdisjoint(names)


def from_the_pages_url(lookup: Lookup) -> Resolution | None:
    """Most sites serve `a.md` as `a/`, from where its neighbour is `../b/`."""
    is_folder_url = lookup.path.startswith("../") and not is_markdown(lookup.path)
    found = lookup.files.at(lookup.folder, lookup.path[3:]) if is_folder_url else None
    return Resolution(found) if found else None


def is_folder_url(lookup: Lookup) -> bool:
    return lookup.path.endswith("/")


def route_name(lookup: Lookup) -> Resolution | None:
    """The page whose slug, id or file name could give a URL's last segment."""
    last = lookup.path.rstrip("/").rpartition("/")[2].removesuffix(".html")
    pages = lookup.directory.page_names(lookup.topic, last)
    named = sorted({page for (kind, _), some in pages.items() if kind == ADDRESS for page in some})
    return steps.best_of(lookup, named, steps.in_vault, ADDRESS) or steps.best_of(
        lookup, lookup.files.by_slug.ending_in(last), steps.in_vault, route_name
    )


def translation(lookup: Lookup) -> Resolution | None:
    """A site shows another language's page in place of one that is not translated, or is named `a.fr.md`."""
    names = lookup.directory.page_names(lookup.topic, lookup.path)
    if any(kind == ADDRESS and is_markdown(name) for kind, name in names):
        return OPAQUE
    full = joined(start_of(lookup), lookup.path.lstrip("/"))
    if not (full and full.startswith(lookup.root) and any(map(language_of, lookup.folder.split("/")))):
        return None
    first, _, rest = full[len(lookup.root) :].partition("/")
    within = rest if language_of(first) else full[len(lookup.root) :]
    return OPAQUE if lookup.files.ending_in(within) else None


def docusaurus_file(lookup: Lookup) -> Resolution | None:
    path, site = lookup.path, lookup.topic.tool_folder
    if path.startswith("@site/"):
        return exactly(lookup._replace(path=path.removeprefix("@site/")), [site])
    if path.startswith(("./", "../")):
        return from_its_start(lookup)
    return exactly(
        lookup, [lookup.root, site] if is_root_path(lookup) else [lookup.folder, lookup.root, site]
    )


def hugo_bundle(lookup: Lookup) -> Resolution | None:
    """To Hugo, `a.md` also names `a/index.md`."""
    return steps.out_of_sight(lookup._replace(path=without_page_ending(lookup.path)))


def hugo_page(lookup: Lookup) -> Resolution | None:
    """From the page, or else from the top of the content, where Hugo stops however many `../` come."""
    start = start_of(lookup)
    within = posixpath.normpath(f"/{start.removeprefix(lookup.root)}{lookup.path.lstrip('/')}")
    starts = [start] if lookup.path.startswith(("./", "../")) else [start, lookup.root]
    return steps.from_any(lookup, starts) or steps.from_any(lookup._replace(path=within), [lookup.root])


def vitepress_public(lookup: Lookup) -> Resolution | None:
    return exactly(lookup, [f"{lookup.root}public/"]) if is_root_path(lookup) else None


def mdbook_readme(lookup: Lookup) -> Resolution | None:
    """mdBook serves `README.md` as `index.html`, and leaves links to it as they are."""
    folder, slash, name = lookup.path.rpartition("/")
    if fold(name) == "readme.md" and (found := from_its_start(lookup)) and found.is_sound:
        return found._replace(leniency=NOT_SERVED) if str(found.path).startswith(lookup.root) else found
    if name in ("index.md", "index.html"):
        found = folder_page(lookup._replace(path=folder + slash or "./"))
        return found if found and found.path else None
    return None


def has_rewrites(lookup: Lookup) -> bool:
    return "rewrites" in lookup.topic.options
