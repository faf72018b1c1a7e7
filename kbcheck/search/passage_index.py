"""The passage index: which words a passage is found by, and the questions that the index answers."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple
from zlib import crc32

from kbcheck.kb.documents import stem_of
from kbcheck.search import bm25
from kbcheck.search.document import Document
from kbcheck.search.index import Index
from kbcheck.search.languages import language_of
from kbcheck.search.passages import WINDOW, Passage, cut, passages_of, whole
from kbcheck.search.segment import Analysis, Unit
from kbcheck.search.words import name_term, pieces_of, query_terms, terms_of
from kbcheck.text.decoding import read_text
from kbcheck.text.links import flatten
from kbcheck.text.scalars import text_of

LABEL_WEIGHT = 3

_LANGUAGE = "language "
_LANGUAGE_SAMPLE = 3000
# A chunk was cut to size by whoever packed it.
_CHUNK_WINDOW = 4 * WINDOW
_FIRST_DEPTH = 32


class Match(NamedTuple):
    name: str
    score: float
    title: str
    checksum: int
    """Of the bytes that were indexed."""
    passage: Passage


def analyse_page(name: str, data: bytes, is_kb: bool) -> Analysis:
    """What names the page as a whole counts for its opening passage, so that one page cannot fill the results."""
    document = Document(name, data, is_kb=is_kb)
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
        units.append(Unit([*prose, *context, *(title_terms if units else opening)], (len(prose),)))
    return _analysis(units, language, [title, crc32(data), passages])


def analyse_chunk(title: str, data: bytes, labels: Sequence[str]) -> Analysis:
    text = read_text(data)[0]
    language = language_of("", pieces_of(text[:_LANGUAGE_SAMPLE]))
    passages = list(cut(text, [whole(text)], _CHUNK_WINDOW))
    opening = [name_term(title), *terms_of(" ".join([title, *labels]), language)] * LABEL_WEIGHT
    units: list[Unit] = []
    for passage in passages:
        prose = terms_of(flatten(text[passage.start : passage.end]), language)
        units.append(Unit(prose if units else prose + opening, (len(prose),)))
    return _analysis(units, language, [title, crc32(data), passages])


def _analysis(units: list[Unit], language: str, details: object) -> Analysis:
    tallies = {bm25.LENGTH: sum(unit.lengths[0] for unit in units), _LANGUAGE + language: len(units)}
    return Analysis(units, tallies, details)


class PassageIndex(Index):
    def passages(self, name: str) -> list[Passage]:
        details = self.details(name)
        return [Passage(*fields) for fields in details[2]] if details else []

    def overlapping(self, name: str, start: int, end: int) -> list[Passage]:
        """The end is exclusive."""
        return [
            passage for passage in self.passages(name) if max(start, passage.start) < min(end, passage.end)
        ]

    def search(self, query: str, expected: int = _FIRST_DEPTH) -> Iterator[Match]:
        """Every match, the best first. Taking more than `expected` costs another pass; 0 expects all."""
        languages = {
            key.removeprefix(_LANGUAGE): count
            for key, count in self.tallies().items()
            if key.startswith(_LANGUAGE)
        }
        words = [*query_terms(query, languages), (name_term(query),)]
        given, depth = 0, expected
        while True:
            ranked = bm25.rank(self, words, depth)
            for score, name, position, segment, number in ranked[given:]:
                title, checksum, passages = segment.details(number)
                yield Match(name, score, title, checksum, Passage(*passages[position]))
            if not depth or len(ranked) < depth:
                return
            given, depth = depth, depth * _FIRST_DEPTH
