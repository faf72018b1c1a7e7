"""Which fixes the state log rules out, and which of a file's fixes can be made together."""

from kbcheck.edit.fix.draft import FixStep
from kbcheck.engine.checker import Checker
from kbcheck.kb.log import would_lose_text
from kbcheck.pages.record import is_loaded_by_kb
from kbcheck.rules.base import actions
from kbcheck.system.files import MAX_LOG_BYTES
from kbcheck.vault.indexed_page import IndexedPage, page_at

# These change what the other fixes rest on: which lists are kb's, and whether `kb link` has judged the body.
_GO_FIRST = (actions.RestoreEntry, actions.CarryJudgments)


def is_barred(checker: Checker, step: FixStep) -> bool:
    """Whether the document may have a row that the step would leave behind."""
    page = page_at(checker.vault, step.path)
    if page is None:
        return not isinstance(step.action, actions.RepairLog)
    if _is_log_unseen(checker, page):
        return True
    # Mending the frontmatter is what brings a row back into use.
    return not isinstance(step.action, actions.Replace) and page.row is None and _has_dormant_row(page)


def _is_log_unseen(checker: Checker, page: IndexedPage) -> bool:
    topic, tree = page.topic, page.vault.tree
    if not topic.policy.keeps_state_log:
        return topic.log_path in tree.files
    if page.index.log.header.flaw and would_lose_text(tree.read_or_empty(topic.log_path, MAX_LOG_BYTES)):
        return True
    return not page.index.log.is_readable or checker.is_log_ignored(topic) or tree.is_unknown(topic.log_path)


def _has_dormant_row(page: IndexedPage) -> bool:
    """kb passes over a quarantined or excluded document, and picks its row up again when it is let back in."""
    log = page.index.log
    if log.row(page.topic.relative(page.path)):
        return True
    return not is_loaded_by_kb(page.record) and bool(log.paths_with_body(page.record.body_hash))


def compatible(steps: list[FixStep]) -> list[FixStep]:
    """Of one file's steps, in the order of their places, those for this round. The rest are found again."""
    if first := [step for step in steps if isinstance(step.action, _GO_FIRST)]:
        return first
    # An entry is placed by the spans of the index's links, which any other edit would move.
    steps = [step for step in steps if not isinstance(step.action, actions.AddEntry)] or steps
    kept = []
    done = (0, 0)
    for step in steps:
        line, column, end_line, end_column = step.finding.span
        if not isinstance(step.action, actions.TextAction):
            kept.append(step)
        elif (line, column) >= done:
            kept.append(step)
            done = end_line, end_column
    return kept
