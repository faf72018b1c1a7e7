"""The pages that no command gives out, whatever else is said of them."""

import os
from typing import Literal
from unicodedata import normalize

from kbcheck.errors import KbcheckError
from kbcheck.kb.globs import matches_leniently
from kbcheck.kb.targets import QUARANTINE, without_md
from kbcheck.repo.tree import Tree
from kbcheck.system.paths import folder_of, folders_up, is_within, native, tree_path
from kbcheck.topics.catalog import Catalog
from kbcheck.topics.small_files import load_settings
from kbcheck.topics.topic import Topic

_ENCODINGS_OF_ACCENTS: tuple[Literal["NFC", "NFD"], ...] = ("NFC", "NFD")


class Exclusions:
    def __init__(self, tree: Tree, topic: Topic) -> None:
        self._topic = topic
        # A topic that is read in another layout still means what its topic.yaml excludes.
        is_unread = not topic.policy.has_fixed_folders and topic.settings_path in tree.files
        self.settings = load_settings(tree, topic.settings_path) if is_unread else topic.settings

    def require_known(self, shown_settings: str) -> None:
        if error := self.settings.error:
            raise KbcheckError(
                f"{shown_settings}:{self.settings.error_line}: {error}; "
                "until it is corrected there is no telling which pages it excludes"
            )

    def reason(self, path: str) -> str:
        """Why the page is withheld, as a clause; empty if it is not."""
        relative, config = self._topic.relative(path), self._topic.config
        if self.settings.error:
            return "its topic.yaml is broken"
        if f"/{QUARANTINE}" in f"/{relative}":
            return "it is quarantined"
        if self.settings.exclude:
            branches = [relative, *folders_up(folder_of(relative))[:-1]]
            if any(
                matches_leniently(normalize(form, glob), normalize(form, branch))
                for glob in self.settings.exclude
                for branch in branches
                for form in _ENCODINGS_OF_ACCENTS
            ):
                return "`decisions.exclude` covers it"
        if config.pack.exclude:
            # `pack.out` is relative to the topic and other patterns to the configuration, so either may be meant.
            spellings = {path, config.folder + relative}
            if any(
                config.matches(config.pack.exclude, one)
                for full in spellings
                for one in (full, without_md(full))
            ):
                return "`pack.exclude` covers it"
        return ""


def leads_to_withheld(catalog: Catalog, symlink: str) -> bool:
    """For a symlink on the disk."""
    tree = catalog.tree
    name = os.path.realpath(native(tree.root, symlink))
    target = tree_path(tree.root, name)
    topic = catalog.topic_of(target) if is_within(tree.root, name) else None
    return topic is not None and bool(Exclusions(tree, topic).reason(target))
