"""The question that a link asks, and its answer."""

from collections.abc import Callable
from typing import NamedTuple

from kbcheck.links.namesakes import Namesakes
from kbcheck.topics.catalog import Catalog
from kbcheck.topics.topic import Topic


class Resolution(NamedTuple):
    path: str | None = None
    rivals: tuple[str, ...] = ()
    """Other files with as good a claim."""
    is_opaque: bool = False
    """It reaches a folder, or a place that the tree cannot see, so it is not dead. `path` is then a guess."""
    missing_prefix: tuple[str, str] | None = None
    """The `link-prefixes` entry under which it would reach `path`. Until that is set, the link is dead."""
    only_in_obsidian: bool = False
    """A Markdown link that reaches `path` by its ending alone, which other readers do not try."""


DEAD = Resolution()
OPAQUE = Resolution(is_opaque=True)


class Lookup(NamedTuple):
    catalog: Catalog
    topic: Topic
    folder: str
    """That of the linking page."""
    form: str
    path: str
    """What the link spells."""
    cites_source: bool
    files: Namesakes
    """All that the link could reach by its name."""
    folded_folders: Callable[[], set[str]]


Step = Callable[[Lookup], Resolution | None]
"""One way to read a link. None leaves the link to the next step."""


def first_answer(steps: tuple[Step, ...], lookup: Lookup) -> Resolution | None:
    for step in steps:
        if (found := step(lookup)) is not None:
            return found
    return None
