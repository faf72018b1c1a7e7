"""Articles that name no source, where the others do."""

from kbcheck.health.item import Item, ranked
from kbcheck.health.survey import WikiSurvey, by_folder, linked_from
from kbcheck.kb.documents import stem_of
from kbcheck.pages.roles import SOURCE, SUMMARY
from kbcheck.rules.base.page import Page
from kbcheck.system.paths import folder_of

_MAKES_CLAIMS = 30
_USUAL = 1 / 3


def items(survey: WikiSurvey) -> list[Item]:
    articles = [page for page in survey.articles if _should_cite(page)]
    uncited = {page.path for page in articles if not _cites(survey, page)}
    found = []
    for pages in by_folder(articles):
        lacking = [page for page in pages if page.path in uncited]
        # Where few pages cite, as among plans or answers, that is the way of the folder.
        is_the_exception = len(lacking) == 1 < len(pages)
        if len(uncited) == len(articles) or (
            survey.is_usual(len(lacking), pages, _USUAL) and not is_the_exception
        ):
            continue
        found += [
            _item(survey, page) for page in lacking if survey.readings[page.path].words >= _MAKES_CLAIMS
        ]
    return ranked(found)


def _should_cite(page: Page) -> bool:
    """Notes and sites are their author's own, and a page that is named for its folder leads to the others."""
    is_overview = f"/{folder_of(page.path)}".endswith(f"/{stem_of(page.path)}/")
    return page.topic.policy.has_page_per_subject and page.topic.dialect != "site" and not is_overview


def _cites(survey: WikiSurvey, page: Page) -> bool:
    if survey.readings[page.path].names_a_source:
        return True
    return any(
        link.cites_source
        or "/raw/" in f"/{link.target}"
        or (found.path and _is_evidence(survey, page, found.path))
        for link, found in page.links
    )


def _is_evidence(survey: WikiSurvey, page: Page, path: str) -> bool:
    if other := survey.pages.get(path):
        return other.record.role == SUMMARY
    return (
        page.topic.role_of(path) == SOURCE
        or path.startswith(page.topic.source_folders)
        or path.endswith(".pdf")
    )


def _item(survey: WikiSurvey, page: Page) -> Item:
    path, linkers = survey.shown(page.path), survey.linkers[page.path]
    leads = [one for one in linkers if survey.pages[one].record.role == SUMMARY] or page.affecting_sources()
    related = tuple(map(survey.shown, leads))
    action = (
        f"cite its sources; {related[0]} links to it" if leads else "find what it rests on, and cite that"
    )
    return Item(path, f"it names no source; {linked_from(len(linkers))}", action, len(linkers), path, related)
