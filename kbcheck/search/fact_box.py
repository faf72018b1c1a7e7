"""The values that a question asks for by kind, where the passages that answer it leave no doubt of them."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from kbcheck.facts import find_facts, label_facts
from kbcheck.search.library import Hit
from kbcheck.search.page_text import PageText
from kbcheck.text.patterns import pattern

MAX_PASSAGES = 25
MAX_VALUES = 3

# A longer phrase, such as `phone number`, asks for the same kind as its first word.
_ASKED_BY = {
    "phone": "phone|telephone|mobile|fax",
    "email": "email|e-mail",
    "iban": r"iban|bank\s+account",
    "vat": "vat",
    "eircode": r"eircode|postcode|postal\s+code",
    "isbn": "isbn",
    "issn": "issn",
    "orcid": "orcid",
    "arxiv": "arxiv",
}
_ASKING = pattern(
    rf"(?i)(?<![^\W_])(?:{'|'.join(f'(?P<{kind}>{words})' for kind, words in _ASKED_BY.items())})(?![^\W_])"
)


class FactRow(NamedTuple):
    kind: str
    span: str
    label: str | None
    """None if it is over-long; no such row is shown."""
    title: str
    trail: str
    path: str
    line: int
    is_unreviewed: bool


def kinds_asked(question: str) -> list[str]:
    return list(dict.fromkeys(str(found.lastgroup) for found in _ASKING.finditer(question)))


def fact_box(question: str, hits: Iterable[Hit]) -> list[FactRow]:
    by_kind: dict[str, dict[str, FactRow]] = {kind: {} for kind in kinds_asked(question)}
    if not by_kind:
        return []
    for hit in islice(hits, MAX_PASSAGES):
        for canonical, row in _rows(hit, by_kind):
            by_kind[row.kind].setdefault(canonical, row)
    return [row for rows in by_kind.values() if _is_clear(list(rows.values())) for row in rows.values()]


def _rows(hit: Hit, known: dict[str, dict[str, FactRow]]) -> Iterator[tuple[str, FactRow]]:
    # The whole page is read, since a window may begin inside a code block or under a heading.
    page = PageText(hit.path, hit.data).page
    facts = [
        fact
        for fact in find_facts(page, hit.origin.phone_region or None)
        if fact.valid
        and fact.kind in known
        and hit.passage.start <= fact.start
        and fact.end <= hit.passage.end
    ]
    for fact, (label, trail) in zip(facts, label_facts(page, facts, hit.title), strict=True):
        line = hit.passage.line + page.text.count("\n", hit.passage.start, fact.start)
        span = page.text[fact.start : fact.end]
        yield (
            fact.canonical,
            FactRow(fact.kind, span, label, hit.title, trail, hit.path, line, hit.origin.is_unreviewed),
        )


def _is_clear(rows: list[FactRow]) -> bool:
    names = {(row.title, row.trail, row.label) for row in rows if row.label is not None}
    return len(names) == len(rows) <= MAX_VALUES
