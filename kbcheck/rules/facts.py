"""Numbers and addresses that are not what the page says they are."""

from collections.abc import Iterator

from kbcheck.rules.base.finding import ERROR, WARNING, Finding, Rule, shortened
from kbcheck.rules.base.page import Family, Page

INVALID_FACT = Rule(
    "invalid-fact",
    ERROR,
    "A phone number, IBAN, VAT number, Eircode, email address, ISBN, ISSN, ORCID, arXiv id or date is not valid.",
    "A value that was mistyped or invented looks just like a right one, and readers act on it. Only a span that "
    "the page claims to be of the kind is reported, and never a placeholder. `reason` is the kind and `subject` "
    "the span. In a source's body it is a warning.",
    bad={"wiki/Dues.md": "Pay to IBAN DE89 3704 0044 0532 0130 01.\n"},
    good={"wiki/Dues.md": "Pay to IBAN DE89 3704 0044 0532 0130 00.\n"},
)


def check_page(page: Page) -> Iterator[Finding]:
    for kind, span, message, _, subject, reason, _ in page.record.problems:
        if kind == "fact":
            captured = page.is_captured(span[0])
            silence = f'`kbcheck-ignore: ["invalid-fact:{shortened(subject or "")}"]`'
            advice = "do not rely on it" if captured else "correct it from its source"
            yield Finding(
                INVALID_FACT.name,
                WARNING if captured else ERROR,
                page.path,
                span,
                shortened(message, 300),
                f"{advice}; if it is meant as it stands, add {silence} to the frontmatter",
                subject,
                reason,
                is_capped=captured,
            )


FAMILY = Family((INVALID_FACT,), check_page)
