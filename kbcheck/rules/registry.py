"""Every rule, in the order of the manual. A rule's file is imported when the rule is first asked for."""

from collections import UserDict
from collections.abc import Callable, Container, Iterable
from importlib import import_module

from kbcheck.rules.base.rule import Rule
from kbcheck.topics.topic import Topic

_FAMILIES = {
    "unclassified": "kb",
    "stale-judgment": "kb",
    "renamed-document": "kb",
    "key-conflict": "kb",
    "unlinked-mention": "prose",
    "invalid-fact": "prose",
    "dead-link": "links",
    "missing-source": "sources",
    "dead-anchor": "links",
    "ambiguous-link": "links",
    "shifted-link": "links",
    "link-to-quarantined": "links",
    "table-pipe": "links",
    "unquoted-link": "links",
    "malformed-link": "markup",
    "conflict-marker": "markup",
    "unclosed-fence": "markup",
    "tool-residue": "damage",
    "garbled-text": "damage",
    "stray-frontmatter": "damage",
    "empty-page": "damage",
    "dead-footnote": "damage",
    "page-date": "damage",
    "invalid-frontmatter": "files",
    "unreadable": "files",
    "hidden-frontmatter": "kb",
    "invalid-settings": "kb",
    "state-log": "kb",
    "invalid-key": "kb",
    "missing-key": "kb",
    "page-schema": "conventions",
    "page-shape": "conventions",
    "protected-file": "files",
    "unlogged-change": "conventions",
    "lost-content": "damage",
    "misquotation": "sources",
    "outdated-article": "sources",
    "source-changed": "sources",
    "uningested-source": "sources",
    "unindexed-page": "structure",
    "orphan": "structure",
    "duplicate-document": "structure",
    "duplicate-title": "structure",
    "alias-collision": "structure",
    "off-topic-kept": "kb",
    "criterion-missing": "kb",
    "topic-setup": "kb",
    "pending-review": "kb",
    "private-link": "packs",
    "stale-pack": "packs",
    "relaxed-check": "files",
    "unused-ignore": "files",
}
"""The folder of each rule. Its file and its class are named after it."""

_NARROW_FAMILIES: dict[str, Callable[[Topic], bool]] = {
    "kb": lambda topic: topic.policy.keeps_state_log,
    "conventions": lambda topic: bool(topic.config.pages or topic.config.log) or topic.dialect == "okf",
    "packs": lambda topic: bool(topic.config.pack.out),
}
"""Where each can have anything to say. Most wikis need none of them."""


class Registry(UserDict[str, Rule]):
    def __init__(self) -> None:
        super().__init__()
        self.data = dict.fromkeys(_FAMILIES, _NOT_IMPORTED)

    def __getitem__(self, name: str) -> Rule:
        if self.data[name] is _NOT_IMPORTED:
            module = import_module(f"kbcheck.rules.{_FAMILIES[name]}.{name.replace('-', '_')}")
            self.data[name] = getattr(module, name.title().replace("-", ""))()
        return self.data[name]

    def general(self) -> list[Rule]:
        """Those that do not need a certain kind of topic, nor any."""
        return self._outside(_NARROW_FAMILIES)

    def applicable(self, topic: Topic, asked: Iterable[str]) -> list[Rule]:
        """A family that holds a rule which is `asked` for by name has its say in any topic."""
        idle = {family for family, applies in _NARROW_FAMILIES.items() if not applies(topic)}
        return [rule for rule in self._outside(idle - set(map(_FAMILIES.get, asked))) if rule.applies(topic)]

    def _outside(self, families: Container[str]) -> list[Rule]:
        return [self[name] for name in self.data if _FAMILIES.get(name, "") not in families]


_NOT_IMPORTED = Rule()
RULES = Registry()
