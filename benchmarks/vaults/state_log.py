"""The rows that kb would have written for a topic's documents."""

from collections.abc import Iterator
from random import Random

from benchmarks.vaults.documents import Document
from kbcheck.kb.hashes import body_hash, text_hash, value_hash
from kbcheck.kb.rows import Row
from kbcheck.kb.verdicts import ARTICLE_BANKS, BANK_VERSIONS, SOURCE_BANKS

UNCLASSIFIED_SHARE = 0.01

_EDITED_SHARE = 0.02
_CONFLICT_SHARE = 0.002


def latest_row(rng: Random, document: Document, contract_hash: str) -> Row:
    banks = {
        name: BANK_VERSIONS[name] for name in (SOURCE_BANKS if document.page.is_source else ARTICLE_BANKS)
    }
    if "related" in document.owned:
        banks |= {"link": BANK_VERSIONS["link"], "link_candidates": text_hash(document.page.path)[:16]}
    written = {key: value_hash(value) for key, value in document.owned.items()}
    if rng.random() < _CONFLICT_SHARE:
        written["summary"] = value_hash("The summary before someone changed it.")
    judged = document.body + "A line that was later removed.\n" * (rng.random() < _EDITED_SHARE)
    return Row(
        document.page.path,
        body_hash(judged.encode()),
        contract_hash,
        banks,
        written,
        facts={"primary_concept": "concept"},
        updated="2026-09-28T09:00:00Z",
    )


def log_lines(rng: Random, latest: list[Row], count: int) -> Iterator[bytes]:
    """`count` lines: rows that were since replaced, then as many of the latest ones as fit."""
    replaced = rng.choices(latest, k=max(0, count - len(latest))) if latest else []
    for number, row in enumerate(replaced):
        yield _line(row._replace(body_hash=text_hash(f"draft {number}"), updated="2026-09-25T09:00:00Z"))
    yield from map(_line, latest[:count])


def _line(row: Row) -> bytes:
    return f"{row.pinned().encode()}\n".encode()
