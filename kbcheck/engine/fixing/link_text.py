"""The text of a link that a fix writes."""

from urllib.parse import quote

from kbcheck.text.links import flatten
from kbcheck.text.patterns import pattern
from kbcheck.vault.link_style import Style, shortest_target, usual_style
from kbcheck.vault.paths import folder_of, is_markdown
from kbcheck.vault.record import MARKDOWN, WIKILINK
from kbcheck.vault.topic import Topic
from kbcheck.vault.vault import Vault

_WIKILINK = pattern(r"(!?)\[\[([^#|]*?)(\s*#[^|]*?)?(\\?\|.*)?\]\]")
_DESTINATION = pattern(
    r"(?:\]\(|\]:)\s*(?:<([^<>#]*)|([^#\s]+(?: (?![\"'])[^#\s]+)*?))(?=#|>|\s+[\"']|\s*\)\Z|\Z)"
)
_UNSAFE_IN_DESTINATION = pattern(r"""[\s%()<>"'?#|]""")


class LinkWriter:
    def __init__(self, vault: Vault, topic: Topic) -> None:
        self._vault = vault
        self._topic = topic
        self._style: Style | None = None

    def mention(self, page: str, article: str, text: str, *, in_table: bool) -> str | None:
        target = self._target(page, article, self._usual_style()[0])
        if target is None:
            return None
        if self._usual_style()[0] == MARKDOWN:
            return f"[{text}]({_destination(target)})"
        return f"[[{text}]]" if target == text else f"[[{target}{_pipe(in_table)}{text}]]"

    def item(self, page: str, article: str, neighbours: list[str]) -> str | None:
        """An item for a list; a bare name where all its neighbours are, except in a kb topic."""
        target = self._target(page, article, WIKILINK)
        if target is None or self._topic.is_kb or not neighbours or any("[[" in item for item in neighbours):
            return target and f"[[{target}]]"
        return self._like(page, article, neighbours[-1])

    def retargeted(
        self, page: str, path: str, written: str, *, in_table: bool, keeps_text: bool
    ) -> str | None:
        """`written` is a wikilink, a Markdown link or a bare path."""
        if wikilink := _WIKILINK.fullmatch(written):
            embed, _, fragment, label = wikilink.groups("")
            target = self._target(page, path, WIKILINK)
            if keeps_text and not label.lstrip("\\|").strip() and (self._topic.is_kb or not embed):
                label = _pipe(in_table) + flatten(written)
            return target and f"{embed}[[{target}{fragment.lstrip()}{label}]]"
        if destinations := list(_DESTINATION.finditer(written)):
            start, end = destinations[-1].span(destinations[-1].lastindex or 0)
            target = self._target(page, path, MARKDOWN)
            return (
                target
                and written[:start]
                + (target if destinations[-1][1] else _destination(target))
                + written[end:]
            )
        return self._like(page, path, written)

    def _like(self, page: str, path: str, model: str) -> str | None:
        way = "topic" if "/" in model else "name"
        target = shortest_target(self._vault, self._topic, folder_of(page), path, (WIKILINK, way))
        return target and (target + path[-3:] if is_markdown(model) and is_markdown(path) else target)

    def _target(self, page: str, path: str, form: str) -> str | None:
        usual_form, way = self._usual_style()
        style = form, way if form == usual_form else "relative" if form == MARKDOWN else ""
        return shortest_target(self._vault, self._topic, folder_of(page), path, style)

    def _usual_style(self) -> Style:
        if self._style is None:
            self._style = usual_style(self._vault, self._topic)
        return self._style


def _pipe(in_table: bool) -> str:
    return "\\|" if in_table else "|"


def _destination(target: str) -> str:
    return _UNSAFE_IN_DESTINATION.sub(lambda char: quote(char[0], safe=""), target)
