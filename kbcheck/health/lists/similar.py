"""Pairs of articles on one subject."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations

from kbcheck.health.item import Item, command, ranked
from kbcheck.health.spelling import name_words
from kbcheck.health.survey import WikiSurvey
from kbcheck.kb.documents import stem_of
from kbcheck.pages.record import DRAFT, LOCKED, PRIVATE, VERBATIM
from kbcheck.pages.roles import SUMMARY
from kbcheck.pages.visibility_flags import HIDDEN
from kbcheck.rules.base.finding import shortened
from kbcheck.rules.base.page import Page
from kbcheck.system.paths import folder_of

_MOST_NAMESAKES = 3
_BY_DESIGN = 5
_SAYS_SOMETHING = 20
_FILLERS = ("the", "an", "of", "and", "vs")
_SAME_TEXT, _SAME_TITLE, _SAME_WORDS, _SAME_ALIAS = 4, 3, 2, 1


def items(survey: WikiSurvey) -> list[Item]:
    articles = {page.path for page in survey.articles}
    articles |= {
        path
        for path, page in survey.pages.items()
        if page.record.role == SUMMARY and survey.workspace.selects(path)
    }
    pairs: dict[tuple[str, str], tuple[int, str]] = {}
    for weight, one, other, likeness in sorted(
        (*_found_by_rules(survey), *_named_alike(survey)), reverse=True
    ):
        if one in survey.pages and other in survey.pages and not articles.isdisjoint((one, other)):
            pairs.setdefault((min(one, other), max(one, other)), (weight, likeness))
    # Two folders with many namesakes hold two kinds of page, such as a paper's record and the notes on it.
    between = Counter((folder_of(one), folder_of(other)) for one, other in pairs)
    kinds = {folders for folders, count in between.items() if count >= _BY_DESIGN and len(set(folders)) > 1}
    return ranked(
        [
            _item(survey, survey.pages[one], survey.pages[other], likeness, weight)
            for (one, other), (weight, likeness) in pairs.items()
            if weight == _SAME_TEXT or (folder_of(one), folder_of(other)) not in kinds
        ]
    )


def _found_by_rules(survey: WikiSurvey) -> Iterator[tuple[int, str, str, str]]:
    copies = Counter(path for one in survey.findings("duplicate-document") for path in (one.path, one.other))
    for finding in survey.findings("duplicate-document", "duplicate-title"):
        is_near = finding.reason == "similar"
        if finding.rule == "duplicate-document":
            if finding.path not in survey.pages or finding.other not in survey.pages:
                continue
            # Placeholders, and pages from one form, are alike though their subjects are not.
            is_form = (
                survey.readings[finding.path].words < _SAYS_SOMETHING
                or copies[finding.path] + copies[finding.other] > 2
            )
            if is_form and not _share_a_name(finding.path, finding.other):
                continue
            weight, likeness = _SAME_TEXT, "much the same text" if is_near else "the same text"
        elif finding.reason == "title":
            weight, likeness = _SAME_TITLE, "the same title"
        else:
            weight, likeness = _SAME_WORDS, "nearly the same name"
        yield weight, finding.path, finding.other or "", likeness


def _share_a_name(one: str, other: str) -> bool:
    shorter, longer = sorted(("".join(name_words(stem_of(path))) for path in (one, other)), key=len)
    return shorter in longer


def _named_alike(survey: WikiSurvey) -> Iterator[tuple[int, str, str, str]]:
    """Names with the same words, and a title that is another article's alias."""
    named: defaultdict[tuple[object, ...], dict[str, str]] = defaultdict(dict)
    for page in survey.articles:
        if VERBATIM in page.record.traits or page.topic.dialect == "site":
            continue
        place = (
            page.topic.root,
            page.space if page.topic.policy.has_page_per_subject else folder_of(page.path),
        )
        aliases = [term.spelling for term in page.record.terms if term.is_alias]
        for name in (stem_of(page.path), *aliases):
            if words := [word for word in name_words(name) if word not in _FILLERS]:
                key = words if "to" in words else sorted(words)
                named[*place, *key].setdefault(page.path, name if name != stem_of(page.path) else "")
    for group in named.values():
        for one, other in combinations(group, 2) if len(group) <= _MOST_NAMESAKES else ():
            if stem_of(one) == stem_of(other) or (group[one] and group[other]):
                continue
            if not (alias := group[one] or group[other]):
                yield _SAME_WORDS, one, other, "nearly the same name"
            # A page that links to its namesake has told the two apart.
            elif other not in survey.targets[one] and one not in survey.targets[other]:
                yield _SAME_ALIAS, one, other, f"the same name or alias (`{shortened(alias)}`)"


def _item(survey: WikiSurvey, one: Page, other: Page, likeness: str, weight: int) -> Item:
    def standing(page: Page) -> tuple[int, int, str]:
        return len(survey.linkers[page.path]), survey.readings[page.path].words, page.path

    lesser, greater = sorted((one, other), key=standing)
    old, new = survey.shown(lesser.path), survey.shown(greater.path)
    action = "keep one: merge them" if weight == _SAME_TEXT else "read both; set them apart, or merge them"
    can_merge = all({LOCKED, PRIVATE, DRAFT, HIDDEN}.isdisjoint(page.record.traits) for page in (one, other))
    merger = command("mv --merge", old, new) if can_merge else None
    return Item(old, f"it has {likeness} as {new}", action, weight, old, (new,), merger)
