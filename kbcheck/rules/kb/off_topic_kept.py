"""Sources that kb has judged off topic."""

from collections.abc import Iterator

from kbcheck.pages.document import Document
from kbcheck.pages.record import Flaw
from kbcheck.pages.roles import SOURCE
from kbcheck.rules.base import reads
from kbcheck.rules.base.examples import KB_TOPIC
from kbcheck.rules.base.finding import WARNING
from kbcheck.rules.base.rule import KbRule
from kbcheck.text.scalars import text_of


class OffTopicKept(KbRule):
    name = "off-topic-kept"
    severity = WARNING
    summary = "A source that kb judged off topic has not been quarantined."
    why = (
        "It still feeds articles and searches. Either the source should go, or the contract should cover it."
    )
    bad = {**KB_TOPIC, "raw/wasps.md": "---\nrelevance: off_topic\n---\nWasps.\n"}
    good = {"raw/wasps.md": "---\nrelevance: off_topic\ntriage: quarantined\n---\nWasps.\n"}
    reads = (reads.FRONTMATTER,)
    roles = (SOURCE,)

    def inspect(self, document: Document) -> Iterator[Flaw]:
        values = document.kb_values or {}
        if text_of(values.get("relevance")) == "off_topic" and text_of(values.get("triage")) != "quarantined":
            advice = "quarantine or delete it, or widen the contract"
            yield Flaw(document.key_span("relevance"), "judged off topic, but not quarantined", advice)
