"""What `show` gives of a topic: its table of contents, and parts of one page."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from kbcheck.errors import KbcheckError, did_you_mean
from kbcheck.kb.excerpt import excerpt
from kbcheck.kb.retrieval import provenance
from kbcheck.search.exclusions import Exclusions, leads_to_withheld
from kbcheck.search.packs.visibility import Visibility
from kbcheck.search.page_text import PageText
from kbcheck.search.passages import Section, sections_of, trimmed
from kbcheck.system.paths import is_markdown
from kbcheck.text.anchors import anchor_keys
from kbcheck.text.decoding import UnreadableError
from kbcheck.text.links import percent_decoded
from kbcheck.text.patterns import LIST_MARKER, pattern
from kbcheck.text.spans import Locator, Range, line_starts
from kbcheck.topics.topic import Topic
from kbcheck.vault.vault import Vault

_BLOCK_START = pattern(rf"(?m)^[ \t]*\r?\n|^#{{1,6}} .*\n|^(?=[ \t]*{LIST_MARKER} )")


class ContentsHeading(NamedTuple):
    level: int
    text: str
    fragment: str
    line: int
    end_line: int
    """That of its last subsection."""


class ContentsEntry(NamedTuple):
    path: str
    title: str
    summary: str
    lines: int
    is_knowledge: bool
    headings: list[ContentsHeading]


class Extract(NamedTuple):
    path: str
    title: str
    fragment: str
    line: int
    end_line: int
    text: str
    is_excerpt: bool
    """Something between those lines was left out."""
    provenance: dict[str, str]


def table_of_contents(
    vault: Vault, topic: Topic, is_wanted: Callable[[str], bool] | None
) -> Iterator[ContentsEntry]:
    visibility = Visibility(vault)
    exclusions = Exclusions(vault.tree, topic)
    for path in filter(is_wanted, filter(is_markdown, vault.index(topic).documents())):
        try:
            document = _open(vault, topic, exclusions, path)
        except UnreadableError:
            continue
        locator, headings = Locator(document.text), []
        for section, reach in _with_subsections(document):
            line, _, end_line, _ = locator.span(*reach)
            if section.fragment:
                headings.append(
                    ContentsHeading(section.level, section.trail[-1], section.fragment, line, end_line)
                )
        yield ContentsEntry(
            path,
            document.title,
            document.summary,
            document.line_count,
            visibility.is_knowledge(path),
            headings,
        )


def open_page(vault: Vault, topic: Topic, path: str, shown: str) -> PageText:
    try:
        return _open(vault, topic, Exclusions(vault.tree, topic), path)
    except UnreadableError as error:
        raise KbcheckError(f"{shown}: cannot be shown: {error}") from None


def is_withheld(vault: Vault, path: str) -> bool:
    """Whether `show` refuses the page, or would if the file were one."""
    topic = vault.catalog.topic_of(path)
    if topic is None or path not in vault.tree.files:
        return is_markdown(path)
    exclusions = Exclusions(vault.tree, topic)
    if not is_markdown(path):
        return bool(exclusions.reason(path))
    try:
        _open(vault, topic, exclusions, path)
    except UnreadableError:
        return True
    return topic.role_of(path) is None


def _open(vault: Vault, topic: Topic, exclusions: Exclusions, path: str) -> PageText:
    if reason := exclusions.reason(path):
        raise UnreadableError(reason, "")
    if path in vault.tree.symlinks and leads_to_withheld(vault.catalog, path):
        raise UnreadableError("it is a symlink to a page that is quarantined or excluded", "")
    document = PageText(topic.relative(path), vault.tree.read(path), policy=topic.policy)
    if document.is_quarantined:
        raise UnreadableError("it is quarantined", "")
    return document


def extract(
    document: PageText, shown: str, fragment: str, lines: Range | None, budget: int, terms: Sequence[str]
) -> Extract:
    """The whole file, unless a heading or lines are named. A budget is not spent on frontmatter."""
    text = document.text
    if fragment.startswith("^"):
        start, end = _find_block(document, fragment, shown)
    elif fragment:
        section, (start, end) = _find_section(document, fragment, shown)
        fragment = section.fragment
    elif lines:
        if lines[0] > document.line_count:
            raise KbcheckError(f"{shown}: there is no line {lines[0]}; the last is {document.line_count}")
        starts = line_starts(text)
        start, end = starts[lines[0] - 1], min(starts[min(lines[1], document.line_count)], len(text))
    else:
        start, end = document.body_start if budget else 0, len(text)
    line, _, end_line, _ = Locator(text).span(start, max(start, end - 1))
    line, end_line = (min(number, max(document.line_count, 1)) for number in (line, end_line))
    kept = excerpt(text[start:end], budget, terms)
    origin = provenance(document.name, document.values)
    return Extract(shown, document.title, fragment, line, end_line, kept, kept != text[start:end], origin)


def _with_subsections(document: PageText) -> list[tuple[Section, Range]]:
    sections = [section for section in sections_of(document.page) if section.level]
    ends = [len(document.text)] * len(sections)
    unclosed: list[int] = []
    for number, section in enumerate(sections):
        while unclosed and sections[unclosed[-1]].level >= section.level:
            ends[unclosed.pop()] = section.start
        unclosed.append(number)
    return [
        (section, trimmed(document.text, section.start, end))
        for section, end in zip(sections, ends, strict=True)
    ]


def _find_section(document: PageText, fragment: str, shown: str) -> tuple[Section, Range]:
    """By the anchor that search prints, by the heading itself, else as a link may spell it: a slug, `Outer#Inner`."""
    sections = [found for found in _with_subsections(document) if found[0].fragment]
    wanted = _key(percent_decoded(fragment))
    *outer, last = map(_key, percent_decoded(fragment).split("#"))
    for matches in (
        lambda section: section.fragment == fragment,
        lambda section: section.trail[-1] == fragment,
        lambda section: _key(section.fragment) == wanted,
        lambda section: _key(section.trail[-1]) == last and set(outer) <= set(map(_key, section.trail[:-1])),
    ):
        for found in sections:
            if matches(found[0]):
                return found
    hint = did_you_mean(fragment, [section.fragment.lower() for section, _ in sections])
    raise KbcheckError(f"{shown}: it has no heading `{fragment}`{hint}")


def _find_block(document: PageText, fragment: str, shown: str) -> Range:
    """The list item or paragraph that ends in `^id`, or stands above an `^id` that is on its own."""
    text = document.text
    mark = re.compile(rf"(?im)(?<!\S){re.escape(fragment)}[ \t]*(?=\r?$)").search(text, document.body_start)
    if mark is None:
        raise KbcheckError(f"{shown}: it has no block `{fragment}`")
    above = text[document.body_start : mark.start()].rstrip()
    start = document.body_start + max((found.end() for found in _BLOCK_START.finditer(above)), default=0)
    return trimmed(text, start, mark.end())


def is_same_place(fragment: str, other: str) -> bool:
    """Whether two links' fragments name one heading or block."""
    return _key(percent_decoded(fragment).rpartition("#")[2]) == _key(other)


def _key(heading: str) -> str:
    return min(anchor_keys([heading]))
