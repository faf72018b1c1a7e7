"""Finding the file that a name means, and the links to and from it. A withheld page is as if it were not there."""

from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache, partial
from typing import NamedTuple

from kbcheck.errors import KbcheckError
from kbcheck.kb.documents import stem_of
from kbcheck.links.dialects import dialect_of
from kbcheck.pages.link_reader import LABEL_FIRST
from kbcheck.pages.policy import Policy
from kbcheck.pages.record import WIKILINK, Link
from kbcheck.search.index import Analysis
from kbcheck.search.page_text import PageText
from kbcheck.search.reading import is_withheld
from kbcheck.search.topic_library import TopicLibrary, is_page
from kbcheck.search.updating import Kind
from kbcheck.system.paths import is_within, tree_path
from kbcheck.text.chars import fold
from kbcheck.vault.vault import Vault

_TITLE, _FILE_NAME = "title or alias", "file name"


class SeveralPagesError(KbcheckError):
    def __init__(self, name: str, paths: list[str]) -> None:
        super().__init__(f"`{name}` fits {len(paths):,} files; give the path of one:")
        self.paths = paths


class PageLink(NamedTuple):
    path: str | None
    """The file at its other end; None if it reaches none."""
    line: int
    """In the page that holds the link."""
    target: str
    fragment: str
    key: str
    """The frontmatter key that holds it; empty in the body."""
    is_dead: bool = False


def _analyse_names(name: str, data: bytes, policy: Policy) -> Analysis:
    document = PageText(name, data, policy=policy)
    if document.is_quarantined:
        return Analysis()
    titles = [(_TITLE, title) for title in (document.title, *document.aliases)]
    return Analysis(fields=[*titles, (_FILE_NAME, stem_of(name))])


_NAMES = Kind("names", _analyse_names, is_page)


def find_file(library: TopicLibrary, typed: str) -> tuple[str, str]:
    """The path and the heading: of what a wikilink would reach, or else of the page with that title or alias."""
    text = typed.strip()
    if text.startswith(("[[", "![[")) and text.endswith("]]"):
        sides = text.removeprefix("!")[2:-2].replace("\\|", "|").split("|", 1)
        is_label_first = all(dialect_of(topic).syntax.wikilinks == LABEL_FIRST for topic in library.topics)
        text = sides[-1] if is_label_first else sides[0]
    # A title may hold `#`, so the longest name is tried first.
    cuts = [len(text), *(at for at in range(len(text) - 1, 0, -1) if text[at] == "#")]
    for cut in cuts:
        name = text[:cut].strip()
        paths = (_linked(library, name) if name and "#" not in name else []) or _titled(library, name)
        if len(paths) > 1:
            raise SeveralPagesError(name, sorted(map(library.session.workspace.shown, paths)))
        if paths:
            return paths[0], text[cut + 1 :].strip()
    with library.index(_NAMES) as index:
        known = {_loose(value): value for key in (_FILE_NAME, _TITLE) for _, value in index.values(key)}
    close = get_close_matches(_loose(name), known, n=1, cutoff=0.7)
    hint = f"did you mean `{known[close[0]]}`?" if close else "`kbcheck search` finds pages by their words"
    raise KbcheckError(f"{name or typed}: no such file, and no page has that name, title or alias; {hint}")


def _linked(library: TopicLibrary, name: str) -> list[str]:
    """From the working directory in the topic that holds it, and from the root of any other.

    From outside the folders that a tool reads, its own rules are tried first, from each of those.
    """
    vault, workspace = library.vault, library.session.workspace
    here = ""
    if is_within(workspace.root, workspace.cwd):
        here = f"{tree_path(workspace.root, workspace.cwd)}/".lstrip("/")
    paths: set[str] = set()
    for topic in library.topics:
        folder = here if vault.catalog.topic_of(here) is topic else topic.root
        roots = [] if folder.startswith(topic.content_roots) else topic.content_roots
        for starts in (roots, [folder]):
            tried = (vault.resolver.resolve(topic, start, WIKILINK, name) for start in starts)
            if reached := {path for found in tried if found.path for path in (found.path, *found.rivals)}:
                paths |= reached
                break
    return [path for path in paths if not is_withheld(vault, path)]


def _titled(library: TopicLibrary, name: str) -> list[str]:
    with library.index(_NAMES) as index:
        titles = index.values(_TITLE)
        exact, loose = " ".join(fold(name).split()), _loose(name)
        pages = {page for page, title in titles if fold(title) == exact} or {
            page for page, value in (*titles, *index.values(_FILE_NAME)) if _loose(value) == loose
        }
        return [index.page(page)[0] for page in pages]


def _loose(name: str) -> str:
    return " ".join(fold(name).replace("-", " ").replace("_", " ").split())


def links_out(vault: Vault, path: str) -> Iterator[PageLink]:
    """To other files, in the order in which they stand."""
    is_hidden = cache(partial(is_withheld, vault))
    for link, reached, is_dead in _resolved(vault, path):
        if reached != path and not (reached and is_hidden(reached)):
            yield PageLink(reached, link.line, link.target, link.fragment, link.key, is_dead)


def links_in(vault: Vault, path: str) -> Iterator[PageLink]:
    """From other pages, in any topic."""
    for origin in sorted(set(vault.pages_linking_to(path))):
        if not is_withheld(vault, origin):
            for link, reached, _ in _resolved(vault, origin):
                if reached == path:
                    yield PageLink(origin, link.line, link.target, link.fragment, link.key)


def _resolved(vault: Vault, origin: str) -> Iterator[tuple[Link, str | None, bool]]:
    topic, record = vault.catalog.topic_of(origin), vault.record(origin)
    if topic and record:
        links = sorted(record.links)
        for link, found in zip(links, vault.resolver.resolve_all(topic, origin, links), strict=True):
            yield link, found.path, not (found.path or found.is_opaque)
