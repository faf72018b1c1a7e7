"""Pages that others link to, and nobody has written."""

import os
from collections import Counter, defaultdict

from kbcheck.health.item import Item, command, ranked
from kbcheck.health.spelling import name_words
from kbcheck.health.survey import WikiSurvey, linked_from
from kbcheck.kb.documents import stem_of
from kbcheck.pages.names import link_name, link_path, name_key
from kbcheck.pages.record import WIKILINK, Link
from kbcheck.pages.roles import SUMMARY, is_period
from kbcheck.pages.vocabulary import FOLDER_PAGES
from kbcheck.rules.base.page import Page
from kbcheck.rules.links.dead_link import wants_a_page
from kbcheck.system.paths import folder_of, is_markdown, is_within, without_page_ending
from kbcheck.text.word_counts import count_words
from kbcheck.topics.discovery import paths_under

_HEADLINE_WORDS = 4
_KINDS = ("concept", "entity", "general", "overview", "page", "summary", "topic")


def items(survey: WikiSurvey) -> list[Item]:
    wishes: defaultdict[tuple[str, str, str], dict[str, str]] = defaultdict(dict)
    for page in (*survey.pages.values(), *survey.hubs):
        for link, found in page.links if survey.workspace.selects(page.path) else ():
            if not found.path and not _cites(survey, page, link) and wants_a_page(page, link, found):
                name = without_page_ending(link_path(link.form, link.target).rpartition("/")[2])
                if (
                    name
                    and name.lower() not in FOLDER_PAGES
                    and not is_period(name)
                    and not _is_misspelt(survey, page, link)
                ):
                    wishes[page.topic.root, page.space, link_name(link)].setdefault(page.path, name)
    headlines = _headlines(survey) if wishes else ""
    places = Counter(key for _, _, key in wishes)
    by_name: defaultdict[tuple[str, ...], list[Page]] = defaultdict(list)
    for page in survey.pages.values() if wishes else ():
        by_name[page.topic.root, page.space, *name_words(stem_of(page.path))].append(page)
    works = []
    for (root, space, key), linkers in wishes.items():
        name = Counter(linkers.values()).most_common(1)[0][0]
        meant = _page_meant(by_name, (root, space), name)
        # A page that links to a longer form of its own name means another page.
        is_meant = meant is not None and meant not in linkers
        works.append(_item(survey, name, linkers, meant if is_meant else None, is_alone=places[key] == 1))
    return ranked([item for item in works if not _is_shortened(item.subject, headlines)])


def _cites(survey: WikiSurvey, page: Page, link: Link) -> bool:
    """A source that is missing is not a page to write, nor is a file that a wikilink gives with its ending."""
    if link.form == WIKILINK and is_markdown(link.target):
        return True
    reading = survey.readings.get(page.path)
    return bool(reading and any(link.line in lines for lines in reading.source_sections))


def _is_misspelt(survey: WikiSurvey, page: Page, link: Link) -> bool:
    """Whether the page is there, in another folder or under a name like this one."""
    namesakes = filter(survey.pages.__contains__, survey.vault.catalog.names.get(link_name(link)))
    return any(
        survey.pages[path].topic is page.topic and survey.pages[path].space == page.space
        for path in namesakes
    ) or (survey.context.suggestions.for_link(page.topic, page.path, link) is not None)


def _headlines(survey: WikiSurvey) -> str:
    """The names of sources and their summaries, without a leading date, each between line feeds."""
    summaries = [page for page in survey.pages.values() if page.record.role == SUMMARY]
    folders = (folder for topic in survey.topics for folder in topic.source_folders)
    paths = [path for folder in folders for path in paths_under(survey.vault.tree.paths, folder)]
    paths += (page.path for page in summaries)
    names = [
        *(stem_of(path).lstrip("0123456789-_ ") for path in paths),
        *(one.record.title for one in summaries),
    ]
    return "".join(f"\n{''.join(name_words(name))}\n" for name in names)


def _is_shortened(name: str, headlines: str) -> bool:
    """Whether it is a source's name without the date, or the start of a long one, as an agent recalls that."""
    words = name_words(name)
    ending = "" if count_words(" ".join(words)) >= _HEADLINE_WORDS else "\n"
    return f"\n{''.join(words)}{ending}" in headlines


def _page_meant(by_name: dict[tuple[str, ...], list[Page]], place: tuple[str, str], name: str) -> str | None:
    """The page whose name this one starts with, if it adds only words of that page's title, or one like `concept`."""
    words = name_words(name)
    for length in range(len(words) - 1, 0, -1):
        for page in by_name.get((*place, *words[:length]), ()):
            if {*name_words(page.record.title), *_KINDS}.issuperset(words[length:]):
                return page.path
    return None


def _item(survey: WikiSurvey, name: str, names: dict[str, str], meant: str | None, *, is_alone: bool) -> Item:
    linkers = sorted(names, key=lambda path: (-len(survey.linkers.get(path, ())), path))
    workspace = survey.workspace
    # `rm` takes a name for the file that has it, if any does, and looks from the working directory.
    is_only_a_name = not (survey.vault.catalog.names.get(name_key(name)) or os.path.lexists(name))
    can_unlink = is_alone and is_only_a_name and name[0] != "-" and is_within(workspace.root, workspace.cwd)
    action, line = "write it, or remove the links", command("rm", name)
    if meant:
        action = f"if {survey.shown(meant)} is meant, send the links there"
        line = command("mv", survey.shown(f"{folder_of(meant)}{name}.md"), survey.shown(meant))
    return Item(
        name,
        f"{linked_from(len(linkers))}{', such as' if linkers[1:] else ':'} {survey.shown(linkers[0])}",
        action,
        len(linkers),
        related=tuple(map(survey.shown, linkers)),
        command=line if can_unlink else None,
    )
