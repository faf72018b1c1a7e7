"""A document as one string, and what its frontmatter says of it."""

from functools import cached_property

from kbcheck.kb.documents import stem_of
from kbcheck.pages.policy import WIKI, Policy
from kbcheck.text.decoding import read_text
from kbcheck.text.frontmatter import read_frontmatter
from kbcheck.text.links import flatten
from kbcheck.text.markdown import Markdown
from kbcheck.text.patterns import pattern
from kbcheck.text.scalars import text_of

_LONGEST_TITLE = 300
_QUARANTINING_LINE = pattern(r"""(?m)^["']?triage["']?[ \t]*:[ \t]*["']?quarantined\b""")
_PROPERTY = pattern(r"(?:- |  )?([\w.-]{1,100}):: ?([^\r\n]*)(?:\r?\n|\Z)")
_MARKUP = pattern(r"\]\([^()]{0,2000}\)|<[^<>]{1,300}>|\{:? ?#[^{}]{1,300}\}|[*`\[\]]")


def plain_line(written: str) -> str:
    """A heading or a value on one line, as a reader sees it."""
    return " ".join(_MARKUP.sub("", flatten(written)).split())


class PageText:
    def __init__(self, name: str, data: bytes, *, policy: Policy = WIKI) -> None:
        """Raises `UnreadableError` for bytes that are not text."""
        self.name = name
        self.text = read_text(data)
        self._like_kb = policy.reads_like_kb
        self._frontmatter = read_frontmatter(self.text, like_kb=self._like_kb)
        self.body_start = self._frontmatter.body_start
        self.pairs = self._frontmatter.pairs
        self.values = {key: node.value for key, (_, node) in self._frontmatter.pairs.items()}

    @cached_property
    def page(self) -> Markdown:
        return Markdown(self.text, self.body_start)

    @property
    def body(self) -> str:
        return self.text[self.body_start :]

    @cached_property
    def title(self) -> str:
        """Bounded, since every passage and chunk of the page repeats it."""
        return self.written_title()[:_LONGEST_TITLE]

    def written_title(self) -> str:
        for key in ("title",) if self._like_kb else ("title", "name"):
            if text_of(self.values.get(key)):
                node = self._frontmatter.pairs[key][1]
                return " ".join(text_of(node.value if self._like_kb else node.written or node.value).split())
        headings = (plain_line(heading.text) for heading in self.page.headings if heading.level == 1)
        return next(filter(None, headings), stem_of(self.name))

    @property
    def summary(self) -> str:
        return " ".join(text_of(self.values.get("summary") or self.values.get("description")).split())

    @cached_property
    def properties(self) -> dict[str, str]:
        """The `key:: value` lines that open the body, which Logseq has in place of frontmatter."""
        found, at = {}, self.body_start
        while line := _PROPERTY.match(self.text, at):
            found[line[1].lower()], at = line[2].strip(), line.end()
        return found

    @property
    def aliases(self) -> list[str]:
        written = [self.properties.get("title", ""), *self.properties.get("alias", "").split(",")]
        return [*self.items("aliases"), *self.items("alias"), *filter(None, map(plain_line, written))]

    @property
    def is_quarantined(self) -> bool:
        """Also where the frontmatter does not parse, going by the line that says so."""
        if self._frontmatter.error:
            return bool(_QUARANTINING_LINE.search(self.text, 0, self.body_start or len(self.text)))
        return text_of(self.values.get("triage")) == "quarantined"

    @property
    def has_broken_frontmatter(self) -> bool:
        return bool(self._frontmatter.error)

    @property
    def line_count(self) -> int:
        return self.text.count("\n") + (self.text[-1:] not in ("", "\n"))

    def items(self, key: str) -> list[str]:
        """The distinct scalars of a list; a lone scalar is a list of one."""
        value = self.values.get(key)
        items = value if isinstance(value, list) else [value]
        texts = (text_of(item) for item in items if not isinstance(item, list | dict))
        return list(dict.fromkeys(filter(None, texts)))
