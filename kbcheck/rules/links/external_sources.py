"""Sources that a wiki keeps outside its repository, and names all the same."""

from kbcheck.links.lookup import Resolution
from kbcheck.pages.link_reader import has_extension
from kbcheck.pages.names import link_name, link_path
from kbcheck.pages.record import CITATION, Link
from kbcheck.pages.roles import SUMMARY
from kbcheck.rules.base.finding import Cause
from kbcheck.rules.base.page import Page

_SETTING = "external-sources"
_CURE = f"commit them, or if this wiki keeps its sources elsewhere, put `{_SETTING} = true` in kbcheck.toml"


def cites_a_document(link: Link, role: str) -> bool:
    """An article's `sources` may instead list the wiki's own summaries, by their bare names."""
    return link.cites_source and (
        role == SUMMARY or bool(link.flags & CITATION) or has_extension(link_path(link.form, link.target))
    )


def is_external(page: Page, link: Link) -> bool:
    """Of a link that reaches nothing: whether the setting accounts for it."""
    return page.topic.config.external_sources and _names_a_source(page, link)


def external_cause(page: Page, link: Link) -> Cause | None:
    """For a link that reaches nothing, where the topic has no sources at all."""
    topic = page.topic
    if topic.source_folders or topic.config.roles.get("sources") or not _names_a_source(page, link):
        return None
    if page.count_links(_is_found_source):
        return None
    what = "citations" if link.cites_source else "links"
    message = f"{{count}} {what} name sources, and the repository holds none"
    key = f"{topic.root}\0{_SETTING}\0{what}"
    return Cause(page.path, link.span, message, _CURE, fold_from=10, key=key, setting=_SETTING)


def _names_a_source(page: Page, link: Link) -> bool:
    """A file that the change under check removes was not kept elsewhere."""
    if page.topic.is_kb or page.was_lost(link):
        return False
    return link_name(link) in page.derived(_cited_names)


def _cited_names(page: Page) -> set[str]:
    return {link_name(link) for link in page.record.links if cites_a_document(link, page.record.role)}


def _is_found_source(link: Link, found: Resolution) -> bool:
    return link.cites_source and bool(found.path)
