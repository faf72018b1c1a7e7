"""The ways in which one configuration checks less than an earlier one."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from kbcheck.config.settings import SEVERITIES, Config, PageRules

_LEVELS = (*SEVERITIES, "off")
_TOLERANT_DIALECTS = ("foam", "logseq", "okf", "site")
"""There a wikilink that reaches no page is no error."""
_BY_STRICTNESS = ("never", *SEVERITIES)


class Loosening(NamedTuple):
    setting: str
    deed: str
    """What was done to it, to follow its name."""
    rules: tuple[str, ...] = ()
    """Those that it bears on; empty if it may be any."""


def loosenings(old: Config, new: Config, defaults: Mapping[str, str]) -> Iterator[Loosening]:
    """`defaults` has each rule's own severity. Settings that only say how links are spelled loosen nothing."""
    for name in _more(old.ignore, new.ignore):
        yield Loosening("ignore", f"gains `{name}`", (name,))
    if dropped := _more(new.select or tuple(defaults), old.select or tuple(defaults)):
        yield Loosening("select", f"leaves out {_listed(dropped)}", dropped)
    for name, default in defaults.items():
        was, now = (config.severity.get(name, default) for config in (old, new))
        if _LEVELS.index(now) > _LEVELS.index(was):
            yield Loosening("severity", f"lowers `{name}` to {now}", (name,))
    for glob, names in new.per_path_ignores.items():
        if gained := _more(old.per_path_ignores.get(glob, ()), names):
            yield Loosening("per-path-ignores", f"gains {_listed(gained)} for `{glob}`", gained)
    if _LEVELS.index(new.unwritten_links or "error") > _LEVELS.index(old.unwritten_links or "error"):
        yield Loosening("unwritten-links", f"becomes {new.unwritten_links}", ("dead-link",))
    if new.layout == "notes" != old.layout:
        yield Loosening("layout", "becomes notes")
    if new.dialect in _TOLERANT_DIALECTS and new.dialect != old.dialect:
        yield Loosening("dialect", f"becomes {new.dialect}", ("dead-link",))
    if new.external_sources and not old.external_sources:
        yield Loosening("external-sources", "is turned on", ("missing-source", "dead-link"))
    if gained := _more(old.ignore_terms, new.ignore_terms):
        yield Loosening("ignore-terms", f"gains {_listed(gained)}", ("unlinked-mention",))
    if old.mentions == "all" != new.mentions:
        yield Loosening("mentions", "is no longer all", ("unlinked-mention",))
    for setting, earlier, later in (
        ("immutable", old.immutable, new.immutable),
        ("append-only", old.append_only, new.append_only),
    ):
        if deed := _widening(later, earlier, "loses", "gains"):
            yield Loosening(setting, deed, ("protected-file",))
    for setting, was, now, rule in (
        ("index", old.index_page, new.index_page, "unindexed-page"),
        ("log", old.log, new.log, "unlogged-change"),
    ):
        if was and not now:
            yield Loosening(setting, "is removed", (rule,))
    if not all(any(_asks_as_much(later, entry) for later in new.pages) for entry in old.pages):
        yield Loosening("pages", "asks for less", ("page-schema", "page-shape"))
    if deed := _widening(old.exclude, new.exclude, "gains", "loses"):
        yield Loosening("exclude", deed)
    for role in ("unchecked", "sources", "hubs"):
        if deed := _widening(old.roles.get(role, ()), new.roles.get(role, ()), "gains", "loses"):
            yield Loosening("roles", f"{deed} under `{role}`")
    if deed := _widening(new.roles.get("articles", ()), old.roles.get("articles", ()), "loses", "gains"):
        yield Loosening("roles", f"{deed} under `articles`")
    if _BY_STRICTNESS.index(new.fail_on) < _BY_STRICTNESS.index(old.fail_on):
        yield Loosening("fail-on", f"becomes {new.fail_on}")


def _more(fewer: tuple[str, ...], more: tuple[str, ...]) -> tuple[str, ...]:
    known = set(fewer)
    return tuple(item for item in more if item not in known)


def _listed(items: tuple[str, ...]) -> str:
    shown = ", ".join(f"`{item}`" for item in items[:3])
    return f"{shown} (+{len(items) - 3} more)" if len(items) > 3 else shown


def _widening(narrow: tuple[str, ...], wide: tuple[str, ...], by_pattern: str, by_exception: str) -> str:
    """How `wide` covers more: by a pattern that `narrow` lacks, or without one of its exceptions."""
    if patterns := tuple(one for one in _more(narrow, wide) if not one.startswith("!")):
        return f"{by_pattern} {_listed(patterns)}"
    exceptions = tuple(one for one in _more(wide, narrow) if one.startswith("!"))
    return f"{by_exception} {_listed(exceptions)}" if exceptions and wide else ""


def _asks_as_much(new: PageRules, old: PageRules) -> bool:
    return (
        (not new.paths or (bool(old.paths) and not _widening(new.paths, old.paths, "loses", "gains")))
        and (not new.type or (bool(old.type) and not _more(new.type, old.type)))
        and not any(_more(getattr(new, key), getattr(old, key)) for key in ("required", "dates", "sections"))
        and all(
            key in new.values and not _more(values, new.values[key]) for key, values in old.values.items()
        )
        and old.schema in ("", new.schema)
        and old.file_name in ("", new.file_name)
        and new.min_links >= old.min_links
        and (not old.max_lines or 0 < new.max_lines <= old.max_lines)
    )
