"""The text of a link that a fix writes."""

import re
from collections import Counter
from urllib.parse import quote

from kbcheck.kb.writer import WriteError
from kbcheck.links.link_style import (
    Style,
    commonest_way,
    count_styles,
    shortest_target,
    way_like,
)
from kbcheck.pages.record import MARKDOWN, PLAIN, WIKILINK
from kbcheck.pages.roles import SOURCE
from kbcheck.system.paths import folder_of, is_markdown
from kbcheck.text.links import flatten
from kbcheck.text.patterns import pattern
from kbcheck.topics.topic import Topic
from kbcheck.vault.indexed_page import IndexedPage
from kbcheck.vault.vault import Vault

_WIKILINK = pattern(r"(!?)\[\[([^#|]*?)(\s*#[^|]*?)?(\\?\|.*)?\]\]")
_UNESCAPED_PIPE = pattern(r"(?<!\\)\|")
_UNSAFE_IN_DESTINATION = pattern(r"""[\s%()<>"'?#|]""")
_LINKS_THAT_SET_A_STYLE = 3
_SAMPLED_PAGES = 60


class LinkWriter:
    """Follows the page's own links, or else its neighbours'. Raises `WriteError` if no link would do."""

    def __init__(self, vault: Vault) -> None:
        self._vault = vault
        self._sampled: dict[tuple[str, str], Counter[Style]] = {}
        self._own: dict[str, Counter[Style]] = {}

    def mention(self, page: IndexedPage, article: str, text: str, *, in_table: bool) -> str:
        styles = self._styles(page)
        if styles[MARKDOWN, ""] > styles[WIKILINK, ""]:
            return f"[{text}]({_destination(self._target(page, article, MARKDOWN))})"
        target = self._target(page, article, WIKILINK)
        link = f"[[{text}]]" if target == text else f"[[{target}|{text}]]"
        return escape_pipes(link) if in_table else link

    def related_item(self, page: IndexedPage, article: str) -> str:
        """Spelled like the last item that reaches a page; in a kb topic, as kb spells it."""
        models = [(link, found) for link, found in page.links if link.key == "related" and found.path]
        if page.topic.is_kb or not models:
            return f"[[{self._target(page, article, WIKILINK)}]]"
        model = models[-1][0]
        styles = count_styles(self._vault.resolver, page.topic, page.path, [link for link, _ in models])
        target = self._target(page, article, WIKILINK, commonest_way(styles, model.form))
        return _with_ending_like(model.target, target, article) if model.form == PLAIN else f"[[{target}]]"

    def wikilink(self, page: IndexedPage, path: str, written: str, *, keeps_text: bool) -> str:
        parts = _WIKILINK.fullmatch(written)
        if parts is None:
            raise WriteError("the link is not written out in one piece")
        embed, old, fragment, label = parts.groups("")
        target = self._target(page, path, WIKILINK, self._way_like(page, path, old.strip()))
        if keeps_text and not label.lstrip("\\|").strip() and (page.topic.is_kb or not embed):
            label = f"|{flatten(written)}"
        return f"{embed}[[{target}{fragment.lstrip()}{label}]]"

    def markdown(self, page: IndexedPage, path: str, written: str, old: str) -> str:
        """Only the destination changes, and `old` is how it is written."""
        places = list(re.finditer(rf"\][(:]\s*(<?)({re.escape(old)})", written))
        if not places:
            raise WriteError("the link is not written out in one piece")
        address, mark, query = (old, "", "") if is_markdown(old) else old.partition("?")
        new = _destination(_as_published_like(address, self._target(page, path, MARKDOWN)))
        new = (new.replace("%20", " ") if places[-1][1] else new) + mark + query
        return written[: places[-1].start(2)] + new + written[places[-1].end(2) :]

    def bare(self, page: IndexedPage, path: str, old: str) -> str:
        """A name or path with no markup, as `sources` often has."""
        address, mark, fragment = old.partition("#")
        way = self._way_like(page, path, address) or "topic"
        return _with_ending_like(address, self._target(page, path, WIKILINK, way), path) + mark + fragment

    def _way_like(self, page: IndexedPage, path: str, old: str) -> str | None:
        return way_like(page.topic, folder_of(page.path), path, old) if "/" in old else "name"

    def _target(self, page: IndexedPage, path: str, form: str, way: str | None = None) -> str:
        style = form, way or commonest_way(self._styles(page), form)
        target = shortest_target(self._vault.resolver, page.topic, folder_of(page.path), path, style)
        if target is None:
            raise WriteError("no link can reach that file alone")
        return target

    def _styles(self, page: IndexedPage) -> Counter[Style]:
        """None in a kb topic: kb only ever writes the shortest wikilink."""
        topic = page.topic
        if topic.is_kb:
            return Counter()
        if page.path not in self._own:
            links = [link for link in page.record.links if not link.key]
            self._own[page.path] = count_styles(self._vault.resolver, topic, page.path, links)
        own = self._own[page.path]
        if own[MARKDOWN, ""] + own[WIKILINK, ""] >= _LINKS_THAT_SET_A_STYLE:
            return own
        place = topic.root, topic.space_of(page.path)
        if place not in self._sampled:
            self._sampled[place] = self._sampled_styles(topic, place[1])
        return self._sampled[place] or own

    def _sampled_styles(self, topic: Topic, space: str) -> Counter[Style]:
        """The styles of the body links in an even sample of one language tree's pages."""
        index = self._vault.index(topic)
        pages = [page for page in index.documents() if topic.space_of(page) == space]
        pages = [page for page in pages if topic.role_of(page) != SOURCE]
        styles: Counter[Style] = Counter()
        for page in pages[:: len(pages) // _SAMPLED_PAGES + 1]:
            record = index.record(page)
            assert record
            links = [link for link in record.links if not link.key]
            styles += count_styles(self._vault.resolver, topic, page, links)
        return styles


def escape_pipes(link: str) -> str:
    return _UNESCAPED_PIPE.sub(r"\\|", link)


def _with_ending_like(model: str, target: str, path: str) -> str:
    return target + path[-3:] if is_markdown(model) and is_markdown(path) else target


def _as_published_like(model: str, target: str) -> str:
    """A site, or a GitHub wiki, serves a page under another ending than its file's."""
    if is_markdown(model) or not is_markdown(target):
        return target
    return target[:-3] + next((ending for ending in (".html", "/") if model.endswith(ending)), "")


def _destination(target: str) -> str:
    return _UNSAFE_IN_DESTINATION.sub(lambda char: quote(char[0], safe=""), target)
