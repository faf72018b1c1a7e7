"""What Hugo holds back. Its switches that build drafts, future and expired pages are not followed."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from kbcheck.pages.visibility_flags import may_mean_yes
from kbcheck.search.packs.publishers.site import (
    Holdback,
    Keys,
    Site,
    SitePage,
    as_list,
    glob_matcher,
    is_flagged,
    is_future,
    keys_from,
)
from kbcheck.system.paths import folder_of, folders_up, is_markdown, without_page_ending
from kbcheck.text.scalars import text_of

_STEMS = ("hugo", "config", "config/_default/*", "config/production/*")
_ENDINGS = ("toml", "yaml", "yml", "json")
_PUBLISH_DATES = ("publishdate", "pubdate", "published", "date")
_EXPIRY_DATES = ("expirydate", "unpublishdate")
_UNBUILT = {"render": ("never", "link", "false"), "list": ("never", "false")}


def hugo(site: Site) -> Iterator[Holdback]:
    files = [
        _settings(site, name)
        for name in site.files(*(f"{stem}.{end}" for stem in _STEMS for end in _ENDINGS))
    ]

    def listed(key: str) -> list[Any]:
        return [item for settings in files for item in as_list(settings.get(key))]

    @cache
    def own_pages(folder: str, stem: str) -> list[Keys]:
        """In every language."""
        return [
            site.keys_of(path) for path in site.folders.matching(folder, f"{stem}.*") if is_markdown(path)
        ]

    def folders_above(page: SitePage) -> list[str]:
        return [up for up in folders_up(folder_of(page.path)) if up.startswith(page.root)]

    def is_cascaded(page: SitePage) -> bool:
        sections = (keys for folder in folders_above(page) for keys in own_pages(folder, "_index"))
        in_sections = (entry for keys in sections for entry in as_list(keys.get("cascade")))
        entries = map(keys_from, (*listed("cascade"), *in_sections))
        return any(
            is_flagged(entry, page) or _is_unbuilt(entry | page.keys)
            for entry in entries
            if _may_reach(entry, page)
        )

    def is_resource(page: SitePage) -> bool:
        own = folder_of(page.path) if page.path.rpartition("/")[2].startswith("index.") else None
        return any(own_pages(folder, "index") for folder in folders_above(page) if folder != own)

    ignored = list(map(re.compile, listed("ignorefiles")))
    mounts = [
        keys_from(one) for module in listed("module") for one in as_list(keys_from(module).get("mounts"))
    ]
    unmounted = [glob for mount in mounts for glob in as_list(mount.get("excludefiles"))]
    unmounted += [one[2:] for mount in mounts for one in as_list(mount.get("files")) if one.startswith("! ")]
    disabled = listed("disablelanguages") + [
        code
        for languages in listed("languages")
        for code, language in languages.items()
        if isinstance(language, dict) and may_mean_yes(language.get("disabled"))
    ]
    yield Holdback(
        "Hugo does not build it, for its dates, `build` or `headless`", lambda page: _is_unbuilt(page.keys)
    )
    yield Holdback("a `cascade` holds it back", is_cascaded)
    yield Holdback("it is a resource of a bundle, and no page", is_resource)
    yield Holdback(
        "Hugo's `ignoreFiles` covers it", lambda page: any(one.search(f"/{page.path}") for one in ignored)
    )
    # In Hugo's globs `**` crosses folders wherever it stands.
    yield Holdback.by_path(
        "no mount takes it", glob_matcher(re.sub(r"\*\*(?=[^/])", "**/*", one) for one in unmounted)
    )
    yield Holdback(
        "its language is disabled",
        lambda page: any(f".{code}." in page.relative or f"/{code}/" in f"/{page.root}" for code in disabled),
    )


def _settings(site: Site, name: str) -> Keys:
    """In the configuration's folder, a file such as `cascade.toml` holds the key of its name."""
    stem, settings = name.rpartition("/")[2].partition(".")[0], keys_from(site.data(name))
    return settings if stem in ("hugo", "config") or stem in settings else {stem: settings}


def _may_reach(cascade: Keys, page: SitePage) -> bool:
    """Conditions on the language or the environment are taken to hold."""
    target = keys_from(cascade.get("target"))
    kind, glob = text_of(target.get("kind")), text_of(target.get("path")).lower()
    if kind.isalpha() and kind != "page":
        return False
    path = without_page_ending(page.relative).lower().replace(" ", "-")
    spellings = (path, path.rpartition(".")[0] or path, page.relative.lower())
    return not glob or any(map(glob_matcher([re.sub(r"(?<=[^/])\*\*", "*", glob)]), spellings))


def _is_untimely(keys: Keys) -> bool:
    starts = (is_future(keys.get(key)) for key in _PUBLISH_DATES)
    is_early = next((one for one in starts if one is not None), False)
    return is_early or any(is_future(keys.get(key)) is False for key in _EXPIRY_DATES)


def _is_unbuilt(keys: Keys) -> bool:
    build = keys_from(keys["build"]) if isinstance(keys.get("build"), dict) else {}
    return (
        any(text_of(build.get(key)).lower() in values for key, values in _UNBUILT.items())
        or may_mean_yes(keys.get("headless"))
        or _is_untimely(keys)
    )
