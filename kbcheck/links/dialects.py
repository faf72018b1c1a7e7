"""Each tool's way with links, as data."""

from typing import NamedTuple

from kbcheck.links import kb_steps, steps, tool_steps, url_steps
from kbcheck.links.fragments import AnchorStyle
from kbcheck.links.lookup import (
    NO_EXTENSION,
    OTHER_FOLDER,
    OTHER_VAULT,
    Step,
    as_guess,
    by_slug,
    leniently,
    where,
)
from kbcheck.pages.link_reader import LABEL_FIRST, NO_WIKILINKS, WHOLE_NAME, LinkSyntax
from kbcheck.text.slugs import GITHUB
from kbcheck.topics.topic import Topic


class Dialect(NamedTuple):
    name: str
    syntax: LinkSyntax
    wikilinks: tuple[Step, ...]
    """Tried in order. A link that no step answers for is dead."""
    markdown_links: tuple[Step, ...]
    entries: tuple[Step, ...]
    """For a bare name or path in the frontmatter."""
    wikilink_ways: tuple[str, ...] = ()
    """The ways of `link_style` in which a fix may spell a target, best first."""
    markdown_ways: tuple[str, ...] = ("relative", "absolute")
    anchors: AnchorStyle = AnchorStyle()
    follows_habits: bool = True
    """Whether a new link is written like those around it."""
    needs_precedent: bool = False
    """Only a plugin makes a link to a file work, so a fix writes one only where such links are in use."""
    trusts_ranking: bool = False
    """Whether a fix may write a name that several files fit, if kbcheck's ranking has a clear winner."""
    allows_dead_links: bool = False
    """The tool takes a link to a missing page for normal, so it is never an error."""
    takes_bare_spaces: bool = False
    """A space in a Markdown link's destination does not make the link text, as it does in CommonMark."""
    judges_html: bool = True
    """A site leaves `src` and `href` as they are, so they start at the page's URL and not at its file."""
    listed_pages: str = ""
    """A regular expression for the paths of the pages that the tool leads to by itself."""
    takes_spellings: bool = True
    """Whether to propose `link-spelling`."""


_ENTRIES = (
    steps.sole_name,
    steps.path_from_a_base,
    leniently(OTHER_FOLDER, steps.up_from_the_wiki),
    by_slug(steps.source_by_stem),
    steps.path_ending,
    steps.page_by_id,
    steps.guessed_prefix,
    steps.out_of_sight,
)
_LAST_RESORTS = (steps.guessed_prefix, steps.out_of_sight)
_FROM_ELSEWHERE = leniently(OTHER_FOLDER, url_steps.from_another_base, steps.path_ending)
_HOST_URL = where(
    url_steps.is_host_url, as_guess(url_steps.from_another_base, steps.path_ending), steps.unjudged
)
_URL_FAULTS = (
    _HOST_URL,
    as_guess(url_steps.from_an_unlisted_site),
    where(url_steps.is_folder_url, leniently(NO_EXTENSION, url_steps.from_the_pages_url)),
    _FROM_ELSEWHERE,
    *_LAST_RESORTS,
)
_AS_ON_GITHUB = (url_steps.from_its_start, url_steps.folder_page, *_URL_FAULTS)
_INCLUDED_BY_A_SITE = (
    where(url_steps.is_root_path, as_guess(url_steps.from_a_sites_content)),
    where(url_steps.is_in_a_partial, as_guess(_FROM_ELSEWHERE), steps.unjudged),
)

PLAIN = Dialect(
    "plain",
    LinkSyntax(definitions_win=True, admonitions=True),
    wikilinks=(steps.sole_name, steps.neighbour, steps.path_from_a_base, steps.path_ending, *_LAST_RESORTS),
    markdown_links=(*_AS_ON_GITHUB[:2], *_INCLUDED_BY_A_SITE, *_URL_FAULTS),
    entries=_ENTRIES,
    wikilink_ways=("name", "prefix", "wiki", "topic", "repository", "relative"),
    markdown_ways=("relative", "prefix", "wiki", "topic", "absolute"),
    anchors=AnchorStyle(needs_exact_slugs=True),
    trusts_ranking=True,
)

_AS_KB = (
    kb_steps.sole_stem,
    kb_steps.dotted_path,
    kb_steps.topic_path,
    kb_steps.vault_path,
    kb_steps.vault_path_of_any_clone,
    kb_steps.stem,
    kb_steps.attachment,
    steps.out_of_sight,
)
KB = Dialect(
    "kb",
    LinkSyntax(brackets_in_names=False),
    wikilinks=_AS_KB,
    markdown_links=(
        url_steps.from_another_base,
        url_steps.folder_page,
        *_URL_FAULTS[:-2],
        steps.out_of_sight,
    ),
    entries=_AS_KB,
    wikilink_ways=("stem", "vault", "prefix", "topic", "repository", "relative"),
    markdown_ways=("relative", "topic", "repository"),
    follows_habits=False,
    trusts_ranking=True,
    takes_spellings=False,
)

_BEYOND_THE_VAULT = (
    as_guess(tool_steps.around_the_vault),
    leniently(OTHER_VAULT, tool_steps.outside_the_vault),
    *_LAST_RESORTS,
)
OBSIDIAN = Dialect(
    "obsidian",
    LinkSyntax(admonitions=True),
    wikilinks=(
        steps.sole_name,
        tool_steps.dotted_path,
        tool_steps.vault_path,
        steps.neighbour,
        as_guess(tool_steps.stopping_at_the_root),
        tool_steps.ending_in_vault,
        *_BEYOND_THE_VAULT,
    ),
    markdown_links=(
        tool_steps.dotted_path,
        tool_steps.vault_path,
        url_steps.folder_page,
        _HOST_URL,
        as_guess(url_steps.from_an_unlisted_site),
        tool_steps.ending_in_vault,
        *_BEYOND_THE_VAULT,
    ),
    entries=_ENTRIES,
    wikilink_ways=("name", "prefix", "wiki", "topic", "root", "relative"),
    markdown_ways=("relative", "name", "prefix", "wiki", "topic", "root", "absolute"),
    anchors=AnchorStyle(
        takes_ascii_slugs=False, takes_slugs_in_wikilinks=False, has_percent_comments=True, orders_steps=True
    ),
)

_AS_QUARTZ = (
    by_slug(tool_steps.quartz_page, as_guess(tool_steps.folder_note), tool_steps.quartz_redirect),
    tool_steps.quartz_listing,
    by_slug(_FROM_ELSEWHERE),
    where(tool_steps.may_lie_beside_quartz, _HOST_URL),
    *_LAST_RESORTS,
)
QUARTZ = Dialect(
    "quartz",
    LinkSyntax(admonitions=True),
    wikilinks=_AS_QUARTZ,
    markdown_links=_AS_QUARTZ,
    entries=_ENTRIES,
    wikilink_ways=("name", "root"),
    listed_pages="(?:^|/)tags/",
    markdown_ways=("root", "name", "absolute"),
    anchors=AnchorStyle(takes_ascii_slugs=False, has_percent_comments=True),
)

FOAM = Dialect(
    "foam",
    LinkSyntax(definitions_win=True),
    wikilinks=(
        steps.sole_name,
        tool_steps.dotted_path,
        where(tool_steps.has_folders, tool_steps.vault_path),
        tool_steps.ending_in_vault,
        tool_steps.folder_note,
        *_BEYOND_THE_VAULT,
    ),
    markdown_links=(
        where(url_steps.is_root_path_to_escape, as_guess(url_steps.in_any_case)),
        url_steps.in_any_case,
        url_steps.folder_page,
        *_URL_FAULTS,
    ),
    entries=_ENTRIES,
    wikilink_ways=("name", "wiki", "root", "absolute", "relative"),
    allows_dead_links=True,
)

LOGSEQ = Dialect(
    "logseq",
    LinkSyntax(WHOLE_NAME),
    wikilinks=(tool_steps.logseq_page,),
    markdown_links=(
        tool_steps.dotted_path,
        tool_steps.logseq_asset,
        where(tool_steps.names_no_file, tool_steps.logseq_page),
        *_URL_FAULTS,
    ),
    entries=_ENTRIES,
    wikilink_ways=("address",),
    listed_pages=r"(?:^|/)(?:journals/|[Cc]ontents\.md\Z)",
    markdown_ways=("relative",),
    follows_habits=False,
    takes_bare_spaces=True,
)

DENDRON = Dialect(
    "dendron",
    LinkSyntax(LABEL_FIRST, embed_ranges=True),
    wikilinks=(by_slug(tool_steps.dendron_note), tool_steps.dendron_file, steps.out_of_sight),
    markdown_links=(tool_steps.dendron_asset, url_steps.folder_page, *_URL_FAULTS),
    entries=_ENTRIES,
    wikilink_ways=("name", "vault uri"),
    # Each note is listed under its parent in the hierarchy.
    listed_pages=r"(?:\.[^/]+|(?:^|/)root)\.md\Z",
    follows_habits=False,
)

_AS_GITHUB_WIKI = (
    by_slug(tool_steps.wiki_page),
    where(tool_steps.leaves_the_wiki, steps.unjudged),
    steps.out_of_sight,
)
GITHUB_WIKI = Dialect(
    "github-wiki",
    LinkSyntax(LABEL_FIRST, gollum_tags=True),
    wikilinks=_AS_GITHUB_WIKI,
    markdown_links=_AS_GITHUB_WIKI,
    entries=_ENTRIES,
    wikilink_ways=("name", "spaced name", "root"),
    markdown_ways=("wiki page", "root"),
)

OKF = Dialect(
    "okf",
    LinkSyntax(NO_WIKILINKS),
    wikilinks=PLAIN.wikilinks,
    markdown_links=_AS_ON_GITHUB,
    entries=_ENTRIES,
    markdown_ways=("absolute", "relative"),
    allows_dead_links=True,
)

_ANY_ROUTE = (
    as_guess(url_steps.from_its_start, url_steps.from_the_pages_url, url_steps.from_another_base),
    as_guess(url_steps.folder_page, url_steps.route_name),
    steps.unjudged,
)
_ROUTES = where(url_steps.is_route, *_ANY_ROUTE)
_ALL_BUT_PAGE_FILES = where(url_steps.is_no_page_file, *_ANY_ROUTE)
_ROOT_PATHS = where(url_steps.is_root_path, *_ANY_ROUTE)
_SITE_SYNTAX = LinkSyntax(NO_WIKILINKS, mdx=True)
_MISSING = (_FROM_ELSEWHERE, steps.out_of_sight)


def _site(tool: str, *markdown_links: Step) -> Dialect:
    return Dialect(
        "site",
        _SITE_SYNTAX,
        wikilinks=(steps.unjudged,),
        markdown_links=markdown_links,
        entries=(as_guess(*_ENTRIES), steps.unjudged),
        markdown_ways=("relative",),
        anchors=AnchorStyle(
            takes_heading_text=False, slugs=tool or GITHUB, needs_exact_slugs=tool not in ("", "jekyll")
        ),
        takes_bare_spaces=tool in ("", "jekyll", "mkdocs"),
        judges_html=False,
        takes_spellings=False,
    )


SITE = _site(
    "",
    _ALL_BUT_PAGE_FILES,
    _ROOT_PATHS,
    url_steps.from_its_start,
    as_guess(_FROM_ELSEWHERE),
    steps.out_of_sight,
)
_VARIANTS = {
    ("site", "mkdocs"): _site(
        "mkdocs",
        _ROUTES,
        _ROOT_PATHS,
        url_steps.from_its_start,
        as_guess(url_steps.from_the_pages_url),
        url_steps.translation,
        *_MISSING,
    ),
    ("site", "docusaurus"): _site(
        "docusaurus", _ROUTES, url_steps.docusaurus_file, url_steps.translation, *_MISSING
    )._replace(markdown_ways=("relative", "root", "absolute")),
    ("site", "hugo"): _site(
        "hugo",
        _ALL_BUT_PAGE_FILES,
        by_slug(url_steps.hugo_page),
        as_guess(url_steps.hugo_bundle),
        as_guess(_FROM_ELSEWHERE),
        url_steps.translation,
    )._replace(
        markdown_ways=("relative", "absolute"),
        needs_precedent=True,
        syntax=_SITE_SYNTAX._replace(link_tags="hugo"),
    ),
    ("site", "jekyll"): _site("jekyll", _ALL_BUT_PAGE_FILES, url_steps.from_its_start, *_MISSING)._replace(
        markdown_ways=("relative", "absolute"),
        needs_precedent=True,
        syntax=_SITE_SYNTAX._replace(link_tags="jekyll"),
    ),
    ("site", "mdbook"): _site(
        "mdbook", _ROOT_PATHS, url_steps.mdbook_readme, url_steps.page_url, _ROUTES, *_MISSING
    )._replace(markdown_ways=("book page",)),
    ("site", "vitepress"): _site(
        "vitepress",
        where(url_steps.has_rewrites, as_guess(url_steps.page_url, _FROM_ELSEWHERE, url_steps.route_name)),
        url_steps.page_url,
        _ROUTES,
        url_steps.vitepress_public,
        *_MISSING,
    )._replace(markdown_ways=("relative", "absolute")),
    ("obsidian", "mkdocs"): OBSIDIAN._replace(
        anchors=AnchorStyle(takes_slugs_in_wikilinks=False, slugs="mkdocs")
    ),
    # Logseq reads the pages in the graph's other folders too, but they may as well be meant for GitHub.
    ("plain", "logseq"): PLAIN._replace(
        markdown_links=(
            url_steps.from_its_start,
            where(tool_steps.names_an_asset, tool_steps.logseq_asset),
            *_AS_ON_GITHUB[1:],
        )
    ),
    ("quartz", "relative"): QUARTZ._replace(wikilink_ways=("relative",), markdown_ways=("relative",)),
}
_DIALECTS = {
    one.name: one for one in (PLAIN, KB, OBSIDIAN, QUARTZ, FOAM, LOGSEQ, DENDRON, GITHUB_WIKI, OKF, SITE)
}


def dialect_of(topic: Topic, path: str | None = None) -> Dialect:
    """That of the page or folder at `path`, which outside the tool's content roots is plain."""
    name = topic.dialect if path is None else topic.dialect_at(path)
    variant = topic.tool or topic.options.get("publisher") or topic.options.get("markdownLinkResolution")
    dialect = _VARIANTS.get((name, variant or topic.dialect)) or _DIALECTS[name]
    if name == "site" and "slugs" in topic.options:
        return dialect._replace(anchors=dialect.anchors._replace(slugs=GITHUB, needs_exact_slugs=False))
    return dialect
