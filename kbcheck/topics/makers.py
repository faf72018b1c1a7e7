"""The programs and templates that wikis are made with: how each is known, and what is particular to it."""

from collections.abc import Collection
from typing import NamedTuple

from kbcheck.topics.folders import Folders


class Maker(NamedTuple):
    """Paths start at the topic. One that ends in `/` is a folder."""

    name: str = ""
    markers: tuple[str, ...] = ()
    """Any one of these marks the topic."""
    needs: tuple[str, ...] = ()
    """All of these must be there too, since other programs use the marker's name."""
    sources: tuple[str, ...] = ()
    instructions: tuple[str, ...] = ()
    scratch_pages: tuple[str, ...] = ()
    """Written anew after each session, so a link there keeps no page in use."""
    link_spelling: tuple[str, ...] = ()
    """The values of that setting which the program's own viewer or lint takes."""


MAKERS = (
    Maker(
        "claude-obsidian",
        (".claude-obsidian.json", ".raw/"),
        sources=(".raw/",),
        scratch_pages=("wiki/hot.md",),
    ),
    # It names a page by its title, less the punctuation, and links to it by the title.
    Maker(
        "llm-wiki-compiler",
        (".llmwiki/",),
        needs=("wiki/concepts/", "wiki/index.md"),
        sources=("sources/",),
        link_spelling=("hyphens", "titles"),
    ),
    Maker("llm_wiki", (".llm-wiki/",), instructions=("purpose.md",), link_spelling=("hyphens",)),
    Maker("llm-wiki", ("config.md",), needs=("_index.md",), instructions=("config.md",)),
)


def maker_of(root: str, folders: Folders, ignored: Collection[str]) -> Maker:
    """Finds what made the wiki at `root`. A marker also counts if it is among the names that git ignores there."""
    for maker in MAKERS:
        is_marked = any(folders.has(root + one) or one.rstrip("/") in ignored for one in maker.markers)
        if is_marked and all(folders.has(root + one) for one in maker.needs):
            return maker
    return Maker()
