"""What site generators hold back, beyond the keys and the `_` names that count in every wiki."""

import json
import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import cache
from typing import Any
from unicodedata import normalize

from kbcheck.errors import KbcheckError
from kbcheck.pages.visibility_flags import is_yes
from kbcheck.search.packs.publishers.site import (
    Holdback,
    Keys,
    Site,
    SitePage,
    as_list,
    gitignore_matcher,
    glob_matcher,
    is_flagged,
    is_future,
    keys_from,
)
from kbcheck.system.paths import folder_of, folders_up, joined
from kbcheck.text.links import body_links, percent_decoded
from kbcheck.text.markdown import Markdown
from kbcheck.text.patterns import pattern
from kbcheck.topics.tool_settings import without_comments

UNDERSCORED = "a part of its path starts with `_`"

_POST = pattern(r"\d{4}-\d\d?-\d\d?(?=-.)")
# There is no telling what a filter of the owner's lets through, so it counts as the strictest.
_QUARTZ_FILTER = pattern(r"ExplicitPublish\(|\bfilters\s*:\s*+(?!\[(?:[\s,]|[\w.]*RemoveDrafts\(\))*\])")


def jekyll(site: Site) -> Iterator[Holdback]:
    settings = site.data(site.files("_config.y*ml")[-1])
    excluded = [
        normalize("NFC", one).removeprefix("./").lstrip("/") for one in as_list(settings.get("exclude"))
    ]
    declared = settings.get("collections")
    options = declared if isinstance(declared, dict) else {}
    built = {"posts": True} | {
        name: (one or {}).get("output", name == "posts") for name, one in options.items()
    }
    home = f"{(settings.get('collections_dir') or '').strip('/')}/".lstrip("/")
    scopes = [(entry.get("scope") or {}, entry.get("values")) for entry in as_list(settings.get("defaults"))]

    def kind(page: SitePage) -> str | None:
        """`pages`, or the name of its collection. None if Jekyll does not build it, for a `_` in its path."""
        parts = page.relative.removeprefix(home).split("/")
        marked = [part[1:] for part in parts if part.startswith("_")]
        if not marked:
            return "pages"
        is_placed = _POST.match(parts[-1]) if marked == ["posts"] else parts[0] == f"_{marked[0]}"
        is_built = len(marked) == 1 and is_yes(built.get(marked[0])) and page.relative.startswith(home)
        return marked[0] if is_placed and is_built else None

    def defaults(page: SitePage) -> Keys:
        fitting = [
            (len(path), "type" in scope, keys_from(values))
            for scope, values in scopes
            for path in [(scope.get("path") or "").removeprefix("./").strip("/")]
            if scope.get("type") in (None, kind(page))
            and any(fnmatchcase(one, f"{path}*") for one in (page.relative, page.relative.removeprefix(home)))
        ]
        ordered = sorted(fitting, key=lambda entry: entry[:2])
        return {key: value for _, _, values in ordered for key, value in values.items()}

    def is_early(page: SitePage) -> bool:
        named = _POST.match(page.relative.rpartition("/")[2]) if kind(page) != "pages" else None
        return bool(is_future(page.keys.get("date") or (named and named[0])))

    def is_excluded(page: SitePage) -> bool:
        places = [page.relative, *(up.rstrip("/") for up in folders_up(folder_of(page.relative))[:-1])]
        return any(
            page.relative.startswith(glob) or fnmatchcase(place, glob.rstrip("/"))
            for glob in filter(None, excluded)
            for place in places
        )

    yield Holdback(UNDERSCORED, lambda page: kind(page) is None)
    yield Holdback("Jekyll's `exclude` covers it", is_excluded)
    yield Holdback("Jekyll passes over its name", lambda page: re.search(r"(?:\A|/)[#~]|~/", page.relative))
    yield Holdback("its `published` is empty", lambda page: page.keys.get("published", True) is None)
    yield Holdback("Jekyll's `defaults` hold it back", lambda page: is_flagged(defaults(page), page))
    yield Holdback("its date is in the future", is_early)


def mkdocs(site: Site) -> Iterator[Holdback]:
    settings = _with_inherited(site, site.files("mkdocs.y*ml")[-1])
    for key, implied in (("exclude_docs", ["/templates/"]), ("draft_docs", [])):
        covers = gitignore_matcher([*implied, *(settings.get(key) or "").splitlines()])
        yield Holdback.by_path(f"MkDocs's `{key}` covers it", covers)
    plugins = (one for one in as_list(settings.get("plugins")) if isinstance(one, dict))
    plugin: dict[str, Any] = next((one["exclude"] for one in plugins if one.get("exclude")), {})
    globs, expressions = as_list(plugin.get("glob")), list(map(re.compile, as_list(plugin.get("regex"))))
    yield Holdback.by_path(
        "MkDocs's plugin `exclude` covers it",
        lambda path: (
            any(fnmatchcase(path, one) for one in globs) or any(one.match(path) for one in expressions)
        ),
    )

    @cache
    def folder_keys(folder: str) -> Keys:
        return keys_from(site.data(site.name_of(f"{folder}.meta.yml")))

    yield Holdback(
        "a `.meta.yml` above it holds it back",
        lambda page: any(is_flagged(folder_keys(up), page) for up in folders_up(folder_of(page.path))),
    )


def _with_inherited(site: Site, name: str, heirs: tuple[str, ...] = ()) -> dict[str, Any]:
    settings = site.data(name)
    if "INHERIT" not in settings:
        return settings
    parent = folder_of(name) + settings["INHERIT"]
    if len(heirs) > 10 or not site.text(parent):
        raise KbcheckError(f"{site.tool.folder}{name}: the file that `INHERIT` names cannot be read")
    return _with_inherited(site, parent, (*heirs, name)) | settings


def docusaurus(site: Site) -> Iterator[Holdback]:
    """A script is not run, so the lists of the docs, the blog and the pages each count for all three."""
    scripts = site.files("docusaurus.config.*")
    yield Holdback.by_path(
        "Docusaurus's `exclude` covers it", glob_matcher(site.script_lists("exclude", scripts))
    )
    if globs := [one for one in site.script_lists("include", scripts) if "md" in one]:
        is_included = glob_matcher(globs)
        yield Holdback.by_path("Docusaurus's `include` does not cover it", lambda path: not is_included(path))


def vitepress(site: Site) -> Iterator[Holdback]:
    globs = site.script_lists("srcExclude", site.files(".vitepress/*.*s", ".vitepress/config*/*.*s"))
    yield Holdback.by_path("VitePress's `srcExclude` covers it", glob_matcher(globs))


def mdbook(site: Site) -> Iterator[Holdback]:
    root = site.tool.roots[0]
    summary = Markdown(site.text(site.name_of(f"{root}SUMMARY.md")))
    targets = (percent_decoded(link.target) for link in body_links(summary, has_wikilinks=False))
    chapters = {"SUMMARY.md", *(normalize("NFC", joined("", target) or "") for target in targets)}
    yield Holdback.by_path("mdBook's SUMMARY.md does not list it", lambda path: path not in chapters)


def quartz(site: Site) -> Iterator[Holdback]:
    if names := site.files("quartz.config.yaml") or site.files("quartz.config.default.yaml"):
        settings = site.data(names[0])
        ignored = as_list((settings.get("configuration") or {}).get("ignorePatterns"))
        is_explicit = any(
            "explicit-publish" in json.dumps(plugin.get("source")) and is_yes(plugin.get("enabled", True))
            for plugin in as_list(settings.get("plugins"))
        )
    else:
        ignored, is_explicit = [], False
    scripts = site.files("quartz.config.ts", "quartz.ts")
    ignored += site.script_lists("ignorePatterns", scripts)
    yield Holdback.by_path("Quartz's `ignorePatterns` cover it", glob_matcher(ignored))
    if is_explicit or any(_QUARTZ_FILTER.search(without_comments(site.text(name))) for name in scripts):
        yield Holdback.unless_set("publish", "Quartz")
