"""Wikilinks as kb resolves them."""

from kbcheck.kb.targets import QUARANTINE, former_path, normalize_target, without_md
from kbcheck.links import steps
from kbcheck.links.lookup import Lookup, Resolution, first_answer
from kbcheck.links.namesakes import Namesakes
from kbcheck.pages.names import name_key
from kbcheck.system.paths import is_markdown, joined
from kbcheck.text.chars import fold
from kbcheck.topics.catalog import Catalog
from kbcheck.topics.topic import Topic

_TOPIC_FOLDERS = ("raw", "wiki", "concepts")


def keys_in_kb(catalog: Catalog, file: str) -> list[tuple[Topic, str]]:
    """The topic-relative keys under which kb's index holds a file."""
    owner = catalog.topic_of(file)
    if owner is None or file[-3:].lower() != ".md":
        return []
    relative = owner.relative(file)
    is_sibling = owner.dialect == "kb" or f"{owner.root}CLAUDE.md" in catalog.tree.files
    if not is_sibling or relative == "AGENTS.md" or relative.startswith(".decisions/"):
        return []
    key = fold(normalize_target(relative) if "#" in relative else without_md(relative))
    return [(owner, key), (owner, former_path(key))] if key.startswith(QUARANTINE) else [(owner, key)]


class _KbIndex:
    def __init__(self, catalog: Catalog, files: Namesakes) -> None:
        self.by_topic_path: dict[tuple[str, str], list[str]] = {}
        self.by_vault_path: dict[str, list[str]] = {}
        self.by_stem: dict[str, list[str]] = {}
        for file in files.paths:
            for owner, key in keys_in_kb(catalog, file):
                self.by_topic_path.setdefault((owner.root, key), []).append(file)
                self.by_stem.setdefault(key.rpartition("/")[2], []).append(file)
                if owner.slug:
                    self.by_vault_path.setdefault(f"{fold(owner.slug)}/{key}", []).append(file)


def sole_stem(lookup: Lookup) -> Resolution | None:
    """A shortcut for the commonest link."""
    paths, path = lookup.files.paths, lookup.path
    is_sole = len(paths) == 1 and "/" not in path and paths[0].endswith(f"/{path}.md")
    return Resolution(paths[0]) if is_sole and keys_in_kb(lookup.catalog, paths[0]) else None


def dotted_path(lookup: Lookup) -> Resolution | None:
    full = joined(lookup.folder, lookup.path) if lookup.path.startswith(("./", "../")) else None
    if full and (owner := lookup.catalog.topic_of(full)):
        return _in_topic(lookup, owner.root, without_md(fold(owner.relative(full))))
    return None


def topic_path(lookup: Lookup) -> Resolution | None:
    topic, wanted = lookup.topic, _wanted(lookup)
    found = _in_topic(lookup, topic.root, wanted)
    if found or not topic.slug:
        return found
    return _in_topic(lookup, topic.root, wanted.removeprefix(f"{fold(topic.slug)}/"))


def vault_path(lookup: Lookup) -> Resolution | None:
    return _first(lookup, _index(lookup).by_vault_path.get(_wanted(lookup), []))


def vault_path_of_any_clone(lookup: Lookup) -> Resolution | None:
    """A vault path into a topic at the root starts with the folder name of whichever clone kb ran in."""
    first, _, rest = _wanted(lookup).partition("/")
    found = _in_topic(lookup, "", rest)
    if not found or first == ".." or any(fold(one.slug) == first for one in lookup.catalog.topics):
        return None
    # Such a path is more likely a slip, unless it is one that kb would write.
    if first in _TOPIC_FOLDERS and not (
        "/" in rest and len(_index(lookup).by_stem[rest.rpartition("/")[2]]) > 1
    ):
        return None
    return found


def stem(lookup: Lookup) -> Resolution | None:
    wanted = _wanted(lookup)
    return lookup.files.once(
        (stem, lookup.topic.root, wanted, lookup.cites_source),
        lambda: _first(lookup, _index(lookup).by_stem.get(wanted, [])),
    )


def attachment(lookup: Lookup) -> Resolution | None:
    """kb knows only pages. Its users see the rest in Obsidian."""
    files = lookup.files
    others = files.once(attachment, lambda: Namesakes([one for one in files.paths if not is_markdown(one)]))
    return first_answer((steps.path_from_a_base, steps.path_ending), lookup._replace(files=others))


def shares_stem(catalog: Catalog, path: str) -> bool:
    """If so, kb writes a link to the file as a path, even where the stem alone would reach it."""
    wanted = without_md(fold(path)).rpartition("/")[2]
    others = (file for file in catalog.names.get(name_key(path)) if file != path)
    return any(key.rpartition("/")[2] == wanted for file in others for _, key in keys_in_kb(catalog, file))


def _wanted(lookup: Lookup) -> str:
    return fold(normalize_target(lookup.path))


def _index(lookup: Lookup) -> _KbIndex:
    return lookup.files.once(_KbIndex, lambda: _KbIndex(lookup.catalog, lookup.files))


def _in_topic(lookup: Lookup, root: str, key: str) -> Resolution | None:
    return _first(lookup, _index(lookup).by_topic_path.get((root, key), []))


def _first(lookup: Lookup, matches: list[str]) -> Resolution | None:
    if len(matches) < 2:
        return Resolution(matches[0]) if matches else None

    def rank(file: str) -> tuple[bool, bool]:
        return f"/{QUARANTINE}" in f"/{file}", lookup.catalog.topic_of(file) is not lookup.topic

    ranked = sorted({(rank(file), file) for file in matches})
    rivals = [file for order, file in ranked[1:] if order == ranked[0][0] and "/." not in f"/{file}"]
    if lookup.cites_source:
        rivals = [file for file in rivals if file.startswith(f"{lookup.topic.root}raw/")]
    return Resolution(ranked[0][1], tuple(rivals))
