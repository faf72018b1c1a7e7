"""Numbers and addresses that are not what the page says they are."""

from collections.abc import Iterator

from kbcheck.facts import KIND_NAMES, find_invalid
from kbcheck.pages.document import Document
from kbcheck.pages.record import Flaw
from kbcheck.pages.roles import SOURCE
from kbcheck.rules.base import reads
from kbcheck.rules.base.finding import ERROR, WARNING, Problem, shortened
from kbcheck.rules.base.page import Page
from kbcheck.rules.base.rule import WRITTEN_ROLES, Rule
from kbcheck.text.patterns import pattern

_REST_OF_AN_ADDRESS = pattern(r"\.\s{1,3}[a-z]{2,3}\b(?! [a-z])")
_REST_OF_A_NUMBER = pattern(r"-? ?\n\d+\b(?![.)] )")


class InvalidFact(Rule):
    name = "invalid-fact"
    severity = ERROR
    summary = (
        "A phone number, IBAN, VAT number, Eircode, email address, ISBN, ISSN, ORCID, arXiv id or date "
        "is not valid."
    )
    why = (
        "A value that was mistyped or invented looks just like a right one, and readers act on it. Only a span that "
        "the page claims to be of the kind is reported, and never a placeholder. `reason` is the kind and `subject` "
        "the span. In a source's body it is a warning, as is a date whose day is `00`. A value that a source breaks "
        "in two, as text from a PDF does, is passed over."
    )
    bad = {"wiki/Dues.md": "Pay to IBAN DE89 3704 0044 0532 0130 01.\n"}
    good = {"wiki/Dues.md": "Pay to IBAN DE89 3704 0044 0532 0130 00.\n"}
    reads = (reads.TEXT,)
    roles = (*WRITTEN_ROLES, SOURCE)

    def inspect(self, document: Document) -> Iterator[Flaw]:
        for fact in find_invalid(document.markdown):
            if document.role == SOURCE and _is_cut_short(document.text, fact.kind, fact.end):
                continue
            written = document.text[fact.start : fact.end]
            message = shortened(f"`{written}` is not a valid {KIND_NAMES[fact.kind]}: {fact.problem}", 300)
            yield Flaw(
                document.locator.span(fact.start, fact.end), message, subject=written, reason=fact.kind
            )

    def check_page(self, page: Page) -> Iterator[Problem]:
        for problem in super().check_page(page):
            is_captured = page.is_captured(problem.span[0])
            silence = f'`kbcheck-ignore: ["invalid-fact:{shortened(problem.subject or "")}"]`'
            advice = "do not rely on it" if is_captured else "correct it from its source"
            # Some write 00 for a day that they do not know.
            lacks_day = problem.reason == "date" and (problem.subject or "").endswith("00")
            if lacks_day and not is_captured:
                advice += ", or leave out a day that is not known"
            advice += f"; if it is meant as it stands, add {silence} to the frontmatter"
            yield problem._replace(help=advice, severity=WARNING if is_captured or lacks_day else ERROR)


def _is_cut_short(text: str, kind: str, end: int) -> bool:
    """Text that was taken from a PDF has the page's line breaks inside its values."""
    rest = _REST_OF_AN_ADDRESS if kind == "email" else _REST_OF_A_NUMBER
    return kind != "date" and bool(rest.match(text, end))
