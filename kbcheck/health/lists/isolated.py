"""Articles and islands that no other page leads to, each with the page that best could."""

from collections import defaultdict
from functools import cached_property
from math import log

from kbcheck.health.islands import islands_of
from kbcheck.health.item import Item, ranked
from kbcheck.health.likeness import WordLikeness
from kbcheck.health.spelling import name_words
from kbcheck.health.survey import WikiSurvey, by_folder, is_dated
from kbcheck.kb.documents import stem_of
from kbcheck.pages.roles import ARTICLE, PagePath
from kbcheck.rules.base.finding import Finding
from kbcheck.rules.base.ignores import entry_key
from kbcheck.rules.base.page import Page

_LARGEST_ISLAND = 20


def items(survey: WikiSurvey) -> list[Item]:
    """Without a page that could link to it, there is no work to name."""
    leads = _Leads(survey)
    wanted = {
        page.path for page in survey.articles if survey.readings[page.path].words and not _is_excused(page)
    }
    # A large group is a wiki of its own.
    largest = min(_LARGEST_ISLAND, len(survey.pages) // 2)
    found, on_islands = [], set[str]()
    for island in islands_of(survey):
        pages = [path for path in island if path in wanted]
        if pages and len(island) <= largest and (item := leads.to_island(island, pages)):
            found.append(item)
            on_islands.update(island)
    for articles in by_folder(survey.articles):
        lone = [page.path for page in articles if not survey.linkers[page.path]]
        # Where few pages are linked to, as among essays or answers, only a mention asks for a link.
        topic = articles[0].topic
        has_concepts = (
            topic.policy.has_page_per_subject and PagePath(topic.relative(articles[0].path)).is_on_a_subject
        )
        is_usual = survey.is_usual(len(lone), articles, 1 / 2) and not has_concepts
        for path in wanted.intersection(lone) - on_islands:
            may_guess = not (is_usual or survey.is_list(path) or is_dated(survey.pages[path]))
            if item := leads.to_page(path, may_guess=may_guess):
                found.append(item)
    return ranked(found)


def _is_excused(page: Page) -> bool:
    config = page.topic.config
    is_ignored = any(entry_key(entry) == entry_key("orphan") for entry, _ in page.record.ignores) or any(
        "orphan" in rules and config.matches((glob,), page.path)
        for glob, rules in config.per_path_ignores.items()
    )
    return is_ignored or page.path == config.folder + config.index_page or page.is_in_navigation()


class _Leads:
    def __init__(self, survey: WikiSurvey) -> None:
        self._survey = survey
        self._mentions: defaultdict[str, list[Finding]] = defaultdict(list)
        for finding in survey.findings("unlinked-mention"):
            if finding.other and finding.path in survey.pages:
                self._mentions[finding.other].append(finding)

    @cached_property
    def _likeness(self) -> WordLikeness:
        return WordLikeness(self._survey)

    def to_page(self, path: str, *, may_guess: bool) -> Item | None:
        lead = self._by_mention([path], [path]) or (
            may_guess and (self._by_links(path) or self._by_words([path], [path]))
        )
        if not lead:
            return None
        _, host, why, weight = lead
        shown, host = self._survey.shown(path), self._survey.shown(host)
        return Item(shown, "no article links to it", f"link to it from {host}, {why}", weight, shown, (host,))

    def to_island(self, island: list[str], pages: list[str]) -> Item | None:
        if not (lead := self._by_mention(pages, island) or self._by_words(pages, island)):
            return None
        path, host, why, weight = lead
        shown = self._survey.shown
        return Item(
            shown(path),
            f"it is on an island of {len(island)} pages that link only to each other",
            f"link to it from {shown(host)}, {why}",
            weight + 1,
            shown(path),
            (shown(host), *(shown(one) for one in island if one != path)),
        )

    def _by_mention(self, pages: list[str], island: list[str]) -> tuple[str, str, str, int] | None:
        found = [one for path in pages for one in self._mentions[path] if one.path not in island]
        if not found:
            return None
        best = max(found, key=lambda one: self._standing(one.path))
        return best.other or "", best.path, f"which names it on line {best.span[0]}", 1 + len(found)

    def _by_links(self, path: str) -> tuple[str, str, str, int] | None:
        """Of the pages that it links to, one that its title names, and the one that has most of its neighbours."""
        survey = self._survey
        own = set(survey.targets[path])

        title = set(name_words(survey.pages[path].record.title))

        def closeness(host: str) -> tuple[bool, float]:
            others = {*survey.targets[host], *survey.linkers[host]}
            is_named = title.issuperset(name_words(stem_of(host)))
            return is_named, (1 + len(own & others)) / log(2 + len(others))

        hosts = [one for one in survey.targets[path] if self._can_host(one, path) and survey.linkers[one]]
        return (path, max(hosts, key=closeness), "which it links to", 1) if hosts else None

    def _by_words(self, pages: list[str], island: list[str]) -> tuple[str, str, str, int] | None:
        path = max(pages, key=self._standing)
        # Among many notes, two subjects need no link between them.
        if not (self._survey.pages[path].topic.policy.has_page_per_subject or self._survey.is_young):
            return None
        for host in self._likeness.nearest(path):
            if host not in island and self._can_host(host, path):
                return path, host, "whose words are most like its own", 0
        return None

    def _can_host(self, host: str, path: str) -> bool:
        one, other = self._survey.pages[host], self._survey.pages[path]
        return one.record.role == ARTICLE and one.topic is other.topic and one.space == other.space

    def _standing(self, path: str) -> tuple[bool, int]:
        return self._survey.pages[path].record.role == ARTICLE, len(self._survey.linkers[path])
