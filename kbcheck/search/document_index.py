"""Whole documents, ranked by kb's BM25F."""

from collections.abc import Iterator
from zlib import crc32

from kbcheck.kb import documents
from kbcheck.kb.retrieval import FIELD_WEIGHTS, field_tokens, tokenize
from kbcheck.pages.policy import Policy
from kbcheck.search.conditions import fields_of
from kbcheck.search.index import K1, Analysis, B, Index, Unit, best_first, rarity
from kbcheck.search.page_text import PageText
from kbcheck.text.decoding import UnreadableError
from kbcheck.text.nodes import YamlError


def analyse_document(name: str, data: bytes, policy: Policy) -> Analysis:
    """In a kb topic, a file is read as kb reads it, and one that kb would not load has no unit."""
    try:
        document = PageText(name, data, policy=policy)
    except UnreadableError:
        # kb counts such a file, though it cannot be shown.
        document = PageText(name, b"")
        if not policy.reads_like_kb:
            raise
    if document.is_quarantined:
        return Analysis()
    if policy.reads_like_kb:
        try:
            parsed = documents.parse(data)
        except YamlError:
            return Analysis()
        values, body = parsed.values, parsed.body.decode(errors="replace")
        if documents.is_codebase_snapshot(values):
            return Analysis()
    else:
        values, body = document.values, document.body
    parts = zip(FIELD_WEIGHTS, field_tokens(name, values, body), strict=True)
    units = [Unit(field, len(tokens), "\n".join(tokens)) for field, tokens in parts]
    return Analysis(units, crc32(data), fields_of(document))


def rank_documents(index: Index, query: str, pages: set[int] | None) -> Iterator[tuple[float, str, int]]:
    """The score, name and checksum of every match among the pages, the best first."""
    totals = index.totals()
    if not totals:
        return
    fields = list(FIELD_WEIGHTS)
    count_of_documents = totals[fields[0]].units
    scores: dict[int, float] = {}
    for token in dict.fromkeys(tokenize(query)):
        weighted: dict[int, float] = {}
        for page, position, count, length in index.postings(token):
            field = fields[position]
            average = totals[field].length / count_of_documents
            gain = FIELD_WEIGHTS[field] * count / (1 - B + B * length / average)
            weighted[page] = weighted.get(page, 0.0) + gain
        worth = rarity(count_of_documents, len(weighted))
        for page, count_weighted in weighted.items():
            scores[page] = scores.get(page, 0.0) + worth * count_weighted / (K1 + count_weighted)
    if pages is not None:
        scores = {page: scores.get(page, 0.0) for page in pages if page in scores or not query}
    for score, tied in best_first(scores):
        for name, checksum in sorted(map(index.page, tied)):
            yield score, name, checksum
