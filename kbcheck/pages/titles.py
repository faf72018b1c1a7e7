"""What a page is called: its title, and the terms by which other pages may mention it."""

from collections.abc import Iterator
from functools import lru_cache

from kbcheck.kb import documents
from kbcheck.pages.document import Document
from kbcheck.pages.record import Term
from kbcheck.text.chars import fold, trim
from kbcheck.text.links import flatten
from kbcheck.text.patterns import pattern
from kbcheck.text.scalars import text_of
from kbcheck.text.spans import FILE_START, Span
from kbcheck.text.terms import term_key

_TITLE_MARKUP = pattern(r"\]\([^()]*\)|[*`\[]|\{#[\w-]*\}")


def page_title(document: Document) -> tuple[str, Span]:
    is_kb = document.settings.is_kb
    for key in ("title",) if is_kb else ("title", "name"):
        if text_of(document.values.get(key)):
            node = document.frontmatter.pairs[key][1]
            as_typed = is_kb or node.written is None
            return text_of(node.value if as_typed else node.written), document.span_of(node)
    heading = next((one for one in document.markdown.headings if one.level == 1 and one.text), None)
    span = document.rest_of_line(heading.start) if heading else FILE_START
    if is_kb:
        return documents.title_of(document.path, {}, document.body), span
    if heading:
        return trim(_TITLE_MARKUP.sub("", flatten(heading.text))), span
    return documents.stem_of(document.path), span


def page_terms(document: Document, title: str, title_span: Span) -> Iterator[Term]:
    """Unlike kb, this does not let one stray number void a list of aliases."""
    aliases = document.items("aliases") + ([] if document.settings.is_kb else document.items("alias"))
    named = [(title, False, title_span)]
    named += [
        (trim(node.value), True, document.span_of(node)) for node in aliases if isinstance(node.value, str)
    ]
    ignored = _folded(document.settings.config.ignore_terms)
    for spelling, is_alias, span in named:
        if (key := term_key(spelling)) and fold(spelling) not in ignored:
            yield Term(spelling, key, is_alias, span)


@lru_cache(maxsize=16)
def _folded(terms: tuple[str, ...]) -> frozenset[str]:
    return frozenset(map(fold, terms))
