"""Articles that a page names but does not link to.

A link in the body or in a relation list answers a mention. One in `concepts` does not.
"""

from collections.abc import Iterator

from kbcheck.kb.keys import MERGED_LISTS
from kbcheck.kb.rows import Row
from kbcheck.kb.statuses import SKIPPED_USER_KEY
from kbcheck.links.link_style import can_be_linked
from kbcheck.links.lookup import Resolution
from kbcheck.pages.names import link_name, link_path, name_key
from kbcheck.pages.page_names import ID
from kbcheck.pages.record import HIDDEN_BLOCK, PLAIN, RELATED_LIST, RELATED_OTHER, Link, Mention
from kbcheck.pages.roles import ARTICLE, SOURCE, SUMMARY
from kbcheck.rules.base import reads
from kbcheck.rules.base.actions import AddRelated, Fix, LinkInPlace
from kbcheck.rules.base.finding import NOTICE, Problem, shortened
from kbcheck.rules.base.page import Page
from kbcheck.rules.base.rule import Rule
from kbcheck.rules.prose.likely_mentions import (
    Candidate,
    candidates_for,
    first_likely,
    is_everyday_spelling,
    is_spelled_as_named,
)
from kbcheck.system.paths import without_page_ending
from kbcheck.text.terms import term_key
from kbcheck.topics.topic import Topic


class UnlinkedMention(Rule):
    name = "unlinked-mention"
    severity = NOTICE
    summary = "A page names an article by its title or alias, and does not link to it."
    why = (
        "Links are how people and agents get from one page to the next. The first mention on a page is reported, "
        "and `subject` is the article's path. A kb topic reports every mention that nobody rejected in kb's review, "
        "and other layouts only the likely ones. The settings `mentions` and `ignore-terms` change that."
    )
    bad = {"wiki/Queen excluder.md": "# Queen excluder\n", "wiki/Hive.md": "Lay a queen excluder on top.\n"}
    good = {"wiki/Hive.md": "Lay a [[Queen excluder|queen excluder]] on top.\n"}
    fix = (
        "Safe, in a kb topic: appends the article to `related`, for a likely mention that has the name's capitals, on "
        "a body that `kb link` has not judged. Unsafe: links the mention in place, in the vault's own style. Where it "
        "cannot, and the page has a `related` list of files, it appends the article to that."
    )
    subject_is_path = True
    reads = (reads.FRONTMATTER, reads.LINKS, reads.TERMS, reads.MENTIONS, reads.REVIEWS, reads.ADVICE)
    roles = (ARTICLE, SUMMARY, SOURCE)

    def check_page(self, page: Page) -> Iterator[Problem]:
        scan, topic = {key: mentions for key, mentions in page.mentions.items() if mentions}, page.topic
        if not scan:
            return
        links = [(link, found) for link, found in page.links if not link.key or _is_relation(topic, link.key)]
        linked = {page.path, *(path for _, found in links for path in _files_meant(found))}
        dead = [link for link, found in links if not (found.path or found.is_opaque or link.cites_source)]
        dead_names, dead_terms = set(map(link_name, dead)), set(map(_term_spelled_by, dead))
        first: dict[str, tuple[Mention, Candidate, bool]] = {}
        likely_articles = set()
        for key, mentions in scan.items():
            candidates = page.once(candidates_for, page.space, key)
            for candidate in candidates:
                article = candidate.article
                if article in linked:
                    continue
                if dead and (key in dead_terms or name_key(article) in dead_names):
                    continue
                likely = first_likely(page, candidate, mentions) if len(candidates) == 1 else None
                if likely and is_spelled_as_named(candidate, likely):
                    likely_articles.add(article)
                mention = mentions[0] if topic.mentions == "all" else likely
                if mention and (article not in first or mention.span < first[article][0].span):
                    first[article] = mention, candidate, len(candidates) == 1
        rejected = page.rejected_links if topic.policy.keeps_state_log and first else ()
        for article, (mention, candidate, is_sole) in first.items():
            if (topic.relative(page.path), candidate.name) not in rejected:
                yield _problem(
                    page, mention, candidate, is_likely=article in likely_articles, is_sole=is_sole
                )


def _files_meant(found: Resolution) -> tuple[str | None, ...]:
    """The file that a link reaches, those that it may as well mean, and one that a setting would let it reach."""
    return found.path, *found.rivals, found.cure.path if found.cure else None


def _term_spelled_by(link: Link) -> str | None:
    return term_key(without_page_ending(link_path(link.form, link.target).rpartition("/")[2]))


def _is_relation(topic: Topic, key: str) -> bool:
    return key in MERGED_LISTS or (not topic.policy.has_fixed_keys and key != "concepts")


def _problem(
    page: Page, mention: Mention, candidate: Candidate, *, is_likely: bool, is_sole: bool
) -> Problem:
    topic, traits, adviser = page.topic, page.record.traits, page.adviser
    fixes = []
    withheld = None
    if adviser and is_sole and can_be_linked(candidate.name) and not page.is_kept_as_captured:
        may_relate = (
            _may_relate_in_kb(page, adviser.row())
            if topic.policy.keeps_state_log
            else RELATED_LIST in traits and candidate.is_sure and page.derived(_relates_by_file)
        )
        if is_likely and may_relate:
            if RELATED_OTHER in traits:
                withheld = SKIPPED_USER_KEY
            else:
                fixes.append(Fix(AddRelated(candidate.article), is_safe=topic.policy.has_fixed_keys))
        if mention.can_link and not is_everyday_spelling(candidate, mention):
            fixes.append(Fix(LinkInPlace(mention.span, candidate.article, mention.in_table), is_safe=False))
    advice = "link it here"
    if topic.policy.has_fixed_keys and adviser:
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


def _relates_by_file(page: Page) -> bool:
    """Whether `related` names files. It may instead hold ids or keywords, which some program reads."""
    items = [(link, found) for link, found in page.links if link.key == "related"]
    if not items:
        return all(kind != ID for kind, _ in page.record.names)
    files = sum(
        link.form != PLAIN or bool(found.path and link_name(link) == name_key(found.path))
        for link, found in items
    )
    return 2 * files >= len(items)


def _may_relate_in_kb(page: Page, row: Row | None) -> bool:
    """A mention that `kb link` saw and turned down leaves no trace, so it must not be second-guessed."""
    was_judged = row is not None and "link" in row.banks and row.judged_body("link") == page.record.body_hash
    return not was_judged and HIDDEN_BLOCK not in page.record.traits
