"""What note-taking tools hold back when they publish."""

import re
from collections.abc import Callable, Iterator
from itertools import accumulate
from typing import Any
from unicodedata import normalize

from kbcheck.pages.visibility_flags import is_yes, may_mean_yes
from kbcheck.search.packs.publishers.site import (
    Holdback,
    Site,
    SitePage,
    as_list,
    is_flagged,
    keys_from,
)
from kbcheck.system.paths import without_page_ending


def logseq(site: Site) -> Iterator[Holdback]:
    settings = re.sub(r'"(?:[^"\\]|\\.)*+"|;[^\n]*', "", site.text("logseq/config.edn"))
    if not re.search(r"(?<!#_)[:/]all-pages-public\?\s+true\b", settings):
        yield Holdback.unless_set("public", "Logseq")


def obsidian(site: Site) -> Iterator[Holdback]:
    """A vault's settings are often not in git, so one note that opts in is also taken to show how it is published."""
    notes = [site.keys_of(path) for root in site.tool.roots for path in site.folders.pages_under(root)]
    has_garden = "digitalgarden" in site.text(".obsidian/community-plugins.json")
    if has_garden or any(is_yes(keys.get("dgpublish")) for keys in notes):
        yield Holdback.unless_set("dg-publish", "Digital Garden")
        return
    settings = site.data(".obsidian/publish.json")
    has_opted_in = site.is_alone and any(is_yes(keys.get("publish")) for keys in notes)
    if has_opted_in or settings.get("siteId") or settings.get("included"):
        is_included = _in_folders(settings.get("included"))
        yield Holdback(
            "it has no `publish: true`, and is in no folder that Obsidian Publish includes",
            lambda page: not (is_yes(page.keys.get("publish")) or is_included(page.relative)),
        )
    is_excluded = _in_folders(settings.get("excluded"))
    yield Holdback(
        "Obsidian Publish excludes its folder",
        lambda page: is_excluded(page.relative) and not is_yes(page.keys.get("publish")),
    )


def _in_folders(folders: Any) -> Callable[[str], bool]:
    starts = tuple(f"{normalize('NFC', folder).strip('/')}/".lstrip("/") for folder in as_list(folders))
    return lambda path: f"{path}/".startswith(starts)


def dendron(site: Site) -> Iterator[Holdback]:
    settings = site.data("dendron.yml")
    publishing = settings.get("publishing") or settings.get("site") or {}
    domains = as_list(publishing.get("siteHierarchies")) or ["root"]
    hierarchies = publishing.get("hierarchy") or publishing.get("config") or {}
    vault_names = {root: name for name, root in site.tool.vaults.items()}
    private = {
        (vault.get("name") or vault["fsPath"].rstrip("/").rpartition("/")[2]).strip()
        for vault in as_list((settings.get("workspace") or settings).get("vaults"))
        if vault.get("visibility") == "private"
    }

    def lineage(page: SitePage) -> list[str]:
        """`a`, `a.b` and `a.b.c` for the last."""
        return list(accumulate(without_page_ending(page.relative).split("."), "{}.{}".format))

    def options(page: SitePage) -> dict[str, Any]:
        return (hierarchies.get("root") or {}) | (hierarchies.get(lineage(page)[0]) or {})

    def is_not_chosen(page: SitePage) -> bool:
        by_default = options(page).get("publishByDefault", True)
        if isinstance(by_default, dict):
            by_default = by_default.get(vault_names.get(page.root))
        return not (is_yes(by_default) or is_yes(page.keys.get("published")))

    def has_withheld_parent(page: SitePage) -> bool:
        parents = (site.keys_of(f"{page.root}{name}.md") for name in lineage(page)[:-1])
        return any(not may_mean_yes(keys.get("published", True)) for keys in parents)

    def is_flagged_by_hierarchy(page: SitePage) -> bool:
        custom = {entry["key"]: entry["value"] for entry in as_list(options(page).get("customFrontmatter"))}
        return is_flagged(keys_from({"noindex": options(page).get("noindexByDefault"), **custom}), page)

    yield Holdback("its Dendron vault is private", lambda page: vault_names.get(page.root) in private)
    yield Holdback(
        "Dendron's `siteHierarchies` do not take it",
        lambda page: "root" not in domains and set(domains).isdisjoint(lineage(page)),
    )
    yield Holdback("Dendron publishes its hierarchy only with `published: true`", is_not_chosen)
    yield Holdback("a note above it is not published", has_withheld_parent)
    yield Holdback("its hierarchy's settings hold it back", is_flagged_by_hierarchy)
