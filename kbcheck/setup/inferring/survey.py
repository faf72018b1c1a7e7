"""Some topics, checked under settings that are not on the disk yet."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from kbcheck.config import Config
from kbcheck.engine.checker import Checker, in_order
from kbcheck.engine.options import Options
from kbcheck.engine.selection import needs_of
from kbcheck.index.needs import IndexPlan
from kbcheck.pages.document import Document
from kbcheck.pages.record import Record
from kbcheck.repo.history import History
from kbcheck.repo.tree import Tree
from kbcheck.rules.base.finding import ERROR, SEVERITY_ORDER, Finding, plural
from kbcheck.setup.inferring.evolution import Evolution
from kbcheck.setup.inferring.toml_text import Setting
from kbcheck.system.workers import Workers
from kbcheck.topics.catalog import Catalog
from kbcheck.topics.topic import Topic
from kbcheck.vault.vault import Vault


class Proposal(NamedTuple):
    setting: Setting
    """Its comments say what was seen."""
    roots: frozenset[str]
    """The topics that it is meant for."""


class _RelinkedVault(Vault):
    """Resolves the links of pages that another vault has parsed, under the settings of its own catalog."""

    def __init__(self, catalog: Catalog, parsed: Vault) -> None:
        super().__init__(catalog, parsed.workers, earlier=parsed)
        self._parsed = parsed

    def plan(self, topic: Topic) -> IndexPlan:
        return self._parsed.plan(self._parsed.catalog.by_root[topic.root])


class Survey:
    """The topics that one configuration file governs."""

    def __init__(
        self,
        tree: Tree,
        history: History,
        evolution: Evolution,
        workers: Workers,
        config_for: Callable[[str], Config],
        roots: Sequence[str],
        earlier: "Survey | None" = None,
    ) -> None:
        """Checks the topics. `earlier` has read their pages already, under settings that read them alike."""
        options = Options(use_cache=False)
        catalog, needs = Catalog(tree, config_for, ""), partial(needs_of, options)
        self.vault: Vault = (
            _RelinkedVault(catalog, earlier.vault) if earlier else Vault(catalog, workers, None, needs)
        )
        self.evolution = evolution
        self.topics = [self.vault.catalog.by_root[root] for root in roots]
        self.config = self.topics[0].config
        self.vault.load(self.topics)
        checker = Checker(self.vault, history, options)
        self.findings: dict[str, list[Finding]] = {
            topic.root: in_order(
                [*checker.check_topic(topic), *checker.check_documents(self.vault.index(topic).documents())]
            )
            for topic in self.topics
        }
        """By the topic's root."""

    def records(self, topic: Topic) -> dict[str, Record]:
        index = self.vault.index(topic)
        return {path: record for path in sorted(index.documents()) if (record := index.record(path))}

    def documents(self, topic: Topic, records: Mapping[str, Record]) -> Iterator[tuple[str, Document]]:
        settings = self.vault.plan(topic).settings
        for path, content in zip(records, self.vault.tree.contents(list(records)), strict=True):
            yield path, Document(content, topic.relative(path), records[path].role, settings)

    def shown(self, path: str) -> str:
        """The path as a comment in the configuration names it."""
        return path[len(self.config.folder) :] or "./"


class Effect(NamedTuple):
    """Each field holds the severities of some findings."""

    cleared: list[str]
    lowered: list[str]
    brought: list[str]

    def sentence(self) -> str:
        parts = [f"clears {_counted(self.cleared)}"] if self.cleared else []
        if self.lowered:
            parts.append(f"makes warnings of {_counted(self.lowered)}")
        if self.brought:
            parts.append(f"brings {_counted(self.brought)} to light")
        return f"This {'; it '.join(parts) or 'clears 0 findings'}."


def effect_of(before: Survey, after: Survey, roots: Sequence[str]) -> Effect:
    places: dict[tuple[object, ...], tuple[Counter[str], Counter[str]]] = defaultdict(
        lambda: (Counter(), Counter())
    )
    for side, survey in enumerate((before, after)):
        for finding in (finding for root in roots for finding in survey.findings[root]):
            places[finding.rule, finding.path, finding.span, finding.subject][side][finding.severity] += 1
    effect = Effect([], [], [])
    for old, new in places.values():
        gone, come = list((old - new).elements()), list((new - old).elements())
        if gone and come and gone[0] == ERROR:
            effect.lowered.extend(gone)
        else:
            effect.cleared.extend(gone)
            effect.brought.extend(come)
    return effect


def _counted(severities: list[str]) -> str:
    counts = Counter(severities)
    each = ", ".join(plural(counts[name], name) for name in SEVERITY_ORDER if counts[name])
    return each if len(counts) == 1 else f"{plural(len(severities), 'finding')} ({each})"
