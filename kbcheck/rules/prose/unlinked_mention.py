"""Articles that a page names but does not link to."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

from kbcheck.kb.documents import stem_of
from kbcheck.kb.keys import MERGED_LISTS
from kbcheck.kb.rows import Row
from kbcheck.kb.statuses import SKIPPED_USER_KEY
from kbcheck.links.link_style import can_be_linked
from kbcheck.pages.record import HIDDEN_BLOCK, INDEX_PAGE, RELATED_LIST, RELATED_OTHER, Mention, Term
from kbcheck.pages.roles import ARTICLE, SOURCE, SUMMARY
from kbcheck.rules.base import reads
from kbcheck.rules.base.actions import AddRelated, Fix, LinkInPlace
from kbcheck.rules.base.finding import NOTICE, Cause, Problem, shortened
from kbcheck.rules.base.page import Page
from kbcheck.rules.base.rule import Rule
from kbcheck.rules.base.topic_view import TopicView
from kbcheck.text.chars import is_cjk
from kbcheck.text.terms import term_key, tokens_of
from kbcheck.topics.topic import Topic


class Candidate(NamedTuple):
    """An article that a term may mean."""

    article: str
    term: Term
    name: str
    """The article's path within its topic."""
    spellings: frozenset[str] | None
    """The spellings that make a mention likely; None if any does."""
    tags: frozenset[str]
    """If there are any, a German page with tags must share one."""
    cause: Cause


class UnlinkedMention(Rule):
    name = "unlinked-mention"
    severity = NOTICE
    summary = "A page names an article by its title or alias, and does not link to it."
    why = (
        "Links are how people and agents get from one page to the next. The first mention is reported, unless the "
        "body or a relation list links to the article (`concepts` does not count); `subject` is the article's path. A "
        "kb topic reports every mention, less those that a person rejected in kb's review. Other layouts report only "
        "likely ones: in the author's own prose, of a term that names one article and is not everyday vocabulary, "
        "and not part of a longer name. The settings `mentions` and `ignore-terms` change that."
    )
    bad = {"wiki/Queen excluder.md": "# Queen excluder\n", "wiki/Hive.md": "Lay a queen excluder on top.\n"}
    good = {"wiki/Hive.md": "Lay a [[Queen excluder|queen excluder]] on top.\n"}
    fix = (
        "Safe, for a likely mention on a body that `kb link` has not judged: appends the article to `related` "
        "(outside kb topics, only where the page has that list). Unsafe: links the mention in place, in the vault's "
        "own style."
    )
    subject_is_path = True
    reads = (reads.FRONTMATTER, reads.LINKS, reads.TERMS, reads.MENTIONS, reads.REVIEWS, reads.ADVICE)
    roles = (ARTICLE, SUMMARY, SOURCE)

    def check_page(self, page: Page) -> Iterator[Problem]:
        scan, topic = page.mentions, page.topic
        if not scan:
            return
        linked = {found.path for link, found in page.links if not link.key or _is_relation(topic, link.key)}
        linked.add(page.path)
        first: dict[str, tuple[Mention, Candidate, bool]] = {}
        likely_articles = set()
        for key, mentions in scan.items():
            candidates = page.once(_candidates, page.space, key)
            for candidate in candidates:
                article = candidate.article
                if article in linked:
                    continue
                likely = _first_likely(page, candidate, mentions) if len(candidates) == 1 else None
                if likely:
                    likely_articles.add(article)
                mention = mentions[0] if topic.mentions == "all" else likely
                if mention and (article not in first or mention.span < first[article][0].span):
                    first[article] = mention, candidate, len(candidates) == 1
        rejected = page.rejected_links if topic.is_kb and first else ()
        for article, (mention, candidate, is_sole) in first.items():
            if (topic.relative(page.path), candidate.name) not in rejected:
                yield _problem(
                    page, mention, candidate, is_likely=article in likely_articles, is_sole=is_sole
                )


def _is_relation(topic: Topic, key: str) -> bool:
    return key in MERGED_LISTS or (not topic.is_kb and key != "concepts")


def _candidates(view: TopicView, space: str, key: str) -> list[Candidate]:
    candidates = []
    for claim in view.claims(space, key):
        terms = claim.terms
        declared = view.topic.layout == "wiki" and any(term.is_alias for term in terms)
        spellings = None if declared or _is_phrase(key) else frozenset(_distinctive(terms))
        name = view.topic.relative(claim.article)
        message = f"{{count}} pages mention `{shortened(terms[0].spelling)}` and do not link to {name}"
        advice = "name a page on the command line to see its mention; `ignore-terms` drops a term that is too common"
        # German gives every noun a capital, so there it says nothing about which sense is meant.
        is_noun = spellings is not None and all(spelling.istitle() for spelling in spellings)
        tags = frozenset(claim.german_tags if is_noun else ())
        cause = Cause(claim.article, terms[0].span, message, advice, fold_from=6)
        candidates.append(Candidate(claim.article, terms[0], name, spellings, tags, cause))
    return candidates


def _is_phrase(key: str) -> bool:
    tokens = tokens_of(key)
    ideographs = sum(is_cjk(token[0]) for token in tokens)
    words = [token for token in tokens if token[0].isalnum() and not is_cjk(token[0])]
    return ideographs >= 4 or (len(words) + bool(ideographs) > 1 and not "".join(words).isdecimal())


def _distinctive(terms: Iterable[Term]) -> Iterator[str]:
    """A single word is likely meant only if it has a capital, and is spelled just so."""
    return (_letters(term.spelling) for term in terms if term.spelling != term.spelling.lower())


def _letters(spelling: str) -> str:
    return (
        spelling
        if spelling.isalnum() and spelling.isascii()
        else "".join(filter(str.isalnum, normalize("NFC", spelling)))
    )


def _first_likely(page: Page, candidate: Candidate, mentions: list[Mention]) -> Mention | None:
    key = candidate.term.key
    if page.is_common(page.space, key) or INDEX_PAGE in page.record.traits:
        return None
    if page.is_kept_as_captured:
        return None
    if candidate.tags and page.record.german_tags and candidate.tags.isdisjoint(page.record.german_tags):
        return None
    for mention in mentions:
        if mention.is_plain and (
            candidate.spellings is None or _letters(mention.text) in candidate.spellings
        ):
            return None if key in _own_names(page.path, page.record.title) else mention
    return None


@lru_cache(maxsize=1)
def _own_names(path: str, title: str) -> set[str | None]:
    stem = stem_of(path)
    return {term_key(title), term_key(stem), term_key(stem.replace("-", " ").replace("_", " "))}


def _problem(
    page: Page, mention: Mention, candidate: Candidate, *, is_likely: bool, is_sole: bool
) -> Problem:
    topic, traits, adviser = page.topic, page.record.traits, page.adviser
    fixes = []
    withheld = None
    if adviser and is_sole and can_be_linked(candidate.name) and not page.is_kept_as_captured:
        if is_likely and (_may_relate_in_kb(page, adviser.row()) if topic.is_kb else RELATED_LIST in traits):
            if RELATED_OTHER in traits:
                withheld = SKIPPED_USER_KEY
            else:
                fixes.append(Fix(AddRelated(candidate.article), is_safe=True))
        if mention.can_link:
            fixes.append(Fix(LinkInPlace(mention.span, candidate.article, mention.in_table), is_safe=False))
    advice = "link it here"
    if topic.is_kb and adviser:
        advice = f'add "[[{adviser.wikilink_target(candidate.article) or candidate.article}]]" to `related`'
    return Problem(
        mention.span,
        f"`{shortened(mention.text)}` mentions {candidate.name}, which this page does not link to",
        f'{advice}, or add `kbcheck-ignore: ["unlinked-mention:{candidate.name}"]`',
        subject=candidate.name,
        fixes=tuple(fixes),
        cause=candidate.cause,
        other=candidate.article,
        withheld=withheld,
    )


def _may_relate_in_kb(page: Page, row: Row | None) -> bool:
    """A mention that `kb link` saw and turned down leaves no trace, so it must not be second-guessed."""
    was_judged = row is not None and "link" in row.banks and row.judged_body("link") == page.record.body_hash
    return not was_judged and HIDDEN_BLOCK not in page.record.traits
