"""The settings about links, from the findings that they cure."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from kbcheck.config import LINK_SPELLINGS
from kbcheck.links.lookup import Resolution
from kbcheck.pages.record import EMBED, MARKDOWN, Link
from kbcheck.rules.base.finding import Finding, plural, shortened
from kbcheck.rules.links.external_sources import cites_a_document
from kbcheck.rules.links.lenient_links import FOLLOWED_BY_OBSIDIAN
from kbcheck.setup.inferring.patterns import can_be_named
from kbcheck.setup.inferring.survey import Proposal, Survey
from kbcheck.setup.inferring.toml_text import Setting
from kbcheck.setup.worthwhile import is_worth_a_setting
from kbcheck.topics.topic import Topic

PREFIXES, SPELLING, UNWRITTEN_LINKS = "link-prefixes", "link-spelling", "unwritten-links"
EXTERNAL_SOURCES, DIALECT = "external-sources", "dialect"

_FEWEST_LENIENT_LINKS = 3
_FEWEST_PAGES_OF_A_VAULT = 3
_WAYS = {
    "hyphens": "take a space and a hyphen for the same",
    "titles": "name a page by its title",
    "aliases": "name a page by an alias",
    "root": "start at the wiki's folder",
}

Habit = tuple[Topic, list[Finding]]


def propose_dialect(survey: Survey) -> Proposal | None:
    """An Obsidian vault whose settings were never committed, if reading it as plain raises false alarms."""
    if survey.config.dialect or any(
        topic.dialect != "plain" or topic.tool_folder != topic.root for topic in survey.topics
    ):
        return None
    marked = {
        topic.root: sum(any(map(_is_obsidians, record.links)) for record in survey.records(topic).values())
        for topic in survey.topics
        if sum(one.reason in FOLLOWED_BY_OBSIDIAN for one in survey.findings[topic.root])
        >= _FEWEST_LENIENT_LINKS
    }
    vaults = {root: pages for root, pages in marked.items() if pages >= _FEWEST_PAGES_OF_A_VAULT}
    comment = f"{sum(vaults.values()):,} pages have Obsidian's block references, embeds or pasted images."
    return Proposal(Setting((DIALECT,), "obsidian", [comment]), frozenset(vaults)) if vaults else None


def _is_obsidians(link: Link) -> bool:
    return (
        link.fragment.startswith(("^", "%5E"))
        or (link.form != MARKDOWN and bool(link.flags & EMBED))
        or "Pasted image 2" in link.target.replace("%20", " ")
    )


def propose_prefixes(survey: Survey) -> Proposal | None:
    habits = list(_habits(survey, PREFIXES))
    uses = Counter(
        found.missing_prefix
        for _, found in _links(survey, habits)
        if found.missing_prefix and can_be_named("".join(found.missing_prefix))
    )
    prefixes, comments = dict(survey.config.link_prefixes), []
    for (prefix, folder), count in uses.most_common():
        if prefix not in prefixes:
            prefixes[prefix] = folder
            comments.append(f"`{prefix}` stands for {folder or 'the top folder'} in {plural(count, 'link')}.")
    return _proposal(Setting((PREFIXES,), prefixes, comments), habits) if comments else None


def propose_spellings(survey: Survey) -> Proposal | None:
    habits = list(_habits(survey, SPELLING))
    links = defaultdict(list)
    for link, found in _links(survey, habits):
        if found.cure:
            links[found.cure.spelling].append(link)
    comments = [
        f"{len(same):,} links {_WAYS[name]}, such as `{shortened(same[0].target, 60)}`."
        for name, same in links.items()
    ]
    value = [name for name in LINK_SPELLINGS if name in links or name in survey.config.link_spelling]
    return _proposal(Setting((SPELLING,), value, comments), habits) if habits else None


def propose_external_sources(survey: Survey) -> Proposal | None:
    habits = [habit for habit in _habits(survey, EXTERNAL_SOURCES) if _lacks_most_sources(survey, habit[0])]
    pages = {finding.path for _, findings in habits for finding in findings}
    comment = f"{plural(len(pages), 'page')} name their sources, and the repository holds none."
    return _proposal(Setting((EXTERNAL_SOURCES,), True, [comment]), habits) if habits else None


def _lacks_most_sources(survey: Survey, topic: Topic) -> bool:
    """Where most citations reach a page, the rest are slips."""
    are_absent = [
        found.path in (None, path)
        for path, record in survey.records(topic).items()
        for link, found in survey.vault.links(path)
        if cites_a_document(link, record.role)
    ]
    return 2 * sum(are_absent) > len(are_absent)


def propose_unwritten(survey: Survey) -> Proposal | None:
    """Make warnings of the errors. It never writes "off", which would hide misspelt links too."""
    habits = list(_habits(survey, UNWRITTEN_LINKS))
    findings = [finding for _, found in habits for finding in found]
    pages, names = {finding.path for finding in findings}, {finding.subject for finding in findings}
    comment = (
        f"{plural(len(findings), 'link')} on {plural(len(pages), 'page')} go to {plural(len(names), 'page')} "
        "that nobody has written yet. A link that a change breaks is still an error."
    )
    return _proposal(Setting((UNWRITTEN_LINKS,), "warning", [comment]), habits) if habits else None


def _proposal(setting: Setting, habits: list[Habit]) -> Proposal:
    return Proposal(setting, frozenset(topic.root for topic, _ in habits))


def _habits(survey: Survey, setting: str) -> Iterator[Habit]:
    for topic in survey.topics:
        by_cause = defaultdict(list)
        for finding in survey.findings[topic.root]:
            if finding.cause and finding.cause.setting == setting:
                by_cause[finding.cause.key].append(finding)
        documents = len(survey.vault.index(topic).documents())
        yield from (
            (topic, findings) for findings in by_cause.values() if is_worth_a_setting(findings, documents)
        )


def _links(survey: Survey, habits: list[Habit]) -> Iterator[tuple[Link, Resolution]]:
    places = {(finding.path, finding.span) for _, findings in habits for finding in findings}
    for path in sorted({path for path, _ in places}):
        yield from ((link, found) for link, found in survey.vault.links(path) if (path, link.span) in places)
