"""Frontmatter that breaks the wiki's own rules."""

from collections.abc import Callable, Iterator
from posixpath import basename

from kbcheck.config import PageRules
from kbcheck.pages.document import Document
from kbcheck.pages.record import Flaw
from kbcheck.pages.roles import SOURCE
from kbcheck.rules.base import reads
from kbcheck.rules.base.finding import ERROR, WARNING, Cause, Problem, shortened
from kbcheck.rules.base.page import Page
from kbcheck.rules.base.rule import Rule, problem_from
from kbcheck.rules.conventions import key_flaws
from kbcheck.rules.conventions.entries import entries_for, is_among
from kbcheck.text.dates import is_iso_date
from kbcheck.text.nodes import Node
from kbcheck.text.scalars import text_of
from kbcheck.text.spans import FILE_START
from kbcheck.topics.topic import Topic

_OKF_TYPE = "okf"
_OKF_RESERVED = ("index.md", "log.md")
_MANY_KEYS = 5


class PageSchema(Rule):
    name = "page-schema"
    severity = ERROR
    summary = "A page's frontmatter breaks a `[[pages]]` entry."
    why = (
        "Searches, queries and agents rely on the keys that a wiki has agreed on. `subject` is the key, and `reason` "
        "is `required`, `values`, `dates` or `schema`. With no entry, a page of an OKF bundle still needs the `type` "
        "that its format requires: that is a warning, with the `reason` `okf`."
    )
    bad = {
        "kbcheck.toml": '[[pages]]\npaths = ["wiki/"]\nrequired = ["title"]\n',
        "wiki/Hive.md": "---\ntitel: Hive\n---\nA box.\n",
    }
    good = {"wiki/Hive.md": "---\ntitle: Hive\n---\nA box.\n"}
    fix = (
        "Unsafe: corrects a key or value that is one letter, or only case and punctuation, from a single allowed "
        "one, and rewrites a date that can be read in only one way."
    )
    reads = (reads.FRONTMATTER,)
    is_configured = True

    def applies(self, topic: Topic) -> bool:
        return bool(topic.config.pages) or topic.dialect == "okf"

    def files(self, topic: Topic, read: Callable[[str], bytes | None]) -> Iterator[str]:
        for path in dict.fromkeys(entry.schema for entry in topic.config.pages if entry.schema):
            from kbcheck.rules.conventions.schema_files import JsonSchema

            if read(path) is None:
                cause = f"the schema {path} cannot be read: it is missing, git-ignored or not staged"
                topic.config.refuse(basename(path), cause)
            yield from JsonSchema(path, read).texts

    def inspect(self, document: Document) -> list[Flaw]:
        entries = entries_for(document)
        known = {key for entry in entries for key in (*entry.required, *entry.values, *entry.dates)}
        flaws: dict[tuple[object, ...], Flaw] = {}
        for entry in entries:
            for flaw in _breaches(document, entry, known):
                flaws.setdefault((flaw.span, flaw.subject or flaw.message), flaw)
        # A misspelt key is both one that is missing and one that is not allowed.
        misspelt = {flaw.span for flaw in flaws.values() if flaw.reason == key_flaws.REQUIRED} - {FILE_START}
        found = [
            flaw for flaw in flaws.values() if flaw.reason == key_flaws.REQUIRED or flaw.span not in misspelt
        ]
        if document.dialect == "okf" and all(flaw.subject != "type" for flaw in found):
            found += _okf_flaws(document)
        return found

    def check_page(self, page: Page) -> Iterator[Problem]:
        flaws = page.record.flaws.get(self.name, ())
        lacking = [flaw for flaw in flaws if flaw.span == FILE_START and flaw.subject]
        for flaw in flaws:
            yield problem_from(flaw)._replace(cause=_shared_cause(page, flaw, lacking))


def _breaches(document: Document, entry: PageRules, known: set[str]) -> Iterator[Flaw]:
    for key in entry.required:
        yield from _lack_of(document, key, known)
    for key, choices in entry.values.items():
        for node in _filled(document, key):
            if not is_among(node, choices):
                yield key_flaws.wrong_value(document, key, node, choices)
    for key in entry.dates:
        for node in _filled(document, key):
            if not is_iso_date(node.written or node.value):
                yield key_flaws.wrong_date(document, key, node)
    if entry.schema:
        from kbcheck.rules.conventions.schema_validation import schema_flaws

        yield from schema_flaws(document, entry.schema, known)


def _filled(document: Document, key: str) -> list[Node]:
    return [node for node in document.items(key) if text_of(node.value)]


def _lack_of(document: Document, key: str, known: set[str]) -> Iterator[Flaw]:
    if key not in document.values:
        yield key_flaws.missing_key(document, key, document.frontmatter.pairs, known)
    elif not text_of(document.values[key]):
        message = f"the required key `{shortened(key)}` is empty"
        yield Flaw(document.key_span(key), message, "give it a value", key, key_flaws.REQUIRED)


def _okf_flaws(document: Document) -> Iterator[Flaw]:
    if (
        document.role != SOURCE
        and document.path.endswith(".md")
        and basename(document.path) not in _OKF_RESERVED
    ):
        for flaw in _lack_of(document, "type", set()):
            yield flaw._replace(
                message=f"{flaw.message}: OKF asks for one", reason=_OKF_TYPE, severity=WARNING
            )


def _shared_cause(page: Page, flaw: Flaw, lacking: list[Flaw]) -> Cause | None:
    if flaw.span != FILE_START or flaw.subject is None:
        return None
    # Keys that share a help, as those of a misplaced block do, keep it.
    if len({one.help for one in lacking}) == len(lacking) >= _MANY_KEYS:
        keys = ", ".join(f"`{shortened(one.subject or '')}`" for one in lacking)
        remedy = f"add {keys} to the frontmatter, or leave such a page out of the entry's `paths`"
        message = "{count} required keys are missing"
        return Cause(keys, message, remedy)
    key = shortened(flaw.subject)
    message = f"{{count}} pages lack the required key `{key}`"
    return Cause(key, message, "add it to each")
