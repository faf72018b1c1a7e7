"""What a page is called: its title, and the terms by which other pages may mention it."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from kbcheck.kb import documents
from kbcheck.pages.document import Document
from kbcheck.pages.record import Term
from kbcheck.system.paths import without_page_ending
from kbcheck.text.chars import fold, trim
from kbcheck.text.links import flatten
from kbcheck.text.markdown import Heading
from kbcheck.text.patterns import pattern
from kbcheck.text.scalars import text_of
from kbcheck.text.spans import FILE_START, Span
from kbcheck.text.terms import term_key

_TITLE_MARKUP = pattern(r"\]\([^()]*\)|[*`\[]|\{#[\w-]*\}")
_COMMENT = pattern(r"[ \t]+#")
_WORD = pattern(r"[^\W_]+")
_SENTENCE_END = pattern(r"(?m)[^\W\d][.!?。！？][ \t\r]*$")


class Title(NamedTuple):
    text: str
    span: Span
    is_declared: bool = True


def page_title(document: Document) -> Title:
    like_kb = document.settings.policy.reads_like_kb
    for key in ("title",) if like_kb else ("title", "name"):
        if text_of(document.values.get(key)):
            node = document.frontmatter.pairs[key][1]
            # YAML takes all from ` #` on for a comment.
            if (
                like_kb
                or node.style
                or not _COMMENT.match(document.text, document.frontmatter.start + node.end)
            ):
                as_typed = like_kb or node.written is None
                return Title(text_of(node.value if as_typed else node.written), document.span_of(node))
    headings = [one for one in document.markdown.headings if one.level == 1 and one.text]
    span = document.rest_of_line(headings[0].start) if headings else FILE_START
    if like_kb:
        return Title(documents.title_of(document.path, {}, document.body), span)
    name = without_page_ending(document.path.rpartition("/")[2])
    if headings:
        text = trim(_TITLE_MARKUP.sub("", flatten(headings[0].text)))
        if _words(text) == _words(name):
            return Title(text, span)
        # To Logseq a heading is a block like any other.
        is_sole = len(headings) == 1 and document.dialect != "logseq"
        if is_sole and _opens_the_page(document, headings[0]) and _may_stand_for(text, name):
            return Title(text, span, is_declared=False)
    return Title(name, FILE_START)


def _opens_the_page(document: Document, heading: Heading) -> bool:
    """Whether this is the first heading, with no prose above it. Tags, a badge or links may be."""
    page = document.markdown
    return heading is page.headings[0] and not _SENTENCE_END.search(
        page.visible, page.body_start, heading.start
    )


def _may_stand_for(heading: str, name: str) -> bool:
    """Whether the heading can be the title: the file's name has no spaces, or the heading repeats it."""
    return " " not in name or set(_words(name)) <= set(_words(heading))


def _words(text: str) -> list[str]:
    return _WORD.findall(fold(text))


def page_terms(document: Document, title: Title) -> Iterator[Term]:
    """The terms by which the page can be mentioned."""
    keys = ("aliases",) if document.settings.policy.reads_like_kb else ("aliases", "alias")
    named = [(title, False)]
    # Unlike kb, this does not let one stray number void a list of aliases. A site's are addresses that redirect.
    named += [
        (Title(trim(node.value), document.span_of(node)), True)
        for key in (() if document.dialect == "site" else keys)
        for node in document.items(key)
        if isinstance(node.value, str)
    ]
    ignored = _folded(document.settings.config.ignore_terms)
    for name, is_alias in named:
        if (key := term_key(name.text)) and fold(name.text) not in ignored:
            yield Term(name.text, key, is_alias, name.is_declared, name.span)


@lru_cache(maxsize=16)
def _folded(terms: tuple[str, ...]) -> frozenset[str]:
    return frozenset(map(fold, terms))
