"""Writing a link the way that the vault already writes them."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from kbcheck.kb.targets import without_md
from kbcheck.vault.names import link_path
from kbcheck.vault.paths import folder_of, relative_to
from kbcheck.vault.record import MARKDOWN, WIKILINK
from kbcheck.vault.topic import SOURCE, Topic
from kbcheck.vault.vault import Vault

_SAMPLED_PAGES = 60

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
        if topic.is_kb:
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
    vault: Vault, topic: Topic, folder: str, path: str, style: Style = (WIKILINK, "")
) -> str | None:
    """A target that reaches the path and no rival, in the given style if that can."""
    form, preferred = style
    ways = sorted(spellings(topic, folder, path), key=lambda way: way[0] != preferred)
    for way, spelled in ways:
        target = spelled if form == MARKDOWN else without_md(spelled)
        if way == "name" and topic.is_kb and vault.resolver.shares_stem_in_kb(path):
            continue
        found = vault.resolver.resolve(
            topic, folder, form, target.replace("%", "%25") if form == MARKDOWN else target
        )
        if found.path == path and not found.rivals and not found.missing_prefix:
            return target
    return None


def usual_style(vault: Vault, topic: Topic) -> Style:
    """The commonest style in a sample of the topic's pages. kb only ever writes wikilinks."""
    index = vault.index(topic)
    pages = index.documents()
    written = (
        page for page in pages if (record := index.record(page)) and record.role != SOURCE and record.links
    )
    styles: Counter[Style] = Counter()
    for page in () if topic.is_kb else islice(written, _SAMPLED_PAGES):
        record = index.record(page)
        assert record
        for link in [link for link in record.links if link.target and not link.key][:_SAMPLED_PAGES]:
            found = vault.resolver.resolve(topic, folder_of(page), link.form, link.target)
            if found.path and not found.missing_prefix:
                styles.update(styles_of(topic, folder_of(page), link.form, link.target, found.path))
    # Where two styles explain the links equally well, the one that GitHub can follow wins.
    return max(
        styles, key=lambda style: (styles[style], style == (MARKDOWN, "relative")), default=(WIKILINK, "")
    )


def styles_of(topic: Topic, folder: str, form: str, target: str, path: str) -> list[Style]:
    """The styles in which this target is how one spells the path."""
    written = without_md(link_path(form, target)).removeprefix("./").lower()
    return [
        (form, way)
        for way, spelled in spellings(topic, folder, path)
        if without_md(spelled).lower() == written
    ]
