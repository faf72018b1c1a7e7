"""Trying each setting that a wiki's habits suggest, and keeping those that do what they should."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from kbcheck.config import Config
from kbcheck.engine.habits import DIALECT, EXTERNAL_SOURCES, PREFIXES, SPELLING, UNWRITTEN_LINKS
from kbcheck.repo.changes import disk_history
from kbcheck.repo.disk_tree import DiskTree
from kbcheck.rules.base.finding import list_paths
from kbcheck.setup.inferring import folder_roles, link_settings
from kbcheck.setup.inferring.drafts import Draft, drafts_for
from kbcheck.setup.inferring.evolution import Evolution
from kbcheck.setup.inferring.page_entries import PAGE_RULES, breaches_of, described, propose_entries
from kbcheck.setup.inferring.protection import propose_protection
from kbcheck.setup.inferring.survey import Proposal, Survey, effect_of
from kbcheck.setup.inferring.toml_text import Setting
from kbcheck.system.paths import folder_of
from kbcheck.system.workers import Workers
from kbcheck.topics.topic import Topic
from kbcheck.topics.workspace import Workspace

# What a page is comes first, and a link is unwritten only if no spelling explains it.
_PROPOSERS = (
    folder_roles.propose_sources,
    folder_roles.propose_unchecked,
    folder_roles.propose_articles,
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
    drafts: list[Draft]
    withheld: list[Withheld]
    uncommitted: list[str]
    """Pages that break a new entry and differ from HEAD, so that a hook may take the breach for new."""


def infer(workspace: Workspace, tree: DiskTree, topics: list[Topic], planned: Mapping[str, str]) -> Inference:
    """`planned` has the text of configuration files that are about to be made, by path."""
    tree.identify({})
    history, evolution, workers = disk_history(tree), Evolution(workspace.require_git()), Workers(None)

    def config_for(drafted: Config, roots: list[str], folder: str) -> Config:
        return drafted if folder in roots else workspace.config_for(tree, folder)

    def survey(roots: list[str], draft: Draft, rules: Sequence[str]) -> Survey:
        return Survey(
            tree, history, evolution, workers, partial(config_for, draft.config, roots), roots, rules
        )

    trials = []
    try:
        for draft, roots in drafts_for(workspace.root, topics, planned).items():
            trial = _Trial(draft, partial(survey, roots))
            trial.add_cures()
            for setting in propose_protection(trial.survey):
                trial.draft = trial.draft.adding(setting) or trial.draft
            trial.add_page_entries()
            trials.append(trial)
    finally:
        workers.close()
    return Inference(
        _to_write([trial.draft for trial in trials]),
        [one for trial in trials for one in trial.withheld],
        sorted(path for trial in trials for path in trial.breaching if path in evolution.uncommitted),
    )


def _to_write(drafts: list[Draft]) -> list[Draft]:
    """A topic with no file of its own would take on the link settings of one around it."""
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

    def __init__(self, draft: Draft, check: Callable[[Draft, Sequence[str]], Survey]) -> None:
        self.draft = draft
        self.survey = check(draft, ())
        self.withheld: list[Withheld] = []
        self.breaching: set[str] = set()
        self._check = check

    def add_cures(self) -> None:
        """Until none is left, since one may bring out another, and a second run must find nothing to add."""
        waiting = list(_PROPOSERS)
        while found := next(((one, proposal) for one in waiting if (proposal := one(self.survey))), None):
            waiting.remove(found[0])
            self._try(found[1])

    def add_page_entries(self) -> None:
        entries, tried = [], self.draft
        for entry in propose_entries(self.survey):
            if longer := tried.adding(entry.setting()):
                entries.append(entry)
                tried = longer
        if not entries:
            return
        checked = self._check(tried, PAGE_RULES)
        for entry in entries:
            self.draft = self.draft.adding(described(entry, checked)) or self.draft
            self.breaching |= {finding.path for finding in breaches_of(entry, checked)}

    def _try(self, proposal: Proposal) -> None:
        setting = proposal.setting
        tried = self.draft.adding(setting)
        if tried is None:
            self.withheld.append(Withheld(self.draft.path, setting, f"has its own `{setting.key[0]}`"))
            return
        after = self._check(tried, ())
        effect = effect_of(self.survey, after, sorted(proposal.roots))
        setting = setting._replace(comments=[*setting.comments, effect.sentence()])
        if harmed := [topic.root or "./" for topic in after.topics if self._harms(proposal, after, topic)]:
            meant = list_paths([root or "./" for root in sorted(proposal.roots)], 0)
            obstacle = f"also governs {list_paths(harmed, 3)}, and this fits only {meant}"
            self.withheld.append(Withheld(self.draft.path, setting, obstacle))
        else:
            self.draft, self.survey = self.draft.adding(setting) or tried, after

    def _harms(self, proposal: Proposal, after: Survey, topic: Topic) -> bool:
        """Any topic may come to have an unwritten link, so for those today's findings are no test."""
        if topic.root in proposal.roots or proposal.setting.key[0] not in _FOR_ALL_PATHS:
            return False
        if (
            proposal.setting.key == (EXTERNAL_SOURCES,)
            and topic.source_folders
            and topic.policy.excuses_links
        ):
            return True
        lets_errors_pass = proposal.setting.key == (UNWRITTEN_LINKS,) and topic.policy.dead_link == "error"
        return lets_errors_pass or any(effect_of(self.survey, after, [topic.root]))
