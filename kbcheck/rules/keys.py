"""Frontmatter keys of a kb topic: their shapes, and those that are required."""

from collections.abc import Iterator

from kbcheck.kb import schema
from kbcheck.kb.verdicts import conflicts
from kbcheck.rules.base.finding import ERROR, WARNING, Cause, Finding, Rule
from kbcheck.rules.base.page import Family, Page
from kbcheck.rules.examples import KB_TOPIC
from kbcheck.text.spans import FILE_START

INVALID_KEY = Rule(
    "invalid-key",
    ERROR,
    "A key that kb owns has the wrong shape.",
    "kb's filters and views rely on these shapes. A value that is only too long, or a list with too many or too "
    "few items, is a warning. A key that is in conflict is reported as that instead. In kb topics only.",
    bad={**KB_TOPIC, "raw/notes.md": "---\ngenre: blog\n---\nField notes.\n"},
    good={"raw/notes.md": "---\ngenre: article_or_essay\n---\nField notes.\n"},
)
MISSING_KEY = Rule(
    "missing-key",
    WARNING,
    "A key that kb requires in this folder is missing, empty, or not what the folder calls for.",
    "kb's ingest writes these keys, and its indexes are built from them. In kb topics only.",
    bad={**KB_TOPIC, "wiki/index/Map.md": "---\ntitle: Map\ntype: index\ndomain: bees\n---\n"},
    good={"wiki/index/Map.md": "---\ntitle: Map\ntype: index\ndomain: bees\nupdated: 2026-05-04\n---\n"},
)

_SHAPE_SEVERITIES = {schema.SHAPE: ERROR, schema.SIZE: WARNING}


def check_page(page: Page) -> Iterator[Finding]:
    problems = page.record.problems
    missing = [problem.subject or "" for problem in problems if problem.kind == schema.MISSING]
    cause = None
    if missing:
        message = f"{{count}} keys that kb requires are missing: {', '.join(missing)}"
        cause = Cause(page.path, FILE_START, message, "add them to the frontmatter", fold_from=2)
    for kind, span, message, _, key, _, _ in problems:
        if kind == schema.MISSING:
            yield Finding(
                MISSING_KEY.name,
                WARNING,
                page.path,
                span,
                message,
                "add it to the frontmatter",
                key,
                cause=cause,
            )
        elif kind == schema.SCHEMA:
            yield Finding(MISSING_KEY.name, WARNING, page.path, span, message, "correct the value", key)
        elif kind in _SHAPE_SEVERITIES and not (page.row and key in conflicts(page.record.owned, page.row)):
            advice = "correct the value, or delete the key"
            yield Finding(INVALID_KEY.name, _SHAPE_SEVERITIES[kind], page.path, span, message, advice, key)


FAMILY = Family((INVALID_KEY, MISSING_KEY), check_page)
