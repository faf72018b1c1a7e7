"""What a scan finds."""

from collections.abc import Mapping
from typing import NamedTuple

KIND_NAMES: Mapping[str, str] = {
    "phone": "phone number",
    "email": "email address",
    "iban": "IBAN",
    "vat": "VAT number",
    "eircode": "Eircode",
    "isbn": "ISBN",
    "issn": "ISSN",
    "orcid": "ORCID iD",
    "arxiv": "arXiv identifier",
    "date": "date",
}


class Fact(NamedTuple):
    """A span of the page's own text, and the verdict on it.

    `canonical` serves only to compare valid values and is empty for an invalid one. `problem` is a clause
    that tells the user why a value is invalid and is empty for a valid one.
    """

    kind: str
    start: int
    end: int
    valid: bool
    canonical: str
    problem: str
