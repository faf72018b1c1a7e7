"""What a run needs of a topic's documents, so that nothing else is worked out."""

import os
from collections.abc import Callable
from functools import cache
from hashlib import sha256
from typing import NamedTuple

from kbcheck.errors import KbcheckError
from kbcheck.links.dialects import PLAIN, dialect_of
from kbcheck.pages.document import FileCheck, ParseSettings
from kbcheck.pages.roles import ARTICLE, SOURCE, SUMMARY
from kbcheck.repo.tree import Tree
from kbcheck.system.files import read_file
from kbcheck.system.paths import is_within, native
from kbcheck.topics.topic import Topic


class Needs(NamedTuple):
    checks: tuple[FileCheck, ...] = ()
    files: Callable[[Callable[[str], bytes | None]], list[str]] = lambda read: []
    """Given a way to read them: the other files that those checks read, as paths in the tree."""
    mentions: bool = False
    marks: bool = False
    configured_by: Tree | None = None
    """The head of a change. Its files stand in for those that are missing or wrong in the base."""


class IndexPlan(NamedTuple):
    """How one topic of one tree is indexed."""

    settings: ParseSettings
    scanned_roles: tuple[str, ...]
    """Those whose pages are scanned for mentions."""
    fingerprint: str
    """Of all that the index depends on besides the documents' paths and bytes."""


def plan_for(topic: Topic, needs: Needs, tree: Tree) -> IndexPlan:
    try:
        files = _other_files(needs, tree)
    except KbcheckError:
        if needs.configured_by is None:
            raise
        files = _other_files(needs, needs.configured_by)
    settings = ParseSettings(
        topic.root,
        topic.policy,
        dialect_of(topic).syntax,
        topic.config,
        needs.checks,
        files,
        topic.dialect,
        topic.content_roots,
        PLAIN.syntax,
        needs.marks,
    )
    roles: tuple[str, ...] = ()
    if needs.mentions:
        scans_sources = topic.policy.edits_sources or topic.mentions == "all"
        roles = (ARTICLE, SUMMARY, SOURCE) if scans_sources else (ARTICLE, SUMMARY)
    inputs = repr((topic.fingerprint, settings, roles))
    return IndexPlan(settings, roles, sha256(inputs.encode(errors="backslashreplace")).hexdigest())


def _other_files(needs: Needs, tree: Tree) -> dict[str, bytes | None]:
    @cache
    def read(path: str) -> bytes | None:
        data = next(tree.contents([path])) if path in tree.files else None
        if data is None and tree.git is None:
            # Outside git, only the folders around the run's paths are listed.
            name = os.path.realpath(native(tree.root, path))
            data = read_file(name) if is_within(tree.root, name) else None
        return data if isinstance(data, bytes) else None

    return {path: read(path) for path in needs.files(read)}
