"""One document's bytes to its record."""

from collections.abc import Iterator
from typing import NamedTuple
from zlib import crc32

from kbcheck.facts import KIND_NAMES, find_invalid
from kbcheck.kb import documents, schema
from kbcheck.kb.hashes import body_hash
from kbcheck.kb.targets import former_path
from kbcheck.kb.verdicts import owned_hashes
from kbcheck.pages import record as traits
from kbcheck.pages.link_reader import IGNORE_KEY, body_links, frontmatter_links
from kbcheck.pages.record import Link, Problem, Record, Term
from kbcheck.pages.roles import ARTICLE, HUB, SOURCE, SUMMARY, UNCHECKED, UNLOADED
from kbcheck.pages.visibility_flags import visibility_traits
from kbcheck.text.anchors import anchors_of
from kbcheck.text.chars import fold, lower, trim
from kbcheck.text.decoding import BOM, UnreadableError, encode, read_text
from kbcheck.text.frontmatter import Frontmatter, read_frontmatter
from kbcheck.text.links import flatten
from kbcheck.text.markdown import Markdown
from kbcheck.text.nodes import Node, YamlError
from kbcheck.text.patterns import pattern
from kbcheck.text.repairs import quoting_repairs
from kbcheck.text.scalars import Value, list_of, string_list, text_of
from kbcheck.text.spans import FILE_START, Locator, Span, line_end
from kbcheck.text.surroundings import is_german
from kbcheck.text.terms import term_key

_LOCKED_LINE = pattern(r"""(?m)^[ \t]*["']?locked["']?[ \t]*:[ \t]*["']?(?:true|True|TRUE|t|T|1)\b""")
_TITLE_MARKUP = pattern(r"\]\([^()]*\)|[*`\[]|\{#[\w-]*\}")
_INDEX_TYPES = ("index", "moc", "hub")
_LANGUAGE_SAMPLE = 800


class Dialect(NamedTuple):
    """What a worker process needs to know about the topic."""

    is_kb: bool
    ignored_terms: frozenset[str]


def parse_record(content: bytes | UnreadableError, path: str, role: str, dialect: Dialect) -> Record:
    """`path` is relative to the topic. Never raises: what is wrong with the file is in the record."""
    return parse_document(content, path, role, dialect)[0]


def parse_document(
    content: bytes | UnreadableError, path: str, role: str, dialect: Dialect
) -> tuple[Record, Markdown | None]:
    try:
        if isinstance(content, UnreadableError):
            raise content
        parser = _Parser(content, path, role, dialect)
    except UnreadableError as error:
        unread = [traits.UNPARSED, traits.SKIPPED_BY_KB]
        return Record(role, role, unread, documents.stem_of(path), problems=[_unreadable(error)]), None
    return parser.record(), parser.page


def _unreadable(error: UnreadableError) -> Problem:
    return Problem("unreadable", (error.line, 1, error.line, 1), error.cause, error.remedy)


class _Parser:
    def __init__(self, data: bytes, path: str, role: str, dialect: Dialect) -> None:
        self.data, self.path, self.role, self.dialect = data, path, role, dialect
        self.text, self.flaw = read_text(data)
        self.locator = Locator(self.text)
        self.frontmatter = read_frontmatter(self.text, like_kb=dialect.is_kb)
        self.yaml_start = self.frontmatter.start
        self.values = {key: value.value for key, (_, value) in self.frontmatter.pairs.items()}
        self.page = Markdown(self.text, self.frontmatter.body_start)
        self.traits: list[str] = []
        self.problems: list[Problem] = []

    def record(self) -> Record:
        is_kb, values, page = self.dialect.is_kb, self.values, self.page
        role = (
            UNLOADED
            if is_kb and self.role == SOURCE and documents.is_codebase_snapshot(values)
            else self.role
        )
        self._note_flaws()
        owned = self._as_kb_sees_it() if is_kb else {}
        key_spans = {key: self._key_span(key) for key in values if key in owned or key == "updated"}
        links = list(frontmatter_links(self.text, self.frontmatter, self.locator, as_kb=is_kb))
        body_line = self.locator.span(page.body_start, page.body_start)[0]
        # A source's Markdown links lead into the site that it was captured from.
        links += body_links(page, self.locator, wikilinks_only=self.role in (SOURCE, UNLOADED))
        self._note_traits(links)
        if traits.INDEX_PAGE in self.traits and role == ARTICLE and not is_kb:
            role = HUB
        if role not in (UNCHECKED, UNLOADED):
            self._note_invalid_facts()
        title, title_span = self._title()
        is_target = role == ARTICLE and traits.INDEX_PAGE not in self.traits
        updated, scraped = (schema.date_of(values.get(key)) for key in ("updated", "scraped"))
        return Record(
            self.role,
            role,
            self.traits,
            title,
            crc32(self.data),
            body_hash(documents.body_of(self.data) if is_kb else encode(self.text[page.body_start :])),
            body_line,
            updated.date if updated else "",
            scraped.date if scraped else "",
            owned,
            key_spans,
            self._german_tags(),
            anchors_of(page),
            [(_ignore_entry(item.value), self._span(item)) for item in self._items(IGNORE_KEY) if item.value],
            links,
            list(self._terms(title, title_span)) if is_target else [],
            self.problems,
        )

    def _german_tags(self) -> list[str]:
        """Outside kb topics no mention in a source is likely, so its tags would go unused."""
        if "tags" not in self.values or (self.role == SOURCE and not self.dialect.is_kb):
            return []
        opening = self.text[self.page.body_start : self.page.body_start + _LANGUAGE_SAMPLE]
        return list(map(fold, list_of(self.values["tags"]))) if is_german(opening) else []

    def _span(self, node: Node) -> Span:
        return self.locator.span(self.yaml_start + node.start, self.yaml_start + node.end)

    def _rest_of_line(self, offset: int) -> Span:
        end = line_end(self.text, offset)
        return self.locator.span(offset, max(offset, end - (self.text[end - 1 : end] == "\r")))

    def _items(self, key: str) -> list[Node]:
        if key not in self.values:
            return []
        node = self.frontmatter.pairs[key][1]
        return [node] if node.items is None else node.items

    def _key_span(self, key: str) -> Span:
        return self._span(self.frontmatter.pairs[key][0]) if key in self.values else FILE_START

    def _note_flaws(self) -> None:
        error, block = self.frontmatter.error, self.frontmatter.block
        if self.flaw:
            self.problems.append(_unreadable(self.flaw))
        if not error:
            return
        self.traits.append(traits.UNPARSED)
        if _LOCKED_LINE.search(self.text, 0, block.end if block else len(self.text)):
            self.traits.append(traits.LOCKED)
        span = self._rest_of_line(error.offset)
        if error.past_limit:
            self.problems.append(
                Problem(
                    "unreadable",
                    span,
                    str(error).replace("it ", "its frontmatter ", 1),
                    "cut the frontmatter down",
                )
            )
        elif not self.flaw or "UTF-8" not in str(error):
            repairs = quoting_repairs(self.text, block, like_kb=self.dialect.is_kb) if block else []
            repair = tuple((self.locator.span(start, end), new) for start, end, new in repairs)
            self.problems.append(Problem("frontmatter", span, str(error), repair=repair))

    def _as_kb_sees_it(self) -> dict[str, str]:
        """Notes what kb would object to, and returns the hashes of the owned keys that it can see."""
        values: dict[str, Value] | None = None if self.frontmatter.error else self.values
        if cause := _hiding_cause(self.data, self.frontmatter):
            assert self.frontmatter.block
            self.traits.append(traits.HIDDEN_BLOCK)
            self.problems.append(
                Problem("hidden", self._rest_of_line(self.frontmatter.block.oddity_at), cause)
            )
            try:
                values = documents.parse(self.data).values
            except YamlError:
                values = None
        if values is None:
            self.traits.append(traits.SKIPPED_BY_KB)
            return {}
        if not cause:
            breaches = [*schema.shape_breaches(values)] if self.role != HUB else []
            breaches += schema.schema_breaches(former_path(self.path), values)
            for key, kind, message in breaches:
                self.problems.append(Problem(kind, self._key_span(key), message, subject=key))
        if text_of(values.get("relevance")) == "off_topic" and text_of(values.get("triage")) != "quarantined":
            self.traits.append(traits.OFF_TOPIC)
        if self.role == ARTICLE and not text_of(self.values.get("criterion")):
            self.traits.append(traits.NO_CRITERION)
        return owned_hashes(values)

    def _note_traits(self, links: list[Link]) -> None:
        get = self.values.get
        related = get("related")
        holds = {
            traits.LOCKED: documents.is_locked(get("locked")),
            traits.STUB: "stage" in self.values and documents.is_stub(self.values),
            traits.BLANK_BODY: not trim(self.text[self.page.body_start :]),
            traits.INDEX_PAGE: self.role in (ARTICLE, SUMMARY) and self._is_index_page(links),
            traits.RELATED_LIST if string_list(related) is not None else traits.RELATED_OTHER: related
            is not None,
        }
        self.traits += [trait for trait, held in holds.items() if held]
        self.traits += visibility_traits(self.values, self.page)

    def _is_index_page(self, links: list[Link]) -> bool:
        """kb goes by the name alone, and so takes an article on the heat index for a hub."""
        if self.values.get("type") in _INDEX_TYPES:
            return True
        if not documents.has_hub_name(f"/{self.path}"):
            return False
        if lower(documents.stem_of(self.path)) in ("index", "dashboard"):
            return True
        lines = [
            line for line in self.text[self.page.body_start :].split("\n") if line.strip()[:1] not in "#"
        ]
        return len({link.line for link in links if not link.key}) >= max(2, len(lines) / 2)

    def _note_invalid_facts(self) -> None:
        for fact in find_invalid(self.page):
            written = self.text[fact.start : fact.end]
            message = f"`{written}` is not a valid {KIND_NAMES[fact.kind]}: {fact.problem}"
            span = self.locator.span(fact.start, fact.end)
            self.problems.append(Problem("fact", span, message, subject=written, reason=fact.kind))

    def _title(self) -> tuple[str, Span]:
        for key in ("title",) if self.dialect.is_kb else ("title", "name"):
            if text_of(self.values.get(key)):
                node = self.frontmatter.pairs[key][1]
                as_typed = self.dialect.is_kb or node.written is None
                return text_of(node.value if as_typed else node.written), self._span(node)
        heading = next(
            (heading for heading in self.page.headings if heading.level == 1 and heading.text), None
        )
        span = self._rest_of_line(heading.start) if heading else FILE_START
        if self.dialect.is_kb:
            return documents.title_of(self.path, {}, self.text[self.page.body_start :]), span
        if heading:
            return trim(_TITLE_MARKUP.sub("", flatten(heading.text))), span
        return documents.stem_of(self.path), span

    def _terms(self, title: str, title_span: Span) -> Iterator[Term]:
        """Unlike kb, this does not let one stray number void a list of aliases."""
        aliases = self._items("aliases") + ([] if self.dialect.is_kb else self._items("alias"))
        named = [(title, False, title_span)]
        named += [
            (trim(node.value), True, self._span(node)) for node in aliases if isinstance(node.value, str)
        ]
        for spelling, is_alias, span in named:
            if (key := term_key(spelling)) and fold(spelling) not in self.dialect.ignored_terms:
                yield Term(spelling, key, is_alias, span)


def _ignore_entry(value: Value) -> str:
    """Unquoted and with a space, `rule: subject` is a mapping to YAML, and means the same."""
    if isinstance(value, dict) and len(value) == 1:
        return "".join(f"{rule}:{text_of(subject)}" for rule, subject in value.items())
    return text_of(value)


def _hiding_cause(data: bytes, frontmatter: Frontmatter) -> str:
    block = frontmatter.block
    if block is None:
        return ""
    if data.startswith(BOM):
        return "a byte order mark"
    if block.oddity:
        return block.oddity
    try:
        parts = documents.split(data)
    except YamlError:
        return "a line that ends in a lone CR"
    return (
        ""
        if len(data[: parts.body_start].decode(errors="surrogateescape")) == block.body_start
        else ("a line that ends in a lone CR")
    )
