"""The ways to spell a link's target, and which of them a page uses."""

from collections import Counter
from collections.abc import Iterator

from kbcheck.links.dialects import dialect_of
from kbcheck.links.kb_steps import shares_stem
from kbcheck.links.lookup import NO_EXTENSION
from kbcheck.links.resolver import Resolver
from kbcheck.links.steps import wiki_roots
from kbcheck.pages.names import hyphenated, link_path
from kbcheck.pages.page_names import ADDRESS, TITLE
from kbcheck.pages.record import MARKDOWN, PLAIN, WIKILINK, Link
from kbcheck.system.paths import folder_of, is_markdown, relative_to, without_page_ending
from kbcheck.topics.topic import Topic

_SAMPLED_LINKS = 60
_ENTRY_WAYS = ("name", "prefix", "wiki", "topic", "repository", "relative")
_WAYS_OF_SPELLINGS = {"hyphens": "spaced name", "titles": "title"}

Style = tuple[str, str]
"""A link's form, and the name of the way in which its target is spelled."""


def can_be_linked(path: str) -> bool:
    """No wikilink can spell a name with these characters."""
    return not any(char in path for char in "#|[]^\\\n\r")


def ways_of(topic: Topic, folder: str, form: str) -> tuple[str, ...]:
    dialect = dialect_of(topic, folder)
    if form == MARKDOWN:
        return dialect.markdown_ways
    if form == PLAIN and dialect.entries != dialect.wikilinks:
        return _ENTRY_WAYS
    chosen = (way for name, way in _WAYS_OF_SPELLINGS.items() if name in topic.link_spelling)
    return (*dialect.wikilink_ways, *chosen) if dialect.wikilink_ways else ()


def spellings(
    resolver: Resolver, topic: Topic, folder: str, form: str, path: str
) -> Iterator[tuple[str, str]]:
    """The targets for a path that the dialect can write, by way and best first. Whether each reaches it is open."""
    for way in ways_of(topic, folder, form):
        for spelled in _spelled(resolver, topic, folder, path, way):
            if form == MARKDOWN:
                yield way, spelled
            elif way == "relative" and not spelled.startswith("../"):
                yield way, f"./{without_page_ending(spelled)}"
            else:
                yield way, without_page_ending(spelled)


def _spelled(resolver: Resolver, topic: Topic, folder: str, path: str, way: str) -> list[str]:
    name = path.rpartition("/")[2]
    root = "" if topic.dialect_at(folder) == "plain" else topic.content_root_of(folder) or ""

    def below(*folders: str, start: str = "") -> list[str]:
        return [start + path[len(one) :] for one in folders if path.startswith(one)]

    match way:
        case "name":
            return [name]
        case "stem":
            return [] if shares_stem(resolver.catalog, path) else [name]
        case "spaced name":
            return [name.replace("-", " ")] if is_markdown(name) else []
        case "wiki page":
            return [hyphenated(without_page_ending(name))] if is_markdown(name) else []
        case "title" | "address":
            kind = TITLE if way == "title" else ADDRESS
            return [own for one, own in resolver.directory.names_of_page(path) if one == kind]
        case "vault":
            # A topic at the root is named after the clone's folder, which other clones do not share.
            return below(topic.root, start=f"{topic.slug}/") if topic.slug else []
        case "vault uri":
            return [f"dendron://{vault}/{name}" for vault, at in topic.vaults.items() if path == at + name]
        case "prefix":
            prefixes = topic.config.link_prefixes.items()
            return [one for prefix, real in prefixes for one in below(topic.root + real, start=prefix)]
        case "wiki":
            return below(
                *(
                    one
                    for one in wiki_roots(topic, folder)[1:]
                    if folder.startswith(one) or len(topic.wikis) == 1
                )
            )
        case "topic":
            return below(topic.root)
        case "root":
            return below(root)
        case "absolute":
            return below(root, start="/")
        case "repository":
            return [path]
        case "book page":
            is_readme = name.lower() == "readme.md" and path.startswith(root)
            return [relative_to(folder, f"{folder_of(path)}index.html" if is_readme else path)]
    return [relative_to(folder, path)]


def reaches_alone(resolver: Resolver, topic: Topic, folder: str, form: str, target: str, path: str) -> bool:
    """Whether the dialect's own tool is sure to follow the target, which has no escapes yet, to the path."""
    if form != MARKDOWN and any(char in target for char in "#|\n") and topic.dialect != "logseq":
        return False
    # A wikilink is read without the spaces at its ends.
    if form == WIKILINK and target != target.strip():
        return False
    found = resolver.resolve(topic, folder, form, _percent_escaped(target) if form == MARKDOWN else target)
    is_clear = not found.rivals and (
        form == PLAIN or dialect_of(topic, folder).trusts_ranking or not found.is_ranked
    )
    return found.path == path and is_clear and (found.is_sound or (form == PLAIN and found.is_opaque))


def _percent_escaped(target: str) -> str:
    return target.replace("%", "%25").replace("?", "%3F")


def shortest_target(
    resolver: Resolver, topic: Topic, folder: str, path: str, style: Style = (WIKILINK, "")
) -> str | None:
    """A target that reaches the path and no rival, in the given style if that can."""
    form, preferred = style
    ways = sorted(spellings(resolver, topic, folder, form, path), key=lambda way: way[0] != preferred)
    return next((one for _, one in ways if reaches_alone(resolver, topic, folder, form, one, path)), None)


def count_styles(resolver: Resolver, topic: Topic, page: str, links: list[Link]) -> Counter[Style]:
    """Each link to a page counts for its form, under no way's name, and for each way that spells it so."""
    folder = folder_of(page)
    styles: Counter[Style] = Counter()
    for link in [link for link in links if link.target][:_SAMPLED_LINKS]:
        found = resolver.resolve(topic, folder, link.form, link.target)
        if not (found.path and is_markdown(found.path)) or found.missing_prefix:
            continue
        if not found.is_opaque:
            styles[link.form, ""] += 1
        if found.is_sound or found.leniency == NO_EXTENSION:
            ways = ways_used(resolver, topic, folder, link.form, link.target, found.path)
            styles.update((link.form, way) for way in ways)
    return styles


def commonest_way(styles: Counter[Style], topic: Topic, folder: str, form: str) -> str:
    """Of two ways that explain the links equally well, the dialect's better one."""
    return max(ways_of(topic, folder, form), key=lambda way: styles[form, way], default="")


def ways_used(resolver: Resolver, topic: Topic, folder: str, form: str, target: str, path: str) -> list[str]:
    """The ways in which this target is how one spells the path."""
    written = _comparable(link_path(form, target))
    return [way for way, one in spellings(resolver, topic, folder, form, path) if _comparable(one) == written]


def _comparable(target: str) -> str:
    return without_page_ending(target).removesuffix(".html").removeprefix("./").lower()


def way_like(resolver: Resolver, topic: Topic, folder: str, form: str, path: str, model: str) -> str | None:
    """The way that spells the path as `model` is spelled, going by how that starts."""
    if model.startswith(("./", "../")):
        return "relative"
    if "/" not in model:
        return None if form == MARKDOWN else ways_of(topic, folder, form)[0]
    first = model.partition("/")[0].lower() + "/"
    ways = spellings(resolver, topic, folder, form, path)
    return next((way for way, spelled in ways if spelled.lower().startswith(first)), None)
