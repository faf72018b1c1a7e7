"""One file, read: what its record is made from, and what a rule that needs only the file is handed."""

from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple, Protocol

from kbcheck.config import Config
from kbcheck.kb import documents
from kbcheck.pages.bare_paths import frontmatter_paths, tag_paths
from kbcheck.pages.citations import inline_citations
from kbcheck.pages.frontmatter_links import frontmatter_links
from kbcheck.pages.link_reader import DEFAULT_SYNTAX, LinkSyntax, body_links, canvas_links
from kbcheck.pages.logseq_tags import tag_links
from kbcheck.pages.policy import WIKI, Policy
from kbcheck.pages.record import Flaw, Link
from kbcheck.pages.roles import SOURCE, UNLOADED
from kbcheck.text.bases import is_base
from kbcheck.text.canvas import CanvasError, is_canvas
from kbcheck.text.decoding import BOM, UnreadableError, read_text
from kbcheck.text.frontmatter import read_frontmatter
from kbcheck.text.markdown import Markdown
from kbcheck.text.nodes import Node, YamlError
from kbcheck.text.scalars import Value
from kbcheck.text.spans import FILE_START, Locator, Span, line_end


class FileCheck(Protocol):
    """Its `repr` is part of the cache key, and it is pickled for worker processes."""

    name: str

    def flaws_in(self, document: "Document") -> list[Flaw]: ...


class ParseSettings(NamedTuple):
    """All that the parser knows besides a file's path, role and bytes. It is part of the cache key."""

    root: str = ""
    """The topic's folder in the tree."""
    policy: Policy = WIKI
    syntax: LinkSyntax = DEFAULT_SYNTAX
    config: Config = Config()
    checks: tuple[FileCheck, ...] = ()
    files: Mapping[str, bytes | None] = {}
    """The other files that those checks read, by path in the tree. None for one that cannot be read."""
    dialect: str = "plain"
    content_roots: tuple[str, ...] = ("",)
    """The folders of the tree in which `dialect` and `syntax` hold."""
    outer_syntax: LinkSyntax = DEFAULT_SYNTAX
    wants_marks: bool = True


class Document:
    def __init__(
        self, content: bytes | UnreadableError, path: str, role: str, settings: ParseSettings
    ) -> None:
        self.path = path
        """Relative to the topic."""
        self.role = role
        self.settings = settings
        is_content = (settings.root + path).startswith(settings.content_roots)
        self.dialect = settings.dialect if is_content else "plain"
        self.syntax = settings.syntax if is_content else settings.outer_syntax
        self.error = content if isinstance(content, UnreadableError) else None
        """Why the file could not be read. It then counts as empty."""
        self.data, self.text = b"", ""
        if isinstance(content, bytes):
            try:
                self.data, self.text = content, read_text(content)
            except UnreadableError as error:
                self.error = error
        self.locator = Locator(self.text)
        self.is_canvas = is_canvas(path)
        """It then has links, and neither frontmatter nor Markdown."""
        if self.is_canvas:
            self._read_canvas()
        page = "" if self.is_canvas or is_base(path) else self.text
        self.frontmatter = read_frontmatter(page, like_kb=settings.policy.reads_like_kb)
        self.values = {key: value.value for key, (_, value) in self.frontmatter.pairs.items()}
        self.markdown = Markdown(page, self.frontmatter.body_start)
        self.hiding_cause = self._hiding_cause() if settings.policy.reads_like_kb else ""
        """What keeps kb from seeing the frontmatter, if anything does."""

    @property
    def body(self) -> str:
        return self.text[self.markdown.body_start :]

    @cached_property
    def links(self) -> list[Link]:
        like_kb, syntax = self.settings.policy.reads_like_kb, self.syntax
        # A source's Markdown links lead into the site that it was captured from.
        is_captured = self.role in (SOURCE, UNLOADED)
        listed = list(
            frontmatter_links(self.text, self.frontmatter, self.locator, as_kb=like_kb, syntax=syntax)
        )
        return [
            *listed,
            *body_links(self.markdown, self.locator, wikilinks_only=is_captured, syntax=syntax),
            *(() if like_kb or is_captured else inline_citations(self.markdown, self.locator)),
            *(tag_links(self.markdown, self.locator) if self.dialect == "logseq" else ()),
            *(
                ()
                if like_kb or is_captured
                else frontmatter_paths(self.text, self.frontmatter, self.locator, listed)
            ),
            *(tag_paths(self.markdown, self.locator, syntax.link_tags) if syntax.link_tags else ()),
        ]

    @cached_property
    def kb_values(self) -> dict[str, Value] | None:
        """The frontmatter as kb sees it. None outside kb topics, and where kb skips the file."""
        if not self.settings.policy.reads_like_kb or self.error:
            return None
        if not self.hiding_cause:
            return None if self.frontmatter.error else self.values
        try:
            return documents.parse(self.data).values
        except YamlError:
            return None

    def span_of(self, node: Node) -> Span:
        return self.locator.span(self.frontmatter.start + node.start, self.frontmatter.start + node.end)

    def key_span(self, key: str) -> Span:
        return self.span_of(self.frontmatter.pairs[key][0]) if key in self.values else FILE_START

    def rest_of_line(self, offset: int) -> Span:
        end = line_end(self.text, offset)
        return self.locator.span(offset, max(offset, end - (self.text[end - 1 : end] == "\r")))

    def items(self, key: str) -> list[Node]:
        """The items of a list, or else the one value."""
        if key not in self.values:
            return []
        node = self.frontmatter.pairs[key][1]
        return [node] if node.items is None else node.items

    def _read_canvas(self) -> None:
        try:
            self.links = list(canvas_links(self.text, self.locator))
        except CanvasError as error:
            line = self.locator.span(error.offset, error.offset)[0]
            self.error = UnreadableError(str(error), "correct it, or restore it from git", line)
            self.links = []

    def _hiding_cause(self) -> str:
        block = self.frontmatter.block
        if block is None:
            return ""
        if self.data.startswith(BOM):
            return "a byte order mark"
        if block.oddity:
            return block.oddity
        try:
            is_seen = len(self.data[: documents.split(self.data).body_start].decode()) == block.body_start
        except YamlError:
            is_seen = False
        return "" if is_seen else "a line that ends in a lone CR"
