"""Writing a link the way that the vault already writes them."""

from collections import Counter
from collections.abc import Iterator

from kbcheck.kb.targets import without_md
from kbcheck.links.resolver import Resolution, Resolver
from kbcheck.pages.names import link_path
from kbcheck.pages.record import MARKDOWN, WIKILINK, Link
from kbcheck.system.paths import folder_of, is_markdown, relative_to
from kbcheck.topics.topic import Topic

_SAMPLED_LINKS = 60

Style = tuple[str, str]
"""A link's form, and the name of the way in which its target is spelled."""


def can_be_linked(path: str) -> bool:
    """No wikilink can spell a name with these characters."""
    return not any(char in path for char in "#|[]^\\\n\r")


def spellings(topic: Topic, folder: str, path: str) -> Iterator[tuple[str, str]]:
    """Each way to spell a path from a folder, by name, shortest first. They keep the extension."""
    yield "name", path.rpartition("/")[2]
    if path.startswith(topic.root):
        relative = topic.relative(path)
        # A topic at the root is named after the clone's folder, which other clones do not share.
        if topic.is_kb and topic.root:
            yield "vault", f"{topic.name}/{relative}"
        for prefix, replacement in topic.config.link_prefixes.items():
            if relative.startswith(replacement):
                yield "prefix", prefix + relative[len(replacement) :]
        for wiki in filter(None, topic.wikis):
            if relative.startswith(wiki) and (len(topic.wikis) == 1 or folder.startswith(topic.root + wiki)):
                yield "wiki", relative[len(wiki) :]
        yield "topic", relative
    yield "repository", path
    yield "relative", relative_to(folder, path)


def shortest_target(
    resolver: Resolver, topic: Topic, folder: str, path: str, style: Style = (WIKILINK, "")
) -> str | None:
    """A target that reaches the path and no rival, in the given style if that can."""
    form, preferred = style
    usual = "relative" if form == MARKDOWN else ""
    ways = sorted(spellings(topic, folder, path), key=lambda way: (way[0] != preferred, way[0] != usual))
    for way, spelled in ways:
        target = spelled if form == MARKDOWN else without_md(spelled)
        if way == "name" and topic.is_kb and resolver.shares_stem_in_kb(path):
            continue
        found = resolver.resolve(
            topic, folder, form, target.replace("%", "%25") if form == MARKDOWN else target
        )
        if found.path == path and not found.rivals and _is_sound(resolver, topic, found):
            return target
    return None


def _is_sound(resolver: Resolver, topic: Topic, found: Resolution) -> bool:
    if found.only_in_obsidian:
        return not resolver.catalog.folders.isdisjoint(topic.obsidian_folders)
    return not found.missing_prefix


def count_styles(resolver: Resolver, topic: Topic, page: str, links: list[Link]) -> Counter[Style]:
    """Each link to a page counts for its form, under no way's name, and for each way that spells it so."""
    folder = folder_of(page)
    styles: Counter[Style] = Counter()
    for link in [link for link in links if link.target][:_SAMPLED_LINKS]:
        found = resolver.resolve(topic, folder, link.form, link.target)
        if found.path and is_markdown(found.path) and _is_sound(resolver, topic, found):
            styles[link.form, ""] += 1
            styles.update(styles_of(topic, folder, link.form, link.target, found.path))
    return styles


def commonest_way(styles: Counter[Style], form: str) -> str:
    """Where two ways explain Markdown links equally well, the one that GitHub can follow wins."""
    ways = [way for one_form, way in styles if one_form == form and way]
    fallback = "relative" if form == MARKDOWN else ""
    return max(ways, key=lambda way: (styles[form, way], way == fallback), default=fallback)


def way_like(topic: Topic, folder: str, path: str, model: str) -> str | None:
    """The way that spells the path with the same first folder as `model`, a target that has one."""
    if model.startswith(("./", "../")):
        return "relative"
    first = model.partition("/")[0].lower() + "/"
    fitting = (way for way, spelled in spellings(topic, folder, path) if spelled.lower().startswith(first))
    return next(fitting, None)


def styles_of(topic: Topic, folder: str, form: str, target: str, path: str) -> list[Style]:
    """The styles in which this target is how one spells the path."""
    written = without_md(link_path(form, target)).removeprefix("./").lower()
    return [
        (form, way)
        for way, spelled in spellings(topic, folder, path)
        if without_md(spelled).lower() == written
    ]
