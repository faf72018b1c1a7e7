"""What a run needs of a topic's documents, so that nothing else is worked out."""

from hashlib import sha256
from typing import NamedTuple

from kbcheck.links.dialects import PLAIN, dialect_of
from kbcheck.pages.document import FileCheck, ParseSettings
from kbcheck.pages.roles import ARTICLE, SOURCE, SUMMARY
from kbcheck.repo.tree import Tree
from kbcheck.topics.topic import Topic


class Needs(NamedTuple):
    checks: tuple[FileCheck, ...] = ()
    files: tuple[str, ...] = ()
    """Other files that those checks read, as paths in the tree."""
    mentions: bool = False


class IndexPlan(NamedTuple):
    """How one topic of one tree is indexed."""

    settings: ParseSettings
    scanned_roles: tuple[str, ...]
    """Those whose pages are scanned for mentions."""
    fingerprint: str
    """Of all that the index depends on besides the documents' paths and bytes."""


def plan_for(topic: Topic, needs: Needs, tree: Tree) -> IndexPlan:
    present = [path for path in needs.files if path in tree.files]
    files = dict.fromkeys(needs.files) | {
        path: data
        for path, data in zip(present, tree.contents(present), strict=True)
        if isinstance(data, bytes)
    }
    settings = ParseSettings(
        topic.root,
        topic.is_kb,
        dialect_of(topic).syntax,
        topic.config,
        needs.checks,
        files,
        topic.dialect,
        topic.content_roots,
        PLAIN.syntax,
    )
    roles: tuple[str, ...] = ()
    if needs.mentions:
        roles = (ARTICLE, SUMMARY, SOURCE) if topic.is_kb or topic.mentions == "all" else (ARTICLE, SUMMARY)
    inputs = repr((topic.fingerprint, settings, roles))
    return IndexPlan(settings, roles, sha256(inputs.encode(errors="backslashreplace")).hexdigest())
