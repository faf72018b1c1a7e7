"""Keys that kb requires in a folder."""

from collections.abc import Iterator

from kbcheck.kb import schema
from kbcheck.kb.targets import former_path
from kbcheck.pages.document import Document
from kbcheck.pages.record import Flaw
from kbcheck.rules.base import reads
from kbcheck.rules.base.examples import KB_TOPIC
from kbcheck.rules.base.finding import WARNING, Cause, Problem
from kbcheck.rules.base.page import Page
from kbcheck.rules.base.rule import KbRule


class MissingKey(KbRule):
    name = "missing-key"
    severity = WARNING
    summary = "A key that kb requires in this folder is missing, empty, or not what the folder calls for."
    why = "kb's ingest writes these keys, and its indexes are built from them. In kb topics only."
    bad = {**KB_TOPIC, "wiki/index/Map.md": "---\ntitle: Map\ntype: index\ndomain: bees\n---\n"}
    good = {"wiki/index/Map.md": "---\ntitle: Map\ntype: index\ndomain: bees\nupdated: 2026-05-04\n---\n"}
    reads = (reads.FRONTMATTER,)

    def inspect(self, document: Document) -> Iterator[Flaw]:
        if not document.hiding_cause:
            for key, kind, message in schema.schema_breaches(former_path(document.path), document.values):
                advice = "add it to the frontmatter" if kind == schema.MISSING else "correct the value"
                yield Flaw(document.key_span(key), message, advice, key, reason=kind)

    def check_page(self, page: Page) -> Iterator[Problem]:
        problems = list(super().check_page(page))
        missing = ", ".join(one.subject or "" for one in problems if one.reason == schema.MISSING)
        for problem in problems:
            message = f"{{count}} keys that kb requires are missing: {missing}"
            cause = Cause(missing, message, "add them to the frontmatter")
            yield problem._replace(reason=None, cause=cause if problem.reason == schema.MISSING else None)
