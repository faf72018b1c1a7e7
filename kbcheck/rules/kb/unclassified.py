"""Documents that kb has not judged."""

from collections.abc import Iterator

from kbcheck.kb import verdicts
from kbcheck.kb.log import STATE_LOG
from kbcheck.pages.record import LOCKED_FOR_KB
from kbcheck.rules.base.examples import state_log
from kbcheck.rules.base.finding import WARNING, Cause, Problem
from kbcheck.rules.base.page import Page
from kbcheck.rules.kb.judgments import JudgmentRule, judgment_problem, verdict_on

_MESSAGES = {
    verdicts.NO_RECORD: "no state record: kb has never seen this document",
    verdicts.NOT_CLASSIFIED: "not classified: kb has a row for it, but not all of its judgments",
}


class Unclassified(JudgmentRule):
    name = "unclassified"
    severity = WARNING
    summary = "kb has not classified a source or article."
    why = (
        "Until it is classified a document has no summary, genre or concepts, and kb's views pass it by. `reason` is "
        "`no state record` or `not classified`; a document that lacks one of its question banks is the latter. For a "
        "locked file, which kb never judges, it is a notice. Stubs are exempt. Needs a topic that has adopted kb's "
        "decisions."
    )
    bad = {STATE_LOG: "", "raw/notes.md": "Field notes.\n"}
    good = state_log("raw/notes.md", "Field notes.\n")

    def check_page(self, page: Page) -> Iterator[Problem]:
        reason = verdict_on(page)
        if reason not in _MESSAGES:
            return
        problem = judgment_problem(
            page, reason, _MESSAGES[reason], if_locked=", and skips it because it is locked"
        )
        if reason == verdicts.NO_RECORD and not page.has_log and LOCKED_FOR_KB not in page.record.traits:
            message = "no state record for {count} documents: kb has not classified this topic yet"
            cause = Cause("no log", message, problem.help)
            problem = problem._replace(cause=cause)
        yield problem
