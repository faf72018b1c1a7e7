"""A document as a pack gives it out: without comments, and without its links to withheld pages."""

from kbcheck.pages.visibility_flags import json_frontmatter
from kbcheck.search.packs.redaction import Redactor
from kbcheck.search.page_text import PageText
from kbcheck.text.markdown import Markdown
from kbcheck.text.patterns import pattern
from kbcheck.text.spans import covers
from kbcheck.topics.topic import Topic

_LINE_END = pattern(r"\r+\n")
_UNCLOSED_COMMENT = pattern(r"(?m)^[ \t>]{0,40}(?:<!--|%%)")
# Dendron's mark for a line that stays at home, and the definition that no link uses.
_COMMENT_LINE = pattern(
    r"(?m)^(?:[^\n]*<!-- ?LOCAL_ONLY_LINE ?-->|[ \t]{0,3}\[[^\]\n]*\]: ?(?:#|<>) )[^\n]*\n?"
)
_COMMENT_MARKS = ("<!--", "%%", "{/*", "{%", "{{", "#+", "]:")


class PublicDocument(PageText):
    def __init__(self, topic: Topic, path: str, data: bytes, redactor: Redactor) -> None:
        super().__init__(topic.relative(path), data, policy=topic.policy)
        self._path, self._redactor = path, redactor
        _, self.body_start = json_frontmatter(self.text, self.body_start)
        body = redactor.body(path, Markdown(self.text, self.body_start))
        self.text = self.text[: self.body_start] + _without_comments(_LINE_END.sub("\n", body))

    def written_title(self) -> str:
        return _on_one_line(self._redactor.line(self._path, super().written_title()))

    @property
    def summary(self) -> str:
        return _on_one_line(super().summary)

    def items(self, key: str) -> list[str]:
        labels = (_without_comments(item).strip() for item in super().items(key))
        return list(dict.fromkeys(label for label in labels if label and not holds_link(label)))


def holds_link(value: str) -> bool:
    """A link in the frontmatter names another page, which may not be visible."""
    return "[[" in value or "](" in value or "href=" in value


def _on_one_line(value: str) -> str:
    return " ".join(_without_comments(value).split())


def _without_comments(text: str) -> str:
    """A comment that opens a line and is never closed hides all the rest from readers."""
    if not any(map(text.__contains__, _COMMENT_MARKS)):
        return text
    page = Markdown(text)
    unclosed = _UNCLOSED_COMMENT.search(page.visible)
    lines = (line.span() for line in _COMMENT_LINE.finditer(text) if not covers(page.code, line.start()))
    rest = (unclosed.start() if unclosed else len(text), len(text))
    pieces, done = [], 0
    for start, end in sorted([*page.comments, *page.mdx_comments, *lines, rest]):
        pieces.append(text[done:start])
        done = max(done, end)
    return "".join(pieces)
