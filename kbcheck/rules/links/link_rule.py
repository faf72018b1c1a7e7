"""What the rules about links share."""

from kbcheck.kb.targets import QUARANTINE
from kbcheck.links.lookup import Resolution
from kbcheck.pages.policy import Policy
from kbcheck.pages.record import PLAIN, UNQUOTED, Link
from kbcheck.pages.roles import ARTICLE, NOTE
from kbcheck.rules.base import reads
from kbcheck.rules.base.page import Page
from kbcheck.rules.base.rule import CHECKED_ROLES, WRITTEN_ROLES, Rule


class LinkRule(Rule):
    """Only in a kb topic are a source's links the wiki's own."""

    reads: tuple[str, ...] = (reads.TEXT, reads.LINKS)

    def sees(self, role: str, policy: Policy) -> bool:
        return role in (CHECKED_ROLES if policy.checks_source_links else (*WRITTEN_ROLES, NOTE))


def is_source_entry(page: Page, link: Link) -> bool:
    """Otherwise it is a link like any other."""
    return link.cites_source and (not page.topic.policy.has_fixed_keys or page.record.role == ARTICLE)


def is_followed(page: Page, link: Link, found: Resolution) -> bool:
    """Whether the link surely takes a reader to a file."""
    if found.path is None or found.is_opaque or found.missing_prefix:
        return False
    if link.form == UNQUOTED or (link.form == PLAIN and not link.cites_source):
        return False
    return not found.is_far_fetched or page.is_in_obsidian_vault()


def enters_quarantine(page: Page, path: str) -> bool:
    return f"/{QUARANTINE}" in f"/{path}" and f"/{QUARANTINE}" not in f"/{page.path}"
