"""The ways to read a link that several dialects share."""

from kbcheck.links.kb_steps import attachments_among
from kbcheck.links.lookup import OPAQUE, Lookup, Resolution, Step, first_answer
from kbcheck.links.ranking import Ranking, is_first_choice
from kbcheck.pages.names import name_key
from kbcheck.pages.record import MARKDOWN, PLAIN, WIKILINK
from kbcheck.pages.roles import SOURCE_FOLDERS
from kbcheck.system.paths import is_markdown, joined
from kbcheck.text.chars import fold
from kbcheck.topics.topic import Topic


def bases(topic: Topic, folder: str, path: str, form: str) -> list[str]:
    """The folders that a path may be written from, likeliest first."""
    if path.startswith("../"):
        return [folder] if form != PLAIN else [folder, topic.root + topic.wikis[0]]
    wiki = next((wiki for wiki in topic.wikis if folder.startswith(topic.root + wiki)), topic.wikis[0])
    roots = [topic.root, topic.root + ("wiki/" if topic.is_kb else wiki), ""]
    if path.startswith("/"):
        return roots
    return [folder, *roots] if form == MARKDOWN or path.startswith("./") else [*roots, folder]


def configured_prefix(lookup: Lookup) -> Resolution | None:
    topic, path = lookup.topic, lookup.path
    for prefix, replacement in topic.config.link_prefixes.items():
        if path.startswith(prefix) and (
            found := lookup.files.at(topic.root + replacement, path[len(prefix) :])
        ):
            return Resolution(found)
    return None


def sole_name(lookup: Lookup) -> Resolution | None:
    """A shortcut for the commonest link."""
    paths = lookup.files.paths
    is_sole = len(paths) == 1 and not lookup.topic.spaces and paths[0].endswith(f"/{lookup.path}.md")
    return Resolution(paths[0]) if is_sole and "/." not in f"/{paths[0]}" else None


def neighbour(lookup: Lookup) -> Resolution | None:
    if lookup.form != WIKILINK or "/" in lookup.path or lookup.cites_source:
        return None
    file = f"{lookup.folder}{lookup.path}.md"
    return Resolution(file) if file in lookup.files and is_first_choice(lookup.topic, file) else None


def path_from_a_base(lookup: Lookup) -> Resolution | None:
    topic, folder, path = lookup.topic, lookup.folder, lookup.path
    if "/" in path or lookup.form == MARKDOWN:
        for base in bases(topic, folder, path, lookup.form):
            if found := lookup.files.at(base, path.lstrip("/")):
                # Any folder may have a README, and one far above is rarely the one that was meant.
                is_far = topic.layout == "notes" and "/" not in path and base != folder
                return Resolution(found, only_in_obsidian=is_far)
    return None


def path_ending(lookup: Lookup) -> Resolution | None:
    topic, files = lookup.topic, lookup.files
    space = topic.space_of(lookup.folder)
    ending = lookup.path.removeprefix("./").strip("/")

    def is_in_reach(file: str) -> bool:
        is_page_here = space and is_markdown(file) and file.startswith(topic.root)
        return not (is_page_here and topic.are_languages(space, topic.space_of(file)))

    def rank() -> Ranking | None:
        matches = list(filter(is_in_reach, files.ending_in(ending)))
        if not matches and lookup.form == PLAIN:
            matches = list(filter(is_in_reach, files.stem_ending_in(ending)))
        return Ranking(lookup, matches) if matches else None

    ranking = files.once((topic.root, space, lookup.path, lookup.form, lookup.cites_source), rank)
    return ranking.seen_from(lookup.folder) if ranking else None


def url_ending(lookup: Lookup) -> Resolution | None:
    found = path_ending(lookup)
    if found and lookup.path.startswith("/"):
        return Resolution(found.path, is_opaque=True)
    return found and found._replace(only_in_obsidian=True)


def attachment(lookup: Lookup) -> Resolution | None:
    steps: tuple[Step, ...] = path_from_a_base, path_ending
    return first_answer(steps, lookup._replace(files=attachments_among(lookup.files)))


def guessed_prefix(lookup: Lookup) -> Resolution | None:
    topic = lookup.topic
    first, _, rest = lookup.path.partition("/")
    if not rest or first in ("", ".", "..", *SOURCE_FOLDERS):
        return None
    named = [wiki for wiki in topic.wikis if wiki.endswith(f"-{first}/")]
    for folder in named or (("", *topic.wikis[:1]) if "/" in rest else ()):
        if found := lookup.files.at(topic.root + folder, rest):
            return Resolution(found, missing_prefix=(f"{first}/", folder))
    return None


def out_of_sight(lookup: Lookup) -> Resolution | None:
    catalog, topic, folder, form, path = lookup[:5]
    if form == MARKDOWN and (path.startswith("/") or not name_key(path).strip(".")):
        return OPAQUE
    for base in bases(topic, folder, path, form):
        full = joined(base, path.lstrip("/"))
        if full is None:
            # On GitHub, `../../issues` is a real link. A wikilink has nowhere to go.
            if form == MARKDOWN:
                return OPAQUE
            continue
        if catalog.tree.is_unknown(full) and base.startswith(topic.root):
            return OPAQUE
        if form in (MARKDOWN, PLAIN) and f"{fold(full)}/" in lookup.folded_folders():
            return OPAQUE
    return None
