"""Articles that say too little."""

from statistics import median

from kbcheck.health.item import Item, command, ranked
from kbcheck.health.survey import WikiSurvey, by_folder, is_dated, linked_from
from kbcheck.rules.base.finding import plural
from kbcheck.rules.base.page import Page

_NEXT_TO_NOTHING = 10
_FEW_PAGES = 5
_MUCH_LINKED = 2
_RARE = 1 / 5


def items(survey: WikiSurvey) -> list[Item]:
    """Thin is far less than the folder's other pages. The more pages link to one, the more it should say."""
    readings, found = survey.readings, []
    overall = median([reading.words for reading in readings.values()] or [0])
    for pages in by_folder(survey.articles):
        usual = median(readings[page.path].words for page in pages) if len(pages) >= _FEW_PAGES else overall
        slight, short = min(50, usual / 3), min(100, usual / 5)
        # Where many pages are short, as the sections of a law are, short is no sign.
        if survey.is_usual(sum(slight <= readings[page.path].words < short for page in pages), pages, 1 / 30):
            short = slight
        stub = min(slight, usual / 4)
        if survey.is_usual(sum(readings[page.path].words < stub for page in pages), pages, _RARE):
            stub = 0
        for page in pages:
            reading, count = readings[page.path], len(survey.linkers[page.path])
            limit = max(slight, short) if count >= _MUCH_LINKED else min(slight, _NEXT_TO_NOTHING)
            # A site's signpost and a dated announcement are complete in a sentence or two.
            if not (page.topic.is_published or is_dated(page)):
                limit = max(limit, stub)
            is_bare = not reading.words and len(pages) < _FEW_PAGES
            if not (reading.shows_more or survey.is_list(page.path)) and (reading.words < limit or is_bare):
                found.append(_item(survey, page, reading.words))
    return ranked(found)


def _item(survey: WikiSurvey, page: Page, words: int) -> Item:
    path, linkers = survey.shown(page.path), survey.linkers[page.path]
    reason = f"{plural(words, 'word') if words else 'no text'}; {linked_from(len(linkers))}"
    related = tuple(map(survey.shown, linkers))
    if linkers:
        return Item(path, reason, "expand it from the pages that link to it", len(linkers), path, related)
    removal = command("rm", path) if survey.is_committed(page.path) else None
    return Item(path, reason, "write it, or remove it", 0, path, command=removal)
