"""Trying each setting that a wiki's habits suggest, and keeping those that do what they should."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from kbcheck.config import Config
from kbcheck.repo.changes import disk_history
from kbcheck.repo.disk_tree import DiskTree
from kbcheck.rules.base.finding import list_paths
from kbcheck.setup.inferring import link_settings
from kbcheck.setup.inferring.drafts import ConfigDraft, drafts_for
from kbcheck.setup.inferring.evolution import Evolution
from kbcheck.setup.inferring.instructions import Instructions
from kbcheck.setup.inferring.link_settings import (
    DIALECT,
    EXTERNAL_SOURCES,
    PREFIXES,
    SPELLING,
    UNWRITTEN_LINKS,
)
from kbcheck.setup.inferring.logging_habit import propose_log
from kbcheck.setup.inferring.page_entries import propose_entries
from kbcheck.setup.inferring.protection import propose_protection
from kbcheck.setup.inferring.survey import Proposal, Survey, effect_of
from kbcheck.setup.inferring.toml_text import Setting
from kbcheck.system.paths import folder_of
from kbcheck.system.workers import Workers
from kbcheck.topics.topic import Topic
from kbcheck.topics.workspace import Workspace

# A link is unwritten only if no spelling explains it.
_PROPOSERS = (
    link_settings.propose_dialect,
    link_settings.propose_prefixes,
    link_settings.propose_spellings,
    link_settings.propose_external_sources,
    link_settings.propose_unwritten,
)
_FOR_ALL_PATHS = (DIALECT, PREFIXES, SPELLING, EXTERNAL_SOURCES, UNWRITTEN_LINKS)
_KEPT_APART = "# This file keeps the link settings of the one above from applying here.\n"


class Withheld(NamedTuple):
    """A setting that fits, and is left to the user."""

    path: str
    setting: Setting
    obstacle: str


class Inference(NamedTuple):
    drafts: list[ConfigDraft]
    withheld: list[Withheld]
    uncommitted: list[str]
    """Pages that break a new entry and differ from HEAD, so that a hook may take the breach for new."""


def infer(workspace: Workspace, tree: DiskTree, topics: list[Topic], planned: Mapping[str, str]) -> Inference:
    """The settings that fit the topics. `planned` has the text of files that are about to be made, by path."""
    tree.identify({})
    history, evolution, workers = disk_history(tree), Evolution(workspace.require_git()), Workers(None)

    def config_for(drafted: Config, roots: list[str], folder: str) -> Config:
        return drafted if folder in roots else workspace.config_for(tree, folder)

    def survey(roots: list[str], draft: ConfigDraft, earlier: Survey | None) -> Survey:
        return Survey(
            tree, history, evolution, workers, partial(config_for, draft.config, roots), roots, earlier
        )

    trials = []
    try:
        for draft, roots in drafts_for(workspace.root, topics, planned).items():
            trial = _Trial(draft, partial(survey, roots))
            trial.add_cures()
            trial.add_rules()
            trials.append(trial)
    finally:
        workers.close()
    return Inference(
        _to_write([trial.draft for trial in trials]),
        [one for trial in trials for one in trial.withheld],
        sorted(path for trial in trials for path in trial.breaching if path in evolution.uncommitted),
    )


def _to_write(drafts: list[ConfigDraft]) -> list[ConfigDraft]:
    """The files that gained a setting, and new ones that keep a topic from the link settings around it."""
    reaching = tuple(
        folder_of(draft.path)
        for draft in drafts
        if any(one.key[0] in _FOR_ALL_PATHS for one in draft.settings)
    )
    return [
        draft if draft.settings else draft._replace(text=_KEPT_APART + draft.text)
        for draft in drafts
        if draft.settings or (draft.old is None and draft.path.startswith(reaching))
    ]


class _Trial:
    """One file, and the findings of its topics as it stands."""

    def __init__(self, draft: ConfigDraft, check: Callable[[ConfigDraft, Survey | None], Survey]) -> None:
        self.draft = draft
        self.survey = check(draft, None)
        self.withheld: list[Withheld] = []
        self.breaching: set[str] = set()
        self._check = check

    def add_cures(self) -> None:
        """Adds link settings until none is left, since one may bring out another."""
        waiting = list(_PROPOSERS)
        while found := next(((one, proposal) for one in waiting if (proposal := one(self.survey))), None):
            waiting.remove(found[0])
            self._try(found[1])

    def add_rules(self) -> None:
        """Adds the protected files, the log and the `[[pages]]` entries."""
        survey = self.survey
        instructions = {topic.root: Instructions(survey, topic) for topic in survey.topics}
        for setting in (*propose_protection(survey, instructions), *propose_log(survey)):
            self.draft = self.draft.adding(setting) or self.draft
        for entry in propose_entries(survey, instructions):
            if longer := self.draft.adding(entry.setting(survey)):
                self.draft = longer
                self.breaching |= entry.breaches

    def _try(self, proposal: Proposal) -> None:
        setting = proposal.setting
        tried = self.draft.adding(setting)
        if tried is None:
            self.withheld.append(Withheld(self.draft.path, setting, f"has its own `{setting.key[0]}`"))
            return
        # Of these settings, only the dialect changes how a page is parsed.
        after = self._check(tried, None if setting.key == (DIALECT,) else self.survey)
        effect = effect_of(self.survey, after, sorted(proposal.roots))
        setting = setting._replace(comments=[*setting.comments, effect.sentence()])
        if harmed := [topic.root or "./" for topic in after.topics if self._harms(proposal, after, topic)]:
            meant = list_paths([root or "./" for root in sorted(proposal.roots)], 0)
            obstacle = f"also governs {list_paths(harmed, 3)}, and this fits only {meant}"
            self.withheld.append(Withheld(self.draft.path, setting, obstacle))
        else:
            self.draft, self.survey = self.draft.adding(setting) or tried, after

    def _harms(self, proposal: Proposal, after: Survey, topic: Topic) -> bool:
        """Whether the setting changes the checks of a topic that it is not meant for."""
        if topic.root in proposal.roots:
            return False
        if (
            proposal.setting.key == (EXTERNAL_SOURCES,)
            and topic.source_folders
            and topic.policy.excuses_links
        ):
            return True
        # Any topic may come to have an unwritten link, so today's findings are no test.
        lets_errors_pass = proposal.setting.key == (UNWRITTEN_LINKS,) and topic.policy.dead_link == "error"
        return lets_errors_pass or any(effect_of(self.survey, after, [topic.root]))
