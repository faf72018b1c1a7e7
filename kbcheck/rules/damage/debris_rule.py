"""What the rules about debris share: the pages that they read."""

from collections.abc import Iterable

from kbcheck.pages.document import Document
from kbcheck.pages.record import Flaw
from kbcheck.pages.roles import HUB, INSTRUCTION, LOG, NOTE, SCRATCH, UNCHECKED, PagePath, is_template
from kbcheck.rules.base import reads
from kbcheck.rules.base.finding import WARNING, Problem, plural
from kbcheck.rules.base.page import Page
from kbcheck.rules.base.rule import WRITTEN_ROLES, Rule, problem_from
from kbcheck.topics.topic import OUTSIDE

WHERE = "It also reads logs and other pages that are otherwise unchecked, but not sources or templates."


class DebrisRule(Rule):
    severity = WARNING
    is_urgent = holds_a_stop = True
    hides = reads.TEXT
    reads = (reads.TEXT,)
    roles = (*WRITTEN_ROLES, NOTE, UNCHECKED)

    def flaws_in(self, document: Document) -> list[Flaw]:
        return [] if document.is_canvas else super().flaws_in(document)

    def check_page(self, page: Page) -> Iterable[Problem]:
        flaws = page.record.flaws.get(self.name)
        return map(problem_from, flaws) if flaws and not is_a_specimen(page) else ()


def is_a_specimen(page: Page) -> bool:
    """Whether the page is a template, test data or a tool's own, where anything may be meant."""
    topic, config = page.topic, page.topic.config
    relative, role = topic.relative(page.path), topic.explained_role(page.path)
    if topic.policy.has_fixed_folders or config.matches(config.roles.get("unchecked", ()), page.path):
        return page.record.role in (HUB, UNCHECKED) and is_template(relative)
    if page.record.role == NOTE:
        return PagePath(relative).may_be_template()
    return page.record.role == UNCHECKED and role not in (LOG, SCRATCH, INSTRUCTION, OUTSIDE)


def and_more(count: int, noun: str) -> str:
    """What a message adds where the fault stands in `count` places."""
    return f", here and in {plural(count - 1, f'more {noun}')}" if count > 1 else ""
