"""What a rule is: its manual, what it reads, and its checks."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from kbcheck.config import Config
from kbcheck.pages.document import Document
from kbcheck.pages.policy import Policy
from kbcheck.pages.record import Flaw
from kbcheck.pages.roles import ARTICLE, HUB, SOURCE, SUMMARY, UNLOADED
from kbcheck.rules.base.actions import Fix, Replace
from kbcheck.rules.base.change_view import ChangeView
from kbcheck.rules.base.finding import Finding, Problem
from kbcheck.rules.base.page import Page
from kbcheck.rules.base.reads import ANYTHING, FRONTMATTER, TEXT
from kbcheck.rules.base.topic_view import TopicView
from kbcheck.topics.topic import Topic

CHECKED_ROLES = (ARTICLE, SUMMARY, HUB, SOURCE, UNLOADED)
WRITTEN_ROLES = (ARTICLE, SUMMARY, HUB)
"""Those of the pages that the wiki's owners write."""


class Rule:
    """The one text behind `kbcheck rule`, the docs and SARIF. The tests run its examples."""

    name: str
    severity: str
    summary: str
    why: str
    bad: Mapping[str, str | None]
    """Files that draw the finding."""
    good: Mapping[str, str | None]
    """The changes to those files that clear it; None deletes one."""
    fix = ""
    committed: Mapping[str, str] = {}
    """For a rule about a change: the files that `bad` is staged over."""

    reads: tuple[str, ...] = ANYTHING
    roles: tuple[str, ...] = CHECKED_ROLES
    """Of the pages that it sees."""
    needs_adoption = False
    """Unless it is selected by name, it runs only where kb's decisions have been adopted."""
    subject_is_path = False
    """So that a finding follows its `other` document through a rename."""
    is_configured = False
    """The user chose the files that it judges, so a source among them is no exception."""
    may_follow_a_fix = False
    """Any edit can rightly cause it, so it does not count against a fix."""
    hides = ""
    """What other rules cannot read past a flaw that `inspect` finds. What its repair reveals is old."""
    is_urgent = False
    """An agent hears even of its notices straight after the edit, while it still has the old text."""
    holds_a_stop = False
    """An agent is sent back once for it, though it be no error."""

    def __repr__(self) -> str:
        return self.name

    def applies(self, topic: Topic) -> bool:
        """Whether it has anything to say in such a topic, with such settings."""
        return True

    def files(self, topic: Topic, read: Callable[[str], bytes | None]) -> Iterable[str]:
        """The other files that `inspect` reads, as paths in the tree. An edit to one reaches every page.

        It may raise `KbcheckError` for one that is wrong. The base of a change is then read with the head's.
        """
        return ()

    def inspect(self, document: Document) -> Iterable[Flaw]:
        """What the file alone shows. It is cached under the rule's name, and `check_page` reports it."""
        return ()

    def check_page(self, page: Page) -> Iterable[Problem]:
        return map(problem_from, page.record.flaws.get(self.name, ()))

    def check_topic(self, view: TopicView) -> Iterable[Problem]:
        """For what belongs to no document. It runs whenever a file of the topic changes."""
        return ()

    def check_file(self, change: ChangeView, path: str, config: Config) -> Iterable[Problem]:
        """For each file of the base that a change edits, moves or deletes, be it a document or not."""
        return ()

    def check_findings(
        self, page: Page, findings: Sequence[Finding], tested: Mapping[str, bool]
    ) -> Iterable[Problem]:
        """For a page with `kbcheck-ignore`. `tested` says of every rule whether it could have run here."""
        return ()

    def turned(self, page: Page, finding: Finding) -> Iterable[Problem]:
        """For a fault that lies equally in two pages: the finding as it reads on `page`, which is its `other`."""
        return ()

    def waits_for_stop(self, finding: Finding) -> bool:
        """Whether it is bookkeeping, which an agent does last: it hears of it at its stop, and only then."""
        return False

    def sees(self, role: str, policy: Policy) -> bool:
        """Whether it looks at pages of this role."""
        return role in self.roles

    def has_own(self, method: str) -> bool:
        return getattr(type(self), method) is not getattr(Rule, method)

    @property
    def checks_pages(self) -> bool:
        return self.has_own("inspect") or self.has_own("check_page")

    def flaws_in(self, document: Document) -> list[Flaw]:
        is_unread = document.error and (TEXT in self.reads or FRONTMATTER in self.reads)
        if is_unread or (document.frontmatter.error and FRONTMATTER in self.reads):
            return []
        return list(self.inspect(document)) if self.sees(document.role, document.settings.policy) else []


class KbRule(Rule):
    def applies(self, topic: Topic) -> bool:
        return topic.policy.keeps_state_log


def problem_from(flaw: Flaw) -> Problem:
    fixes = (Fix(Replace(flaw.repair), is_safe=False),) if flaw.repair else ()
    return Problem(flaw.span, flaw.message, flaw.help, flaw.subject, flaw.reason, flaw.severity, fixes=fixes)
