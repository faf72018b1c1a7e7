"""Pages that others rely on, and that may no longer be right."""

from collections import Counter, defaultdict
from datetime import date, timedelta

from kbcheck.health.edits import Touch, last_touches
from kbcheck.health.item import Item, ranked
from kbcheck.health.reading import CONTESTED, OUTDATED, TO_DO, UNSURE
from kbcheck.health.survey import WikiSurvey, is_dated, linked_from
from kbcheck.pages.roles import SOURCE, SUMMARY
from kbcheck.rules.base.page import Page

_ACTIONS = {
    CONTESTED: "settle the dispute from the sources, or state both sides",
    OUTDATED: "bring it up to date, and drop the mark",
    UNSURE: "check its claims against a source, and cite that",
    TO_DO: "do what is left, and drop the mark",
}
_LONG = timedelta(days=60)
_LONG_FOR_A_NOTE = timedelta(days=730)
_VERY_LONG = timedelta(days=180)
_MUCH_LINKED = 3
_USUAL_FROM = 10
_BATCH = 5


def items(survey: WikiSurvey) -> list[Item]:
    """What a page or its source says comes before what its age suggests."""
    newer_sources: defaultdict[str, list[str]] = defaultdict(list)
    for finding in survey.findings("outdated-article"):
        newer_sources[finding.path].append(survey.shown(finding.other or ""))
    usual = _usual_doubts(survey)
    touches = last_touches(survey.workspace.git)
    edits = _last_edits(survey, touches)
    revised = _revised_sources(survey, touches, edits)
    # One date that is mistyped must not age all the others.
    latest = max(sorted(edits.values())[:-1], default=date.min)
    marked, aged = [], []
    for page in survey.articles:
        path, count = survey.shown(page.path), len(survey.linkers[page.path])
        doubts = survey.readings[page.path].doubts
        doubt = next((one for one in _ACTIONS if one in doubts and (page.topic.root, one) not in usual), None)
        if sources := newer_sources.get(page.path):
            reason = f"updated on {page.record.updated}, before its source was captured; {linked_from(count)}"
            marked.append(Item(path, reason, f"update it from {sources[0]}", count, path, tuple(sources)))
        elif doubt:
            reason = f"marked {doubt} ({doubts[doubt]}); {linked_from(count)}"
            marked.append(Item(path, reason, _ACTIONS[doubt], count, path))
        elif changed := revised.get(page.path):
            sources = list(map(survey.shown, changed))
            reason = f"its source is newer than its last update; {linked_from(count)}"
            marked.append(Item(path, reason, f"compare it with {sources[0]}", count, path, tuple(sources)))
        elif item := _left_behind(survey, page, edits, latest):
            aged.append(item)
    return ranked(marked) + ranked(aged)


def _revised_sources(
    survey: WikiSurvey, touches: dict[str, Touch], edits: dict[str, date]
) -> dict[str, list[str]]:
    """For each linked article, the sources it cites that are newer, by a commit's edit or by both files' dates."""
    newer: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for page in survey.articles:
        # kb itself rewrites sources.
        if page.path not in edits or not survey.linkers[page.path] or page.topic.policy.edits_sources:
            continue
        for path in sorted({found.path for _, found in page.links if found.path}):
            if page.topic.role_of(path) != SOURCE:
                continue
            touch, record = touches.get(path), survey.vault.record(path)
            if touch and touch.is_revision and touch.day > edits[page.path]:
                newer[page.path][path] = touch.day.isoformat()
            elif record and "" < page.record.updated < (day := max(record.updated, record.created)):
                newer[page.path][path] = day
    # Many sources on one day were imported or reformatted, and say nothing new.
    days = Counter(dict(pair for sources in newer.values() for pair in sources.items()).values())
    return {
        page: [path for path, day in found.items() if days[day] < _BATCH] for page, found in newer.items()
    }


def _usual_doubts(survey: WikiSurvey) -> set[tuple[str, str]]:
    """A mark that most of a topic's pages have sets none of them apart."""
    sizes = Counter(page.topic.root for page in survey.pages.values())
    marks = Counter(
        (page.topic.root, doubt)
        for path, page in survey.pages.items()
        for doubt in survey.readings[path].doubts
    )
    return {key for key, count in marks.items() if count >= _USUAL_FROM and 2 * count > sizes[key[0]]}


def _left_behind(survey: WikiSurvey, page: Page, edits: dict[str, date], latest: date) -> Item | None:
    """Age is measured against the wiki's other pages, so that a wiki at rest does not grow stale."""
    edited, linkers = edits.get(page.path), survey.linkers[page.path]
    if edited is None or len(linkers) < _MUCH_LINKED or survey.is_list(page.path) or is_dated(page):
        return None
    # A note may be done for good, while a wiki's article should keep up with what is known.
    is_article = page.topic.policy.has_page_per_subject
    long = _LONG if is_article else _LONG_FOR_A_NOTE
    newer = [path for path in linkers if edits.get(path, edited) - edited >= long]
    path, since = survey.shown(page.path), f"unedited since {edited}"
    if len(newer) >= max(_MUCH_LINKED, len(linkers) / 2):
        # A summary brings news, where a page that links to many is edited whenever one is added.
        newer.sort(key=lambda one: (survey.pages[one].record.role == SUMMARY, edits[one]), reverse=True)
        related = tuple(map(survey.shown, newer))
        reason = f"{since}; {len(newer):,} of the {len(linkers):,} pages that link to it are far newer"
        return Item(
            path, reason, f"compare it with them, starting with {related[0]}", len(linkers), path, related
        )
    if is_article and latest - edited >= _VERY_LONG:
        return Item(
            path, f"{since}; {linked_from(len(linkers))}", "check that it still holds", len(linkers), path
        )
    return None


def _last_edits(survey: WikiSurvey, touches: dict[str, Touch]) -> dict[str, date]:
    """The later of a page's own date and git's, since an agent may write a date long past."""
    edits = {}
    for path, page in survey.pages.items():
        days = [date.fromisoformat(page.record.updated)] if page.record.updated > "1970" else []
        if path in touches:
            days.append(touches[path].day)
        if days:
            edits[path] = max(days)
    return edits
