"""Finding a file by its name or by part of its path, as wikilinks do."""

from collections.abc import Callable, Iterable, Sequence

from kbcheck.links.lookup import OPAQUE, Lookup, Resolution
from kbcheck.links.ranking import Ranking, is_first_choice
from kbcheck.pages.names import name_key, with_plain_spaces
from kbcheck.pages.page_names import ID
from kbcheck.pages.record import MARKDOWN, PLAIN, WIKILINK
from kbcheck.pages.roles import SUMMARY
from kbcheck.pages.vocabulary import SOURCE_FOLDERS
from kbcheck.system.paths import folder_of, is_markdown, joined, without_page_ending
from kbcheck.text.chars import fold
from kbcheck.topics.topic import Topic

Scope = Callable[[Lookup, str], bool]
"""Whether a link may reach a file. The answer is the same for a whole language tree of one content root."""


def wiki_roots(topic: Topic, folder: str) -> list[str]:
    """The topic's folder, the wiki folder and the language tree of a page in `folder`."""
    wiki = next((wiki for wiki in topic.wikis if folder.startswith(topic.root + wiki)), topic.wikis[0])
    roots = (
        topic.root,
        topic.root + ("wiki/" if topic.policy.has_fixed_folders else wiki),
        *space_folders(topic, folder),
    )
    return list(dict.fromkeys(roots))


def space_folders(topic: Topic, path: str) -> list[str]:
    """The folder of the parallel tree that holds the path, if one does."""
    return [one for one in topic.spaces if path.startswith(one)][:1]


def bases(topic: Topic, folder: str, path: str, form: str) -> list[str]:
    """The folders that a path may be written from, likeliest first."""
    if path.startswith("../"):
        return [folder]
    roots = list(dict.fromkeys((*wiki_roots(topic, folder), topic.content_root_of(folder) or "", "")))
    if path.startswith("/"):
        return roots
    return [folder, *roots] if form == MARKDOWN or path.startswith("./") else [*roots, folder]


def from_any(lookup: Lookup, folders: Iterable[str]) -> Resolution | None:
    for base in folders:
        if found := lookup.files.at(base, lookup.path.lstrip("/")):
            return Resolution(found)
    return None


def in_language(lookup: Lookup, file: str) -> bool:
    topic = lookup.topic
    space = topic.space_of(lookup.folder)
    is_page_here = space and is_markdown(file) and file.startswith(topic.root)
    return not (is_page_here and topic.are_languages(space, topic.space_of(file)))


def in_vault(lookup: Lookup, file: str) -> bool:
    return file.startswith(lookup.root) and in_language(lookup, file)


def best_of(lookup: Lookup, files: Sequence[str], scope: Scope, question: object) -> Resolution | None:
    """`question` tells these files from others of the link's name, so that they are ranked only once."""
    if len(files) < 2:
        return Resolution(files[0]) if files and scope(lookup, files[0]) else None

    def rank() -> Ranking | None:
        matches = [file for file in files if scope(lookup, file)]
        return Ranking(lookup, matches) if matches else None

    place = lookup.topic.root, lookup.root, lookup.topic.space_of(lookup.folder)
    ranking = lookup.files.once((question, scope, place, lookup.path, lookup.cites_source), rank)
    return ranking.seen_from(lookup.folder) if ranking else None


def ending_within(lookup: Lookup, scope: Scope) -> Resolution | None:
    ending = lookup.path.removeprefix("./").strip("/")
    found = best_of(lookup, lookup.files.ending_in(ending), scope, "ending")
    if found or lookup.form != PLAIN:
        return found
    return best_of(lookup, lookup.files.stem_ending_in(ending), scope, "stem")


def pages_called(lookup: Lookup, kind: str, path: str) -> list[str]:
    """The pages whose records have this name, in any case."""
    wanted = _name(path)
    names = lookup.directory.page_names(lookup.topic, path)
    return sorted(
        {
            page
            for (own, name), pages in names.items()
            if own == kind and _name(name) == wanted
            for page in pages
        }
    )


def _name(name: str) -> str:
    return fold(with_plain_spaces(without_page_ending(name.strip("/"))))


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
    is_sole = len(paths) == 1 and paths[0].endswith(f"/{lookup.path}.md") and "/" not in lookup.path
    return (
        Resolution(paths[0])
        if is_sole and "/." not in f"/{paths[0]}" and in_vault(lookup, paths[0])
        else None
    )


def neighbour(lookup: Lookup) -> Resolution | None:
    if lookup.form != WIKILINK or "/" in lookup.path or lookup.cites_source:
        return None
    file = f"{lookup.folder}{lookup.path}.md"
    return Resolution(file) if file in lookup.files and is_first_choice(lookup.topic, file) else None


def path_from_a_base(lookup: Lookup) -> Resolution | None:
    if "/" not in lookup.path:
        return None
    return from_any(lookup, bases(lookup.topic, lookup.folder, lookup.path, lookup.form))


def up_from_the_wiki(lookup: Lookup) -> Resolution | None:
    """A cited path is often written as if its page lay at the top of the wiki."""
    return (
        from_any(lookup, [lookup.topic.root + lookup.topic.wikis[0]])
        if lookup.path.startswith("../")
        else None
    )


def path_ending(lookup: Lookup) -> Resolution | None:
    return ending_within(lookup, in_language)


def source_by_stem(lookup: Lookup) -> Resolution | None:
    """On its summary of that name, `winter-feeding` cites `raw/Winter Feeding.pdf`. Elsewhere it cites the summary."""
    if not lookup.cites_source or "/" in lookup.path or is_markdown(lookup.path):
        return None
    namesakes = lookup.files.ending_in(lookup.path)
    if any(folder_of(one) != lookup.folder and _is_summary(lookup, one) for one in namesakes):
        return None
    return best_of(lookup, lookup.files.stem_ending_in(lookup.path), _among_sources, "source")


def page_by_id(lookup: Lookup) -> Resolution | None:
    return best_of(lookup, pages_called(lookup, ID, lookup.path), in_language, ID)


def _is_summary(lookup: Lookup, file: str) -> bool:
    return lookup.catalog.topic_of(file) is lookup.topic and lookup.topic.role_of(file) == SUMMARY


def _among_sources(lookup: Lookup, file: str) -> bool:
    return file.startswith(lookup.topic.source_folders)


def guessed_prefix(lookup: Lookup) -> Resolution | None:
    topic = lookup.topic
    first, _, rest = lookup.path.partition("/")
    if not rest or first in ("", ".", "..", *SOURCE_FOLDERS):
        return None
    named = [wiki for wiki in topic.wikis if wiki.endswith(f"-{first}/")]
    for folder in named or (("", *topic.wikis[:1]) if "/" in rest else ()):
        if found := lookup.files.at(topic.root + folder, rest):
            return Resolution(found, missing_prefix=(f"{first}/", folder))
    # Where the repository is one folder of a larger vault, Obsidian writes paths from the top of that.
    is_foreign = f"{topic.root}{first}/" not in lookup.catalog.folders
    while is_foreign and "/" in (rest := rest.partition("/")[2]):
        if found := lookup.files.at(topic.root, rest):
            return Resolution(found, missing_prefix=(lookup.path.removesuffix(rest), ""))
    return None


def out_of_sight(lookup: Lookup) -> Resolution | None:
    """A folder, a submodule, or a place outside the repository."""
    directory, topic, folder, form, path = lookup[:5]
    if form == MARKDOWN and not name_key(path).strip("."):
        return OPAQUE
    for base in bases(topic, folder, path, form):
        full = joined(base, path.lstrip("/"))
        if full is None:
            # On GitHub, `../../issues` is a real link. A wikilink has nowhere to go.
            if form == MARKDOWN:
                return OPAQUE
            continue
        if lookup.catalog.tree.is_unknown(full) and (base.startswith(topic.root) or path.startswith("/")):
            return OPAQUE
        if form in (MARKDOWN, PLAIN) and full and directory.has_folder(full):
            return OPAQUE
    return None


def unjudged(lookup: Lookup) -> Resolution:
    return OPAQUE
