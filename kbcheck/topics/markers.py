"""The files and folders by which each tool is known, and where it keeps its pages."""

from typing import NamedTuple


class Marker(NamedTuple):
    """Paths start at the tool's folder. One that ends in `/` is a folder."""

    dialect: str
    tool: str
    names: tuple[str, ...]
    """Any one of these marks the folder."""
    roots: tuple[str, ...] = ("",)
    """The content roots, unless the tool's settings name others."""
    more_roots: tuple[str, ...] = ()
    """Content roots whatever the settings say. `*` stands for part of a name."""
    settings: tuple[str, ...] = ()
    """The files to read, if not the marker itself. Later ones add to earlier ones."""
    needs: tuple[str, ...] = ()
    """One of these must be there too."""
    unless: tuple[str, ...] = ()
    must_say: bool = False
    """Other programs use the name too, so it counts only if its text is the tool's."""
    unpublished: tuple[str, ...] = ()
    """Folders of templates, backups and built pages."""
    navigation: tuple[str, ...] = ()
    """Where navigation is written, with `*` as above. With none of these, a site lists every page itself."""


def _each(stems: str, endings: str) -> tuple[str, ...]:
    return tuple(f"{stem}.{ending}" for stem in stems.split() for ending in endings.split())


_SCRIPTS = "ts js mts mjs cjs"
_HUGO_DATA = "toml yaml yml json"
_HUGO_SETTINGS = _each(
    "hugo config config/_default/hugo config/_default/config config/_default/languages config/_default/module",
    _HUGO_DATA,
)
_HUGO_FOLDERS = ("archetypes/", "layouts/", "themes/", "_vendor/", "public/")
_QUARTZ_SETTINGS = ("quartz.config.ts", "quartz.config.yaml", "quartz.config.default.yaml")

MARKERS = (
    Marker("dendron", "dendron", ("dendron.yml",)),
    Marker(
        "logseq", "logseq", ("logseq/config.edn",), roots=("pages/", "journals/"), unpublished=("logseq/",)
    ),
    Marker(
        "quartz",
        "quartz",
        _QUARTZ_SETTINGS,
        roots=("content/",),
        settings=("package.json", "quartz/util/path.ts", *reversed(_QUARTZ_SETTINGS)),
    ),
    Marker(
        "obsidian",
        "obsidian",
        (".obsidian/",),
        settings=_each(".obsidian/app .obsidian/templates .obsidian/plugins/templater-obsidian/data", "json"),
    ),
    Marker("foam", "foam", (".foam/", ".vscode/foam.json")),
    Marker("foam", "foam", (".vscode/extensions.json", ".vscode/settings.json"), must_say=True),
    Marker("github-wiki", "github-wiki", ("_Sidebar.md", "_Footer.md"), needs=("Home.md",)),
    Marker("site", "mkdocs", ("mkdocs.yml", "mkdocs.yaml"), roots=("docs/",), navigation=("mkdocs.y*ml",)),
    Marker(
        "site",
        "docusaurus",
        _each("docusaurus.config", _SCRIPTS),
        roots=(),
        more_roots=(
            "docs/",
            "blog/",
            "src/pages/",
            "*versioned_docs/version-*/",
            "i18n/*/docusaurus-plugin-content-docs*/*/",
            "i18n/*/docusaurus-plugin-content-blog*/",
            "i18n/*/docusaurus-plugin-content-pages*/",
        ),
        navigation=("sidebars*.*", "docusaurus.config.*"),
    ),
    Marker(
        "site",
        "vitepress",
        (".vitepress/",),
        settings=_each(".vitepress/config .vitepress/config/index .vitepress/config/shared", _SCRIPTS),
        navigation=(".vitepress/*.*s", ".vitepress/*.json", ".vitepress/*/*.*s", "config.*s", "*/config.*s"),
    ),
    Marker("site", "mdbook", ("book.toml",), roots=("src/",)),
    Marker(
        "site",
        "hugo",
        _each("hugo", _HUGO_DATA),
        roots=("content/",),
        settings=_HUGO_SETTINGS,
        unpublished=_HUGO_FOLDERS,
    ),
    Marker(
        "site",
        "hugo",
        ("config/_default/", *_each("config", _HUGO_DATA)),
        roots=("content/",),
        settings=_HUGO_SETTINGS,
        unpublished=_HUGO_FOLDERS,
        needs=("archetypes/", "layouts/"),
    ),
    Marker(
        "site",
        "hugo",
        ("config/_default/", *_each("config", _HUGO_DATA)),
        roots=("content/",),
        settings=_HUGO_SETTINGS,
        unpublished=_HUGO_FOLDERS,
        needs=("content/",),
        must_say=True,
    ),
    # Hexo and Jupyter Book have a `_config.yml` too.
    Marker(
        "site",
        "jekyll",
        ("_config.yml", "_config.yaml"),
        unless=("scaffolds/", "_toc.yml"),
        unpublished=("_includes/", "_layouts/", "_site/", "_drafts/", "vendor/"),
    ),
)
"""Where one folder has several, the first counts: those who write wikilinks also publish with a site's tool."""
