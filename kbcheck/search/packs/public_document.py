"""A document as a pack gives it out: without comments, which their author may not think of as published."""

from kbcheck.pages.policy import Policy
from kbcheck.search.page_text import PageText
from kbcheck.text.markdown import Markdown
from kbcheck.text.patterns import pattern

_LINE_END = pattern(r"\r+\n")
_UNCLOSED_COMMENT = pattern(r"(?m)^[ \t>]{0,40}(?:<!--|%%)")


class PublicDocument(PageText):
    def __init__(self, name: str, data: bytes, *, policy: Policy) -> None:
        super().__init__(name, data, policy=policy)
        self.text = self.text[: self.body_start] + _without_comments(_LINE_END.sub("\n", self.body))

    def written_title(self) -> str:
        return _on_one_line(super().written_title())

    @property
    def summary(self) -> str:
        return _on_one_line(super().summary)

    def items(self, key: str) -> list[str]:
        labels = (_without_comments(item).strip() for item in super().items(key))
        return list(dict.fromkeys(label for label in labels if label and not holds_link(label)))


def holds_link(value: str) -> bool:
    """A link in the frontmatter names another page, which may not be visible."""
    return "[[" in value or "](" in value


def _on_one_line(value: str) -> str:
    return " ".join(_without_comments(value).split())


def _without_comments(text: str) -> str:
    """A comment that opens a line and is never closed hides all the rest from readers."""
    if "<!--" not in text and "%%" not in text:
        return text
    page = Markdown(text)
    unclosed = _UNCLOSED_COMMENT.search(page.visible)
    end = unclosed.start() if unclosed else len(text)
    edges = [0, *(edge for comment in page.comments if comment[0] < end for edge in comment), end]
    return "".join(text[start:stop] for start, stop in zip(edges[::2], edges[1::2], strict=True))
