"""The targets and the new links that fixes write, in each page's dialect and like the links around them."""

from collections import Counter
from collections.abc import Callable, Sequence
from urllib.parse import quote

from kbcheck.kb.writer import WriteError
from kbcheck.links.dialects import dialect_of
from kbcheck.links.link_style import (
    Style,
    commonest_way,
    count_styles,
    reaches_alone,
    shortest_target,
    way_like,
)
from kbcheck.links.path_steps import is_book_summary
from kbcheck.links.resolver import Resolver
from kbcheck.links.url_steps import is_deep_in_docsify
from kbcheck.pages.link_reader import LABEL_FIRST, NO_WIKILINKS, WHOLE_NAME
from kbcheck.pages.record import MARKDOWN, PATH, PLAIN, WIKILINK, Link, Record
from kbcheck.pages.roles import SOURCE
from kbcheck.system.paths import folder_of, is_markdown, relative_to, without_page_ending
from kbcheck.text.patterns import pattern
from kbcheck.topics.topic import Topic

_LISTED_LINK = pattern(r"\[\[([^#|]*?)((?:\s*#|\\?\|).*|)\]\]")
_UNESCAPED_PIPE = pattern(r"(?<!\\)\|")
_UNSAFE_IN_DESTINATION = pattern(r"""[\s%()<>"'?#|\\]|&(?=#?\w+;)""")
_LINKS_THAT_SET_A_STYLE = 3
_SAMPLED_PAGES = 60
_OBSIDIAN_WAYS = {"shortest": "name", "relative": "relative", "absolute": "root"}


class LinkWriter:
    """Follows the page's own links, or else its neighbours'. Raises `WriteError` if no link would do."""

    def __init__(
        self,
        resolver: Resolver,
        record_of: Callable[[str], Record | None],
        documents_of: Callable[[Topic], Sequence[str]],
        outside: Topic | None = None,
    ) -> None:
        """`outside` stands for the topic of a page that lies in none."""
        self.resolver, self._outside = resolver, outside
        self._record_of, self._documents_of = record_of, documents_of
        self._sampled: dict[tuple[str, str], Counter[Style]] = {}
        self._folders_related: dict[str, list[Link]] = {}
        self._own: dict[str, Counter[Style]] = {}

    def topic_of(self, page: str) -> Topic:
        topic = self.resolver.catalog.topic_of(page) or self._outside
        if topic is None:
            raise WriteError("the page lies in no topic")
        return topic

    def new_link(self, page: str, path: str, text: str, *, in_table: bool) -> str:
        """A link that shows the text."""
        topic = self.topic_of(page)
        dialect, styles = dialect_of(topic, page), self._styles(page)
        if dialect.needs_precedent and not any(styles[MARKDOWN, way] for way in dialect.markdown_ways):
            raise WriteError("the site may not follow a link to a file")
        if self._prefers_markdown(page):
            is_relative_here = self._own_styles(topic, page)[MARKDOWN, "relative"]
            if not is_relative_here and is_deep_in_docsify(self.resolver.catalog, folder_of(page)):
                raise WriteError("Docsify may start the path at the site's folder")
            return f"[{text}]({self.destination(page, self.target(page, path, MARKDOWN))})"
        target, order = self.target(page, path, WIKILINK), dialect.syntax.wikilinks
        is_own_spelling = bool(topic.link_spelling) or order == WHOLE_NAME
        if target == text or (
            is_own_spelling and reaches_alone(self.resolver, topic, folder_of(page), WIKILINK, text, path)
        ):
            return f"[[{text}]]"
        if order == WHOLE_NAME:
            return f"[{text}]([[{target}]])"
        link = f"[[{text}|{target}]]" if order == LABEL_FIRST else f"[[{target}|{text}]]"
        return escape_pipes(link) if in_table else link

    def related_item(self, page: str, path: str) -> str:
        """Spelled like the last item that reaches a page, here or on a neighbour; in a kb topic, as kb does."""
        topic = self.topic_of(page)
        models = (
            []
            if topic.policy.has_fixed_keys
            else self._related(page) or self._related_in(topic, folder_of(page))
        )
        if not models:
            return f"[[{self.target(page, path, WIKILINK)}]]"
        model = models[-1]
        form = PLAIN if model.form == PLAIN else WIKILINK
        way = commonest_way(count_styles(self.resolver, topic, page, models), topic, folder_of(page), form)
        target = self.target(page, path, form, way)
        return with_ending_like(model.target, target, path) if form == PLAIN else f"[[{target}]]"

    def _related(self, page: str) -> list[Link]:
        items = [link for link in self._links(page) if link.key == "related" and link.form != PATH]
        found = self.resolver.resolve_all(self.topic_of(page), page, items)
        return [link for link, one in zip(items, found, strict=True) if one.path]

    def _related_in(self, topic: Topic, folder: str) -> list[Link]:
        if folder not in self._folders_related:
            pages = [page for page in self._documents_of(topic) if folder_of(page) == folder]
            self._folders_related[folder] = next(filter(None, map(self._related, pages[:_SAMPLED_PAGES])), [])
        return self._folders_related[folder]

    def target(self, page: str, path: str, form: str, way: str | None = None) -> str:
        """With no escapes yet."""
        topic = self.topic_of(page)
        if form == MARKDOWN and is_book_summary(topic, page):
            return relative_to(folder_of(page), path)
        style = form, way or self._usual_way(page, form)
        target = shortest_target(self.resolver, topic, folder_of(page), path, style)
        if target is None:
            raise WriteError("no link can reach that file alone")
        return target

    def destination(self, page: str, target: str) -> str:
        """The target with the escapes that the page's reader undoes."""
        return (
            target.replace(" ", "%20") if is_book_summary(self.topic_of(page), page) else destination(target)
        )

    def list_item(self, page: str, path: str, item: str) -> str:
        """A `[[link]]` of a list that kb wrote, pointed at another file."""
        parts = _LISTED_LINK.fullmatch(item)
        if parts is None:
            raise WriteError("the link is not written out in one piece")
        target = self.target(page, path, WIKILINK, self.way_like(page, path, WIKILINK, parts[1].strip()))
        return f"[[{target}{parts[2].lstrip()}]]"

    def way_like(self, page: str, path: str, form: str, model: str) -> str | None:
        return way_like(self.resolver, self.topic_of(page), folder_of(page), form, path, model)

    def _prefers_markdown(self, page: str) -> bool:
        topic, styles = self.topic_of(page), self._styles(page)
        if dialect_of(topic, page).syntax.wikilinks == NO_WIKILINKS:
            return True
        if styles[MARKDOWN, ""] != styles[WIKILINK, ""]:
            return styles[MARKDOWN, ""] > styles[WIKILINK, ""]
        # A page beside a tool's content, such as the README, is read on GitHub.
        return topic.options.get("useMarkdownLinks") == "true" or topic.content_root_of(page) is None

    def _usual_way(self, page: str, form: str) -> str:
        topic, styles = self.topic_of(page), self._styles(page)
        if not styles[form, ""] and (way := _OBSIDIAN_WAYS.get(topic.options.get("newLinkFormat", ""))):
            return way
        way = commonest_way(styles, topic, folder_of(page), form)
        # Of the hosts that a plain repository may have, only GitHub starts a root path where kbcheck does.
        return "relative" if way == "absolute" and topic.dialect_at(page) == "plain" else way

    def _links(self, page: str) -> list[Link]:
        record = self._record_of(page)
        return record.links if record else []

    def _styles(self, page: str) -> Counter[Style]:
        topic = self.topic_of(page)
        if not dialect_of(topic, page).follows_habits:
            return Counter()
        own = self._own_styles(topic, page)
        if own[MARKDOWN, ""] + own[WIKILINK, ""] >= _LINKS_THAT_SET_A_STYLE:
            return own
        place = topic.root + topic.space_of(page), topic.dialect_at(page)
        if place not in self._sampled:
            self._sampled[place] = self._sampled_styles(topic, page)
        return self._sampled[place] or own

    def _own_styles(self, topic: Topic, page: str) -> Counter[Style]:
        if page not in self._own:
            in_body = [link for link in self._links(page) if not link.key]
            self._own[page] = count_styles(self.resolver, topic, page, in_body)
        return self._own[page]

    def _sampled_styles(self, topic: Topic, like: str) -> Counter[Style]:
        """The styles of the body links in an even sample of the pages of one language tree and dialect."""
        place = topic.space_of(like), topic.dialect_at(like)
        pages = [
            page
            for page in self._documents_of(topic)
            if (topic.space_of(page), topic.dialect_at(page)) == place
        ]
        pages = [page for page in pages if topic.role_of(page) != SOURCE]
        styles: Counter[Style] = Counter()
        for page in pages[:: len(pages) // _SAMPLED_PAGES + 1]:
            styles += self._own_styles(topic, page)
        return styles


def escape_pipes(link: str) -> str:
    return _UNESCAPED_PIPE.sub(r"\\|", link)


def destination(target: str) -> str:
    """A path as a Markdown link or an HTML attribute can hold it."""
    return _UNSAFE_IN_DESTINATION.sub(lambda char: quote(char[0], safe=""), target)


def with_ending_like(model: str, target: str, path: str) -> str:
    """A page's ending is optional outside Markdown links, and stays if the model has it."""
    return target + path[len(without_page_ending(path)) :] if is_markdown(model) else target
