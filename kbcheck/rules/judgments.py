"""Documents that kb has not judged, or has judged in another state."""

from collections.abc import Iterator, Mapping

from kbcheck.kb import verdicts
from kbcheck.kb.documents import body_of, same_prose
from kbcheck.kb.hashes import body_hash
from kbcheck.kb.log import STATE_LOG
from kbcheck.pages.record import LOCKED, STUB
from kbcheck.pages.roles import ARTICLE, SOURCE
from kbcheck.rules.base.actions import AdoptRow, CarryJudgments, Fix
from kbcheck.rules.base.finding import NOTICE, WARNING, Cause, Finding, Rule
from kbcheck.rules.base.page import Family, Page
from kbcheck.rules.examples import state_log
from kbcheck.text.spans import FILE_START

UNCLASSIFIED = Rule(
    "unclassified",
    WARNING,
    "kb has not classified a source or article.",
    "Until it is classified a document has no summary, genre or concepts, and kb's views pass it by. `reason` is "
    "`no state record` or `not classified`; a document that lacks one of its question banks is the latter. For a "
    "locked file, which kb never judges, it is a notice. Stubs are exempt. Needs a topic that has adopted kb's "
    "decisions.",
    bad={STATE_LOG: "", "raw/notes.md": "Field notes.\n"},
    good=state_log("raw/notes.md", "Field notes.\n"),
)
STALE_JUDGMENT = Rule(
    "stale-judgment",
    WARNING,
    "The body, the contract or a question bank has changed since kb judged the document.",
    "The keys that kb wrote describe something that is no longer there. `reason` is `body changed`, `contract "
    "changed` or `question bank changed`. Each bank is checked on its own, so a later `kb link` hides nothing, and "
    "a bank version newer than kbcheck knows is current. Where a plain `kb classify` would skip the document (a "
    "locked file, an article under an old contract) it is a notice.",
    bad={**state_log("raw/notes.md", "Field notes.\n"), "raw/notes.md": "Field notes, revised.\n"},
    good=state_log("raw/notes.md", "Field notes, revised.\n"),
    fix="Safe, where git holds the judged body and only wikilink markup differs: carries the judgments over to the "
    "new body, as kb does for its own links. That saves a paid classification.",
)
RENAMED_DOCUMENT = Rule(
    "renamed-document",
    NOTICE,
    "A renamed document's row is still under its old path.",
    "kb finds the row by the body's hash, so the next edit would lose it, and with it the record of which keys "
    "are kb's.",
    bad={**state_log("raw/notes.md", "Field notes.\n"), "raw/spring.md": "Field notes.\n"},
    good=state_log("raw/spring.md", "Field notes.\n"),
    fix="Safe: appends the row under the new path.",
)

_MESSAGES = {
    verdicts.NO_RECORD: "no state record: kb has never seen this document",
    verdicts.NOT_CLASSIFIED: "not classified: kb has a row for it, but not all of its judgments",
    verdicts.BODY_CHANGED: "body changed since kb judged it",
    verdicts.CONTRACT_CHANGED: "contract changed since kb judged it",
    verdicts.BANK_CHANGED: "question bank changed since kb judged it",
}
_NEEDS_KEY = "it needs a model key, and can be left to a maintainer"


def check_page(page: Page) -> Iterator[Finding]:
    topic, record = page.topic, page.record
    if not (page.is_loaded and page.index.log.is_readable):
        return
    row = page.row
    if row and row.path != topic.relative(page.path):
        yield Finding(
            RENAMED_DOCUMENT.name,
            NOTICE,
            page.path,
            FILE_START,
            f"its row is still under {row.path}, and the next edit would lose it",
            "run `kbcheck --fix` to append the row under the new path",
            fixes=(Fix(AdoptRow(row.path), is_safe=True),),
        )
    is_stub = record.role == ARTICLE and STUB in record.traits
    if page.classifies and not is_stub and (reason := verdicts.verdict(row, *_circumstances(page))):
        yield _finding(
            page, reason, would_be_judged=verdicts.classify_would_judge(row, *_circumstances(page))
        )


def _circumstances(page: Page) -> tuple[bool, str, str, Mapping[str, str]]:
    topic, record = page.topic, page.record
    return record.role == SOURCE, record.body_hash, topic.settings.contract_hash, topic.config.bank_versions


def _finding(page: Page, reason: str, *, would_be_judged: bool) -> Finding:
    rule = UNCLASSIFIED if reason in (verdicts.NO_RECORD, verdicts.NOT_CLASSIFIED) else STALE_JUDGMENT
    command = f"kb classify {_shell_word(page.topic.name)}"
    message, advice = _MESSAGES[reason], f"run `{command}`; {_NEEDS_KEY}"
    is_locked = LOCKED in page.record.traits
    if is_locked:
        message += (
            ", and skips it because it is locked"
            if rule is UNCLASSIFIED
            else "; kb skips it because it is locked"
        )
        advice = f"to have it judged, remove `locked` and {advice}"
    elif not would_be_judged:
        message += "; a plain `kb classify` skips articles for that"
        advice = f"only `{command} --all` clears it, which pays to judge every document again; {_NEEDS_KEY}"
    carry = _carry(page) if reason == verdicts.BODY_CHANGED and page.context.advises else None
    if carry and not is_locked:
        message, advice = (
            f"{message}, but only in its wikilink markup",
            "run `kbcheck --fix` to carry the judgments over",
        )
    is_notice = is_locked or not would_be_judged
    return Finding(
        rule.name,
        NOTICE if is_notice else WARNING,
        page.path,
        FILE_START,
        message,
        advice,
        reason=reason,
        fixes=(Fix(carry, is_safe=True),) if carry else (),
        cause=None if is_locked else _cause(page, reason, advice),
        is_capped=is_notice,
    )


def _cause(page: Page, reason: str, advice: str) -> Cause | None:
    topic = page.topic
    if reason == verdicts.CONTRACT_CHANGED:
        line = topic.settings.contract_line
        kind = "sources" if page.record.role == SOURCE else "articles"
        message = f"contract changed since kb judged {{count}} {kind if '--all' in advice else 'documents'}"
        return Cause(topic.settings_path, (line, 1, line, 9), message, advice, fold_from=3)
    if reason == verdicts.BANK_CHANGED:
        message = "question bank changed since kb judged {count} documents"
        return Cause(topic.log_path, FILE_START, message, advice, fold_from=3)
    if reason == verdicts.NO_RECORD and topic.log_path not in page.vault.tree.files:
        message = "no state record for {count} documents: kb has not classified this topic yet"
        return Cause(page.path, FILE_START, message, advice, fold_from=20, key=topic.log_path)
    return None


def _carry(page: Page) -> CarryJudgments | None:
    row = page.row
    assert row
    banks = verdicts.SOURCE_BANKS if page.record.role == SOURCE else verdicts.ARTICLE_BANKS
    judged = {row.judged_body(bank) for bank in banks if bank in row.banks} - {page.record.body_hash}
    if len(judged) != 1 or not row.banks.get("classify"):
        return None
    carried = row.pinned().carried(min(judged), page.record.body_hash)
    if verdicts.verdict(carried, *_circumstances(page)):
        return None
    for version in page.context.history.earlier_versions(page.path):
        if body_hash(old := body_of(version)) in judged:
            new = body_of(page.vault.tree.read_or_empty(page.path))
            # git may have converted the line ends, which the hashes ignore too.
            same = same_prose(old.replace(b"\r\n", b"\n"), new.replace(b"\r\n", b"\n"))
            return CarryJudgments(judged.pop()) if same else None
    return None


def _shell_word(name: str) -> str:
    if name.replace("-", "").replace("_", "").replace(".", "").isalnum():
        return name
    from shlex import quote

    return quote(name)


FAMILY = Family((UNCLASSIFIED, STALE_JUDGMENT, RENAMED_DOCUMENT), check_page)
