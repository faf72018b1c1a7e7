"""Telling a template from a page about templates, where the path cannot."""

from kbcheck.pages.roles import ARTICLE, HUB, SUMMARY
from kbcheck.text.decoding import decode
from kbcheck.text.patterns import pattern
from kbcheck.topics.topic import Topic
from kbcheck.vault.vault import Vault

_PLACEHOLDER = pattern(r"\{\{|<%|YYYY-MM-DD")


def is_template(vault: Vault, topic: Topic, path: str) -> bool:
    """It is a page if a checked page links to it, and it has no blanks to fill in."""
    if not topic.may_be_template(path):
        return False

    from kbcheck.text.markdown import Markdown

    has_blanks = _PLACEHOLDER.search(Markdown(decode(vault.tree.read_or_empty(path))).visible)
    return bool(has_blanks) or not any(_is_checked(vault, origin) for origin in vault.pages_linking_to(path))


def _is_checked(vault: Vault, path: str) -> bool:
    topic = vault.catalog.topic_of(path)
    if topic is None:
        return False
    return topic.role_of(path) in (ARTICLE, SUMMARY, HUB) and not topic.may_be_template(path)
