"""The passage index: which words a passage is found by, and the questions that the index answers."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple
from zlib import crc32

from kbcheck.kb.documents import stem_of
from kbcheck.search.document import Document
from kbcheck.search.index import K1, Analysis, B, Index, Unit, best_first, rarity
from kbcheck.search.languages import language_of
from kbcheck.search.passages import WINDOW, Passage, cut, passages_of, whole
from kbcheck.search.words import name_term, pieces_of, query_terms, terms_of
from kbcheck.text.decoding import read_text
from kbcheck.text.links import flatten
from kbcheck.text.scalars import text_of
from kbcheck.topics.topic import Topic

LABEL_WEIGHT = 3

_LANGUAGE_SAMPLE = 3000
# A chunk was cut to size by whoever packed it.
_CHUNK_WINDOW = 4 * WINDOW


class Match(NamedTuple):
    name: str
    score: float
    title: str
    checksum: int
    """Of the bytes that were indexed."""
    passage: Passage


def analyse_page(name: str, data: bytes, topic: Topic) -> Analysis:
    """What names the page as a whole counts for its opening passage, so that one page cannot fill the results."""
    document = Document(name, data, is_kb=topic.is_kb)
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
    return Analysis(units, [title, crc32(data), passages])


def analyse_chunk(title: str, data: bytes, labels: Sequence[str]) -> Analysis:
    text = read_text(data)[0]
    language = language_of("", pieces_of(text[:_LANGUAGE_SAMPLE]))
    passages = list(cut(text, [whole(text)], _CHUNK_WINDOW))
    opening = [name_term(title), *terms_of(" ".join([title, *labels]), language)] * LABEL_WEIGHT
    units: list[Unit] = []
    for passage in passages:
        prose = terms_of(flatten(text[passage.start : passage.end]), language)
        units.append(Unit(language, len(prose), "\n".join(prose if units else prose + opening)))
    return Analysis(units, [title, crc32(data), passages])


def rank_passages(index: Index, query: str) -> Iterator[Match]:
    """Every match by BM25, the best first, and ties by name and position."""
    totals = index.totals()
    units = sum(total.units for total in totals.values())
    per_length = K1 * B * units / max(sum(total.length for total in totals.values()), 1)
    languages = {language: total.units for language, total in totals.items()}
    scores: dict[tuple[int, int], float] = {}
    for terms in [*query_terms(query, languages), (name_term(query),)]:
        postings = [posting for term in terms for posting in index.postings(term)]
        weight = rarity(units, len(postings)) * (K1 + 1)
        for page, position, count, length in postings:
            gain = weight * count / (count + K1 * (1 - B) + per_length * length)
            scores[page, position] = scores.get((page, position), 0.0) + gain
    read_page = cache(index.page)
    for score, tied in best_first(scores):
        for page, position in sorted(tied, key=lambda unit: (read_page(unit[0])[0], unit[1])):
            name, (title, checksum, passages) = read_page(page)
            yield Match(name, score, title, checksum, Passage(*passages[position]))
