"""Articles that a page names but does not link to."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

from kbcheck.kb.documents import stem_of
from kbcheck.kb.keys import MERGED_LISTS
from kbcheck.kb.statuses import SKIPPED_USER_KEY
from kbcheck.links.link_style import can_be_linked, shortest_target
from kbcheck.pages.record import HIDDEN_BLOCK, INDEX_PAGE, RELATED_LIST, RELATED_OTHER, Mention, Term
from kbcheck.pages.roles import SOURCE
from kbcheck.rules.base.actions import AddRelated, Fix, LinkInPlace
from kbcheck.rules.base.finding import NOTICE, Cause, Finding, Rule, shortened
from kbcheck.rules.base.page import Context, Family, Page
from kbcheck.text.chars import is_cjk
from kbcheck.text.terms import term_key, tokens_of
from kbcheck.topics.topic import Topic

UNLINKED_MENTION = Rule(
    "unlinked-mention",
    NOTICE,
    "A page names an article by its title or alias, and does not link to it.",
    "Links are how people and agents get from one page to the next. The first mention is reported, unless the "
    "body or a relation list links to the article (`concepts` does not count); `subject` is the article's path. A "
    "kb topic reports every mention, less those that a person rejected in kb's review. Other layouts report only "
    "likely ones: in the author's own prose, of a term that names one article and is not everyday vocabulary, "
    "and not part of a longer name. The settings `mentions` and `ignore-terms` change that.",
    bad={"wiki/Queen excluder.md": "# Queen excluder\n", "wiki/Hive.md": "Lay a queen excluder on top.\n"},
    good={"wiki/Hive.md": "Lay a [[Queen excluder|queen excluder]] on top.\n"},
    fix="Safe, for a likely mention on a body that `kb link` has not judged: appends the article to `related` "
    "(outside kb topics, only where the page has that list). Unsafe: links the mention in place, in the vault's "
    "own style.",
    subject_is_path=True,
)


class Claim(NamedTuple):
    """One article's hold on a term."""

    article: str
    term: Term
    name: str
    """The article's path within its topic."""
    spellings: frozenset[str] | None
    """The spellings that make a mention likely; None if any does."""
    tags: frozenset[str]
    """If there are any, a German page with tags must share one."""
    cause: Cause


def check_page(page: Page) -> Iterator[Finding]:
    scan = page.index.scan(page.path)
    if not scan:
        return
    topic = page.topic
    space = topic.space_of(page.path)
    linked = {found.path for link, found in page.links if not link.key or _is_relation(topic, link.key)}
    linked.add(page.path)
    reports_all = topic.mentions == "all"
    first: dict[str, tuple[Mention, Claim, bool]] = {}
    likely_articles = set()
    for key, mentions in scan.items():
        claims = page.context.once(_claims, topic, space, key)
        for claim in claims:
            if claim.article in linked:
                continue
            likely = _first_likely(page, space, claim, mentions) if len(claims) == 1 else None
            if likely:
                likely_articles.add(claim.article)
            mention = mentions[0] if reports_all else likely
            if mention and (claim.article not in first or mention.span < first[claim.article][0].span):
                first[claim.article] = mention, claim, len(claims) == 1
    rejected = page.vault.reviews(topic).rejected_links if topic.is_kb and first else ()
    for article, (mention, claim, is_sole) in first.items():
        if (topic.relative(page.path), claim.name) not in rejected:
            yield _finding(page, mention, claim, is_likely=article in likely_articles, is_sole=is_sole)


def _is_relation(topic: Topic, key: str) -> bool:
    return key in MERGED_LISTS or (not topic.is_kb and key != "concepts")


def _claims(context: Context, topic: Topic, space: str, key: str) -> list[Claim]:
    index = context.vault.index(topic)
    claims = []
    for article in index.claimants(space, key):
        record = index.record(article)
        assert record
        terms = [term for term in record.terms if term.key == key]
        declared = topic.layout == "wiki" and any(term.is_alias for term in terms)
        spellings = None if declared or _is_phrase(key) else frozenset(_distinctive(terms))
        name = topic.relative(article)
        message = f"{{count}} pages mention `{shortened(terms[0].spelling)}` and do not link to {name}"
        advice = "name a page on the command line to see its mention; `ignore-terms` drops a term that is too common"
        # German gives every noun a capital, so there it says nothing about which sense is meant.
        is_noun = spellings is not None and all(spelling.istitle() for spelling in spellings)
        tags = frozenset(record.german_tags if is_noun else ())
        claims.append(
            Claim(article, terms[0], name, spellings, tags, Cause(article, terms[0].span, message, advice, 6))
        )
    return claims


def _is_phrase(key: str) -> bool:
    tokens = tokens_of(key)
    ideographs = sum(is_cjk(token[0]) for token in tokens)
    words = [token for token in tokens if token[0].isalnum() and not is_cjk(token[0])]
    return ideographs >= 4 or (len(words) + bool(ideographs) > 1 and not "".join(words).isdecimal())


def _distinctive(terms: list[Term]) -> Iterator[str]:
    """A single word is likely meant only if it has a capital, and is spelled just so."""
    return (_letters(term.spelling) for term in terms if term.spelling != term.spelling.lower())


def _letters(spelling: str) -> str:
    return (
        spelling
        if spelling.isalnum() and spelling.isascii()
        else "".join(filter(str.isalnum, normalize("NFC", spelling)))
    )


def _first_likely(page: Page, space: str, claim: Claim, mentions: list[Mention]) -> Mention | None:
    key = claim.term.key
    if page.index.terms[space][key] > page.index.common_above(space) or INDEX_PAGE in page.record.traits:
        return None
    if page.record.role == SOURCE and not page.topic.is_kb:
        return None
    if claim.tags and page.record.german_tags and claim.tags.isdisjoint(page.record.german_tags):
        return None
    for mention in mentions:
        if mention.is_plain and (claim.spellings is None or _letters(mention.text) in claim.spellings):
            return None if key in _own_names(page.path, page.record.title) else mention
    return None


@lru_cache(maxsize=1)
def _own_names(path: str, title: str) -> set[str | None]:
    stem = stem_of(path)
    return {term_key(title), term_key(stem), term_key(stem.replace("-", " ").replace("_", " "))}


def _finding(page: Page, mention: Mention, claim: Claim, *, is_likely: bool, is_sole: bool) -> Finding:
    topic, traits = page.topic, page.record.traits
    fixes = []
    withheld = None
    if is_sole and can_be_linked(claim.name) and (topic.is_kb or page.record.role != SOURCE):
        if is_likely and (_may_relate_in_kb(page) if topic.is_kb else RELATED_LIST in traits):
            if RELATED_OTHER in traits:
                withheld = SKIPPED_USER_KEY
            else:
                fixes.append(Fix(AddRelated(claim.article), is_safe=True))
        if mention.can_link:
            fixes.append(Fix(LinkInPlace(mention.span, claim.article, mention.in_table), is_safe=False))
    advice = "link it here"
    if topic.is_kb:
        advice = f'add "[[{page.context.once(_target, topic, claim.article)}]]" to `related`'
    return Finding(
        UNLINKED_MENTION.name,
        NOTICE,
        page.path,
        mention.span,
        f"`{shortened(mention.text)}` mentions {claim.name}, which this page does not link to",
        f'{advice}, or add `kbcheck-ignore: ["unlinked-mention:{claim.name}"]`',
        claim.name,
        fixes=tuple(fixes),
        cause=claim.cause,
        other=claim.article,
        withheld=withheld,
    )


def _may_relate_in_kb(page: Page) -> bool:
    """A mention that `kb link` saw and turned down leaves no trace, so it must not be second-guessed."""
    row = page.row
    was_judged = row is not None and "link" in row.banks and row.judged_body("link") == page.record.body_hash
    return not was_judged and HIDDEN_BLOCK not in page.record.traits


def _target(context: Context, topic: Topic, article: str) -> str:
    return shortest_target(context.vault.resolver, topic, topic.root, article) or article


FAMILY = Family((UNLINKED_MENTION,), check_page)
