"""Documents that kb has judged in another state."""

from collections.abc import Iterator

from kbcheck.kb import verdicts
from kbcheck.kb.documents import body_of, same_prose
from kbcheck.kb.hashes import body_hash
from kbcheck.pages.record import LOCKED_FOR_KB
from kbcheck.pages.roles import SOURCE
from kbcheck.rules.base import reads
from kbcheck.rules.base.actions import CarryJudgments, Fix
from kbcheck.rules.base.examples import state_log
from kbcheck.rules.base.finding import WARNING, Cause, Problem
from kbcheck.rules.base.page import Page
from kbcheck.rules.kb.judgments import JudgmentRule, circumstances, is_skipped, judgment_problem, verdict_on
from kbcheck.text.spans import FILE_START

_MESSAGES = {
    verdicts.BODY_CHANGED: "body changed since kb judged it",
    verdicts.CONTRACT_CHANGED: "contract changed since kb judged it",
    verdicts.BANK_CHANGED: "question bank changed since kb judged it",
}


class StaleJudgment(JudgmentRule):
    name = "stale-judgment"
    severity = WARNING
    summary = "The body, the contract or a question bank has changed since kb judged the document."
    why = (
        "The keys that kb wrote describe something that is no longer there. `reason` is `body changed`, `contract "
        "changed` or `question bank changed`. Each bank is checked on its own, so a later `kb link` hides nothing, and "
        "a bank version newer than kbcheck knows is current. Where a plain `kb classify` would skip the document (a "
        "locked file, an article under an old contract) it is a notice."
    )
    bad = {**state_log("raw/notes.md", "Field notes.\n"), "raw/notes.md": "Field notes, revised.\n"}
    good = state_log("raw/notes.md", "Field notes, revised.\n")
    fix = (
        "Safe, where git holds the judged body and only wikilink markup differs: carries the judgments over to the "
        "new body, as kb does for its own links. That saves a paid classification."
    )
    reads = (*JudgmentRule.reads, reads.ADVICE)

    def check_page(self, page: Page) -> Iterator[Problem]:
        reason = verdict_on(page)
        if reason not in _MESSAGES:
            return
        problem = judgment_problem(
            page, reason, _MESSAGES[reason], if_locked="; kb skips it because it is locked"
        )
        carry = _carry(page) if reason == verdicts.BODY_CHANGED else None
        if carry:
            problem = problem._replace(fixes=(Fix(carry, is_safe=True),))
        if LOCKED_FOR_KB in page.record.traits:
            yield problem
        elif carry:
            message = f"{problem.message}, but only in its wikilink markup"
            yield problem._replace(message=message, help="run `kbcheck --fix` to carry the judgments over")
        else:
            yield problem._replace(cause=_cause(page, reason, problem.help))


def _cause(page: Page, reason: str, advice: str) -> Cause | None:
    topic = page.topic
    if reason == verdicts.CONTRACT_CHANGED:
        line = topic.settings.contract_line
        message = (
            f"contract changed since kb judged {{count}} {'articles' if is_skipped(page) else 'documents'}"
        )
        return Cause(message, message, advice, (topic.settings_path, (line, 1, line, 9)))
    if reason == verdicts.BANK_CHANGED:
        message = "question bank changed since kb judged {count} documents"
        return Cause(message, message, advice, (topic.log_path, FILE_START))
    return None


def _carry(page: Page) -> CarryJudgments | None:
    row, adviser = page.row, page.adviser
    if not (row and adviser):
        return None
    banks = verdicts.SOURCE_BANKS if page.record.role == SOURCE else verdicts.ARTICLE_BANKS
    judged = {row.judged_body(bank) for bank in banks if bank in row.banks} - {page.record.body_hash}
    if len(judged) != 1 or not row.banks.get("classify"):
        return None
    carried = row.pinned().carried(min(judged), page.record.body_hash)
    if verdicts.verdict(carried, *circumstances(page)):
        return None
    for version in adviser.earlier_versions():
        if body_hash(old := body_of(version)) in judged:
            new = body_of(adviser.contents())
            # git may have converted the line ends, which the hashes ignore too.
            same = same_prose(old.replace(b"\r\n", b"\n"), new.replace(b"\r\n", b"\n"))
            return CarryJudgments(judged.pop()) if same else None
    return None
