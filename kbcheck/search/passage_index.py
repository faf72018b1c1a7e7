"""The passage index: which words a passage is found by."""

from collections.abc import Mapping, Sequence
from zlib import crc32

from kbcheck.kb.documents import stem_of
from kbcheck.pages.policy import Policy
from kbcheck.search.conditions import fields_of
from kbcheck.search.index import Analysis, Unit
from kbcheck.search.languages import language_of
from kbcheck.search.page_text import PageText
from kbcheck.search.passages import WINDOW, cut, passages_of, whole
from kbcheck.search.words import name_term, phrase_of, pieces_of, terms_of
from kbcheck.text.decoding import read_text
from kbcheck.text.links import flatten
from kbcheck.text.patterns import pattern
from kbcheck.text.scalars import text_of

LABEL_WEIGHT = 3

_LANGUAGE_SAMPLE = 3000
_QUALIFIER = pattern(r" \(.*| [-–—|] .*|: .*")
# A chunk was cut to size by whoever packed it.
_CHUNK_WINDOW = 4 * WINDOW


def analyse_page(name: str, data: bytes, policy: Policy) -> Analysis:
    """What names the page as a whole counts for its opening passage, so that one page cannot fill the results."""
    document = PageText(name, data, policy=policy)
    text, values = document.text, document.values
    if document.is_quarantined:
        return Analysis()
    # A page with no body can still be found, by its frontmatter.
    passages = passages_of(document.page) or list(cut(text, [whole(text)], WINDOW))
    title = document.title
    sample = f"{title} {text[document.body_start : document.body_start + _LANGUAGE_SAMPLE]}"
    language = language_of(text_of(values.get("lang") or values.get("language")), pieces_of(sample))
    title_terms = terms_of(title, language)
    labels = [label for key in ("aliases", "tags", "entities") for label in document.items(key)]
    names = sorted({name_term(one) for one in (title, *document.items("aliases"))} - {name_term("")})
    opening = [*names, *title_terms, *terms_of(" ".join(labels), language)] * LABEL_WEIGHT
    opening += terms_of(document.summary, language)
    opening += sorted(set(terms_of(stem_of(name), language)).difference(title_terms))
    units: list[Unit] = []
    for passage in passages:
        prose = terms_of(flatten(text[passage.start : passage.end]), language)
        above = passage.trail if passage.window else passage.trail[:-1]
        context = terms_of(" ".join(heading for heading in above if heading != title), language)
        terms = [*prose, *context, *(title_terms if units else opening)]
        units.append(Unit(language, len(prose), "\n".join(terms)))
    called = _names(title, [stem_of(name), *document.aliases], language)
    return Analysis(units, [title, crc32(data), passages], fields_of(document), called)


def analyse_chunk(title: str, data: bytes, labels: Mapping[str, Sequence[str]]) -> Analysis:
    text = read_text(data)
    language = language_of("", pieces_of(text[:_LANGUAGE_SAMPLE]))
    passages = list(cut(text, [whole(text)], _CHUNK_WINDOW))
    fields = [(key, label) for key, items in labels.items() for label in items]
    opening = [
        name_term(title),
        *terms_of(" ".join([title, *(label for _, label in fields)]), language),
    ] * LABEL_WEIGHT
    units: list[Unit] = []
    for passage in passages:
        prose = terms_of(flatten(text[passage.start : passage.end]), language)
        units.append(Unit(language, len(prose), "\n".join(prose if units else prose + opening)))
    return Analysis(units, [title, crc32(data), passages], fields, _names(title, [], language))


def _names(title: str, others: Sequence[str], language: str) -> list[str]:
    """`Ada Lovelace (mathematician)` is also called `Ada Lovelace`."""
    phrases = {phrase_of(name, language) for name in (title, _QUALIFIER.sub("", title), *others)}
    return sorted(phrase for phrase in phrases if phrase.strip())
