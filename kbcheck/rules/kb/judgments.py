"""What `unclassified` and `stale-judgment` share: kb's verdict on a document."""

from collections.abc import Mapping

from kbcheck.kb import verdicts
from kbcheck.pages.record import LOCKED_FOR_KB, STUB, is_loaded_by_kb
from kbcheck.pages.roles import ARTICLE, SOURCE
from kbcheck.rules.base import reads
from kbcheck.rules.base.finding import NOTICE, Problem
from kbcheck.rules.base.page import Page
from kbcheck.rules.base.rule import Rule
from kbcheck.rules.kb.commands import NEEDS_KEY, topic_argument
from kbcheck.text.spans import FILE_START


class JudgmentRule(Rule):
    reads: tuple[str, ...] = (reads.FRONTMATTER, reads.ROW, reads.LOG, reads.SETTINGS)
    roles = (SOURCE, ARTICLE)
    needs_adoption = True


def verdict_on(page: Page) -> str | None:
    if not is_loaded_by_kb(page.record) or STUB in page.record.traits or not page.is_log_readable:
        return None
    return verdicts.verdict(page.row, *circumstances(page))


def circumstances(page: Page) -> tuple[bool, str, str, Mapping[str, str]]:
    topic, record = page.topic, page.record
    return record.role == SOURCE, record.body_hash, topic.settings.contract_hash, topic.config.bank_versions


def is_skipped(page: Page) -> bool:
    """By a plain `kb classify`, though it is not locked."""
    return not verdicts.classify_would_judge(page.row, *circumstances(page))


def judgment_problem(page: Page, reason: str, message: str, *, if_locked: str) -> Problem:
    command = f"kb classify {topic_argument(page.topic)}"
    advice = f"run `{command}`; {NEEDS_KEY}"
    if LOCKED_FOR_KB in page.record.traits:
        message, advice = message + if_locked, f"to have it judged, remove `locked` and {advice}"
    elif is_skipped(page):
        message += "; a plain `kb classify` skips articles for that"
        advice = f"only `{command} --all` clears it, which pays to judge every document again; {NEEDS_KEY}"
    else:
        return Problem(FILE_START, message, advice, reason=reason)
    return Problem(FILE_START, message, advice, reason=reason, severity=NOTICE, is_capped=True)
