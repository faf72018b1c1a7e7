"""Whole documents, ranked by kb's BM25F."""

from zlib import crc32

from kbcheck.kb import documents
from kbcheck.kb.retrieval import FIELD_WEIGHTS, field_tokens, tokenize
from kbcheck.search.document import Document
from kbcheck.search.index import Index
from kbcheck.search.ranking import K1, B, Ranked, in_order, rarity
from kbcheck.search.segment import UNITS, Analysis, Segment, Unit
from kbcheck.text.nodes import YamlError


def analyse_document(name: str, data: bytes, is_kb: bool) -> Analysis:
    """In a kb topic, a file is read as kb reads it, and one that kb would not load has no unit."""
    if is_kb:
        try:
            parsed = documents.parse(data)
        except YamlError:
            return Analysis()
        values, body = parsed.values, parsed.body.decode(errors="replace")
        if documents.is_codebase_snapshot(values):
            return Analysis()
    else:
        document = Document(name, data)
        values, body = document.values, document.body
    if b"quarantined" in data and Document(name, data, is_kb=is_kb).is_quarantined:
        return Analysis()
    fields = field_tokens(name, values, body)
    terms = [f"{field} {token}" for field, tokens in enumerate(fields) for token in tokens]
    lengths = tuple(map(len, fields))
    return Analysis([Unit(terms, lengths)], dict(zip(FIELD_WEIGHTS, lengths, strict=True)), crc32(data))


def rank_documents(index: Index, query: str, limit: int) -> list[Ranked]:
    tallies = index.tallies()
    scores: dict[tuple[Segment, str], float] = {}
    for token in dict.fromkeys(tokenize(query)):
        weighted: dict[tuple[Segment, str], float] = {}
        for field, (name, weight) in enumerate(FIELD_WEIGHTS.items()):
            for segment in index.segments if tallies[name] else ():
                units, counts = segment.postings(f"{field} {token}")
                lengths, average = segment.lengths(field) if units else "", tallies[name] / tallies[UNITS]
                for unit, count in zip(units, map(ord, counts), strict=True):
                    gain = weight * count / (1 - B + B * ord(lengths[ord(unit)]) / average)
                    weighted[segment, unit] = weighted.get((segment, unit), 0.0) + gain
        worth = rarity(tallies[UNITS], len(weighted))
        for key, count_weighted in weighted.items():
            scores[key] = scores.get(key, 0.0) + worth * count_weighted / (K1 + count_weighted)
    return in_order(((score, *key) for key, score in scores.items()), limit)
