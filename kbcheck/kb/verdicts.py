"""Whether kb's judgment of a document still stands, and which keys are no longer kb's."""

from collections.abc import Mapping

from kbcheck.kb.hashes import value_hash
from kbcheck.kb.keys import MERGED_LISTS, NEVER_CONFLICT, OWNED_KEYS
from kbcheck.kb.rows import Row
from kbcheck.text.scalars import Value, string_list

BANK_VERSIONS = {
    "classify": "2026-09-24.2",
    "concept": "2026-09-24.1",
    "relevance": "2026-09-24.1",
    "quality": "2026-09-24.1",
    "link": "2026-09-24.1",
}
ARTICLE_BANKS = ("classify", "concept")
SOURCE_BANKS = (*ARTICLE_BANKS, "relevance", "quality")

NO_RECORD = "no state record"
NOT_CLASSIFIED = "not classified"
BODY_CHANGED = "body changed"
CONTRACT_CHANGED = "contract changed"
BANK_CHANGED = "question bank changed"


def verdict(
    row: Row | None, is_source: bool, body_hash: str, contract_hash: str, versions: Mapping[str, str]
) -> str | None:
    """`kb lint`'s reason where it has one; otherwise what `kb classify` would still judge again."""
    if row is None:
        return NO_RECORD
    if row.judged_body("classify") != body_hash:
        return BODY_CHANGED
    if contract_hash and row.judged_contract("classify") != contract_hash:
        return CONTRACT_CHANGED
    if not row.banks.get("classify"):
        return NOT_CLASSIFIED
    banks = SOURCE_BANKS if is_source else ARTICLE_BANKS
    for bank in banks:
        if (version := row.banks.get(bank, versions[bank])) != versions[bank] and _is_older(
            version, versions[bank]
        ):
            return BANK_CHANGED
    for bank in banks[1:]:
        if bank not in row.banks:
            return NOT_CLASSIFIED
        if row.judged_body(bank) != body_hash:
            return BODY_CHANGED
        if is_source and contract_hash and row.judged_contract(bank) != contract_hash:
            return CONTRACT_CHANGED
    return None


def classify_would_judge(
    row: Row | None, is_source: bool, body_hash: str, contract_hash: str, versions: Mapping[str, str]
) -> bool:
    """For a document that is neither locked nor a stub. kb ignores the contract when it picks articles."""
    return verdict(row, is_source, body_hash, contract_hash if is_source else "", versions) is not None


def version_order(version: str) -> tuple[str, int] | None:
    date, _, counter = version.rpartition(".")
    well_formed = len(date) == 10 and date.replace("-", "").isdecimal() and counter.isdecimal()
    return (date, int(counter)) if well_formed and len(counter) < 10 else None


def _is_older(version: str, current: str) -> bool:
    order, current_order = version_order(version), version_order(current)
    return order is None or current_order is None or order < current_order


def owned_hashes(values: Mapping[str, Value]) -> dict[str, str]:
    """The value hash of each owned key that is present; a `+` leads that of a list that kb merges into."""
    hashes = {}
    for key, value in values.items():
        if key in OWNED_KEYS and key not in NEVER_CONFLICT:
            is_merged = key in MERGED_LISTS and string_list(value) is not None
            hashes[key] = f"+{value_hash(value)}" if is_merged else value_hash(value)
    return hashes


def conflicts(hashes: Mapping[str, str], row: Row) -> list[str]:
    written = row.written
    return sorted(key for key, found in hashes.items() if found != written.get(key) and found[0] != "+")


def kb_wrote(hashes: Mapping[str, str], row: Row | None, key: str) -> bool:
    return row is not None and key in hashes and hashes[key].lstrip("+") == row.written.get(key)
