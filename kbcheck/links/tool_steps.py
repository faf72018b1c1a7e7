"""The lookups that are one note-taking tool's own."""

from itertools import takewhile

from kbcheck.links import steps, url_steps
from kbcheck.links.lookup import OPAQUE, OTHER_FOLDER, WRONG_CASE, Lookup, Resolution
from kbcheck.links.namesakes import Namesakes
from kbcheck.pages.link_reader import has_extension
from kbcheck.pages.names import hyphenated, name_key
from kbcheck.pages.page_names import ADDRESS, TAG, quartz_slug
from kbcheck.pages.record import MARKDOWN
from kbcheck.pages.vocabulary import IMAGE_ENDINGS
from kbcheck.system.paths import is_markdown, joined, without_page_ending
from kbcheck.text.chars import fold

_DENDRON_SCHEME = "dendron://"
_MADE_BY_QUARTZ = ("tags", "index.xml", "sitemap.xml", "404")
_WIKI_MARKUPS = (
    ".rst",
    ".rest",
    ".asciidoc",
    ".adoc",
    ".creole",
    ".mediawiki",
    ".wiki",
    ".org",
    ".textile",
    ".pod",
    ".rdoc",
)


def _is_anchored(path: str) -> bool:
    return path.startswith(("./", "../", "/"))


def _vault_roots(lookup: Lookup) -> list[str]:
    """Language trees side by side are often vaults whose settings are not committed."""
    return [*steps.space_folders(lookup.topic, lookup.folder), lookup.root]


def dotted_path(lookup: Lookup) -> Resolution | None:
    is_relative = lookup.path.startswith(("./", "../")) or (
        lookup.form == MARKDOWN and lookup.path[:1] != "/"
    )
    found = lookup.files.at(lookup.folder, lookup.path) if is_relative else None
    # GitHub follows a Markdown link out of the vault, and that is why people write one.
    return Resolution(found) if found and (lookup.form == MARKDOWN or found.startswith(lookup.root)) else None


def stopping_at_the_root(lookup: Lookup) -> Resolution | None:
    """Obsidian stops at the top of the vault, and takes the rest of the path for an ending like any other."""
    path = lookup.path.removeprefix("./")
    steps_up = len(list(takewhile("..".__eq__, path.split("/"))))
    if not steps_up or steps_up < lookup.folder.count("/", len(lookup.root)):
        return None
    return steps.ending_within(lookup._replace(path=path[steps_up * len("../") :]), steps.in_vault)


def vault_path(lookup: Lookup) -> Resolution | None:
    if lookup.path.startswith(("./", "../")) or (lookup.cites_source and "/" not in lookup.path):
        return None
    return steps.from_any(lookup, _vault_roots(lookup))


def has_folders(lookup: Lookup) -> bool:
    return "/" in lookup.path


def ending_in_vault(lookup: Lookup) -> Resolution | None:
    found = steps.ending_within(lookup, steps.in_vault)
    if found and (_is_anchored(lookup.path) or _starts_above_the_root(lookup, found)):
        return found._replace(leniency=OTHER_FOLDER, rivals=())
    return found


def _starts_above_the_root(lookup: Lookup, found: Resolution) -> bool:
    return lookup.path.rstrip("/").count("/") > str(found.path).count("/", len(lookup.root))


def around_the_vault(lookup: Lookup) -> Resolution | None:
    """A folder keeps its `.obsidian` from having been opened once, while that of the vault in use is not committed."""
    return None if lookup.topic.surroundings is None else steps.ending_within(lookup, _in_surroundings)


def _in_surroundings(lookup: Lookup, file: str) -> bool:
    return file.startswith(lookup.topic.surroundings or "") and not file.startswith(lookup.root)


def outside_the_vault(lookup: Lookup) -> Resolution | None:
    """As when the vault is `wiki/`, and the sources lie beside it."""
    return steps.path_from_a_base(lookup) or steps.ending_within(lookup, _in_topic)


def _in_root(lookup: Lookup, file: str) -> bool:
    return file.startswith(lookup.root)


def _in_topic(lookup: Lookup, file: str) -> bool:
    return lookup.catalog.topic_of(file) is lookup.topic and steps.in_language(lookup, file)


def folder_note(lookup: Lookup) -> Resolution | None:
    """A folder stands for its index, or else its README."""
    for name in ("index", "readme"):
        files = lookup.directory.files(name)
        inside = lookup._replace(path=f"{lookup.path.rstrip('/')}/{name}", files=files)
        found = dotted_path(inside) or vault_path(inside)
        if found := found or (None if _is_anchored(lookup.path) else ending_in_vault(inside)):
            return found
    return None


def quartz_page(lookup: Lookup) -> Resolution | None:
    options, path = lookup.topic.options, lookup.path
    if options.get("markdownLinkResolution") == "relative":
        found = steps.from_any(lookup, [lookup.folder])
    elif options.get("version") == "4" or not path.startswith(("./", "../")):
        found = _from_quartzs_root(lookup)
    else:
        found = dotted_path(lookup) or _astray_in_quartz(lookup)
    keeps_case = options.get("version") == "4" and "case" not in options
    if found and keeps_case and not _is_spelled_as(found, _without_dots(path), lookup.files):
        return found._replace(leniency=WRONG_CASE)
    return found


def _from_quartzs_root(lookup: Lookup) -> Resolution | None:
    """With `shortest`, also by a name. Only Quartz 5 takes the end of a path, and only its newer releases rank."""
    options, path = lookup.topic.options, _without_dots(lookup.path)
    from_root = lookup._replace(path=path)
    exact = steps.from_any(from_root, [lookup.root])
    is_name = "/" not in lookup.path.removeprefix("./").lstrip("/")
    if options.get("markdownLinkResolution", "shortest") != "shortest" or (
        options.get("version") == "4" and not is_name
    ):
        return exact
    as_page = from_root._replace(path=path.removesuffix(".html"))
    found = steps.ending_within(from_root, _in_root) or steps.ending_within(as_page, _in_root)
    if not found or _starts_above_the_root(from_root, found):
        return exact
    return (exact or (found if "ranks" in options else None)) if found.is_ranked else found


def _astray_in_quartz(lookup: Lookup) -> Resolution | None:
    """A path with dots that misses from its page. Releases of Quartz 5 differ on where they look next."""
    found = _from_quartzs_root(lookup)
    return found and Resolution(found.path, is_opaque=True)


def _without_dots(path: str) -> str:
    while _is_anchored(path):
        path = path.partition("/")[2]
    return path


def _is_spelled_as(found: Resolution, path: str, files: Namesakes) -> bool:
    written = without_page_ending(path.rstrip("/")).removesuffix(".html")
    return files.spelling(without_page_ending(str(found.path)).removesuffix(".html")).endswith(
        files.spelling(written)
    )


def quartz_redirect(lookup: Lookup) -> Resolution | None:
    """An alias, a permalink, or a slug that differs from its file's path by more than spaces."""
    ending = "/" + fold(quartz_slug(without_page_ending(_without_dots(lookup.path).rstrip("/"))))
    names = lookup.directory.page_names(lookup.topic, lookup.path)
    pages = {
        page
        for (kind, name), some in names.items()
        if kind == ADDRESS and f"/{fold(quartz_slug(without_page_ending(name.strip('/'))))}".endswith(ending)
        for page in some
    }
    return steps.best_of(lookup, sorted(pages), _in_root, ADDRESS)


def may_lie_beside_quartz(lookup: Lookup) -> bool:
    """Quartz serves only its content and `static/`. A page at a root path may be the host's, but hardly an image."""
    return lookup.form != MARKDOWN or not lookup.path.lower().endswith(IMAGE_ENDINGS)


def quartz_listing(lookup: Lookup) -> Resolution | None:
    """Quartz makes a page for each folder, and for each tag in use."""
    path = _without_dots(lookup.path).rstrip("/")
    if path in _MADE_BY_QUARTZ or path.startswith("static/"):
        return OPAQUE
    if path.startswith("tags/"):
        names = lookup.directory.page_names(lookup.topic, path)
        if any(kind == TAG and fold(f"tags/{name}") == fold(quartz_slug(path)) for kind, name in names):
            return OPAQUE
    folder = f"/{path}".removesuffix("/index")[1:]
    for full in (
        joined(lookup.folder, lookup.path.removesuffix("index")),
        (lookup.root + folder).rstrip("/"),
    ):
        if full is not None and lookup.directory.has_folder_slug(full):
            return OPAQUE
    return None


def logseq_page(lookup: Lookup) -> Resolution:
    """A page exists once it is mentioned, and gets a file only when it has content."""
    pages = steps.pages_called(lookup, ADDRESS, lookup.path)
    return Resolution(pages[0], is_ranked=len(pages) > 1) if pages else OPAQUE


def logseq_asset(lookup: Lookup) -> Resolution | None:
    """Assets start at the graph's folder, however many `../` come first."""
    return steps.from_any(lookup._replace(path=_without_dots(lookup.path)), [lookup.topic.tool_folder])


def names_an_asset(lookup: Lookup) -> bool:
    return _without_dots(lookup.path).startswith("assets/")


def names_no_file(lookup: Lookup) -> bool:
    return not has_extension(lookup.path)


def dendron_note(lookup: Lookup) -> Resolution | None:
    topic, name = lookup.topic, lookup.path
    roots = [lookup.root, *topic.content_roots]
    if name.startswith(_DENDRON_SCHEME):
        vault, _, name = name.removeprefix(_DENDRON_SCHEME).partition("/")
        if vault not in topic.vaults:
            return OPAQUE
        roots = [topic.vaults[vault]]
    if "/" not in name:
        return steps.from_any(lookup._replace(path=name), roots)
    pages = lookup.directory.page_names(topic, name)
    wanted = fold(hyphenated(name.replace(".", "/")))
    for (kind, address), some in pages.items():
        if kind == ADDRESS and fold(hyphenated(address)) == wanted:
            return next((Resolution(page) for root in roots for page in some if page.startswith(root)), None)
    return None


def dendron_file(lookup: Lookup) -> Resolution | None:
    """A wikilink that names no note may name any file, from a vault or the workspace."""
    topic = lookup.topic
    found = steps.from_any(lookup, [lookup.root, *topic.content_roots, topic.tool_folder])
    return found if found and (is_markdown(lookup.path) or not is_markdown(str(found.path))) else None


def dendron_asset(lookup: Lookup) -> Resolution | None:
    return steps.from_any(lookup, [lookup.folder, lookup.root, *lookup.topic.content_roots])


def wiki_page(lookup: Lookup) -> Resolution | None:
    """By its file's name alone, in any folder and any markup."""
    if found := steps.from_any(lookup, [url_steps.start_of(lookup), lookup.root]):
        return found
    name = lookup.path.rstrip("/").rpartition("/")[2]
    files = lookup.files.ending_in(name)
    if lookup.form == MARKDOWN and files and not is_markdown(files[0]):
        return None
    others = [file for file in lookup.files.stem_ending_in(name) if name_key(file).endswith(_WIKI_MARKUPS)]
    return steps.best_of(lookup, files or others, _in_root, wiki_page)


def leaves_the_wiki(lookup: Lookup) -> bool:
    """Every page is served from one folder, beside the repository's issues and files."""
    return lookup.form == MARKDOWN and lookup.path.startswith(("../", "/")) and not is_markdown(lookup.path)
