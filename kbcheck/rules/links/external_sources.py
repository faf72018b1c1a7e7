"""Sources that a wiki keeps outside its repository, and names all the same."""

from kbcheck.pages.link_reader import has_extension
from kbcheck.pages.names import link_name, link_path
from kbcheck.pages.record import CITATION, Link
from kbcheck.pages.roles import SUMMARY
from kbcheck.rules.base.finding import Cause
from kbcheck.rules.base.page import Page

_SETTING = "external-sources"
_KEPT_ELSEWHERE = Cause(
    _SETTING,
    "{count} references name sources that the repository does not hold",
    f"commit them, or if this wiki keeps its sources elsewhere, put `{_SETTING} = true` in kbcheck.toml",
    setting=_SETTING,
)


def cites_a_document(link: Link, role: str) -> bool:
    """An article's `sources` may instead list the wiki's own summaries, by their bare names."""
    return link.cites_source and (
        role == SUMMARY or bool(link.flags & CITATION) or has_extension(link_path(link.form, link.target))
    )


def is_external(page: Page, link: Link) -> bool:
    """Of a link that reaches nothing: whether the setting accounts for it."""
    return page.topic.config.external_sources and _names_a_source(page, link)


def external_cause(page: Page, link: Link) -> Cause | None:
    """For a link that reaches nothing, if the setting would account for it."""
    return _KEPT_ELSEWHERE if _names_a_source(page, link) else None


def lacks_all_sources(page: Page, link: Link) -> bool:
    """Whether the link names a source, in a topic that has no place for any."""
    topic = page.topic
    return not (topic.source_folders or topic.config.roles.get("sources")) and _names_a_source(page, link)


def _names_a_source(page: Page, link: Link) -> bool:
    """Whether the page cites a file of that name. One that the change under check removes was not kept elsewhere."""
    if not page.topic.policy.excuses_links or page.was_lost(link):
        return False
    return link_name(link) in page.derived(_cited_names)


def _cited_names(page: Page) -> set[str]:
    return {link_name(link) for link in page.record.links if cites_a_document(link, page.record.role)}
