"""Pages that nothing leads to, and pages that double each other."""

from collections.abc import Iterator

from kbcheck.index.postings import BODY
from kbcheck.pages.record import BLANK_BODY, INDEX_PAGE, STUB, UNPARSED, Record, Term
from kbcheck.pages.roles import ARTICLE, SOURCE, SUMMARY
from kbcheck.rules.base.finding import NOTICE, Finding, Rule, shortened
from kbcheck.rules.base.page import Context, Family, Page
from kbcheck.text.spans import FILE_START
from kbcheck.topics.topic import Topic

ORPHAN = Rule(
    "orphan",
    NOTICE,
    "No other page links to an article.",
    "It can be found only by searching. Any link counts, from a body or frontmatter, from an index or another "
    "topic; the article's links to itself do not.",
    bad={"wiki/index.md": "- [[Hive]]\n", "wiki/Hive.md": "A box.\n", "wiki/Smoker.md": "A tin.\n"},
    good={"wiki/index.md": "- [[Hive]]\n- [[Smoker]]\n"},
)
DUPLICATE_DOCUMENT = Rule(
    "duplicate-document",
    NOTICE,
    "Two documents of a topic have the same body.",
    "The copies will drift apart, and kb pays to judge each. Every copy but the first by path is reported, with "
    "the first as `subject`. Empty bodies, stubs and symlinks do not count.",
    bad={"wiki/Hive.md": "A box for bees.\n", "wiki/Skep.md": "A box for bees.\n"},
    good={"wiki/Skep.md": None},
    subject_is_path=True,
)
ALIAS_COLLISION = Rule(
    "alias-collision",
    NOTICE,
    "An article's alias is also the alias or title of another.",
    "A mention of the term could then mean either, so no fix can link it. `subject` is the alias.",
    bad={
        "wiki/Hive.md": "---\naliases: [Bee box]\n---\nWood.\n",
        "wiki/Nuc.md": "---\naliases: [bee box]\n---\nCard.\n",
    },
    good={"wiki/Nuc.md": "---\naliases: [Small bee box]\n---\nCard.\n"},
)


def check_page(page: Page) -> Iterator[Finding]:
    record = page.record
    if record.role not in (ARTICLE, SUMMARY, SOURCE) or page.path in page.vault.tree.symlinks:
        return
    is_article = record.role != SOURCE and INDEX_PAGE not in record.traits and bool(record.body_hash)
    if is_article and not any(page.vault.pages_linking_to(page.path)):
        advice = "link to it from the index or from a related page"
        yield Finding(ORPHAN.name, NOTICE, page.path, FILE_START, "no other page links here", advice)
    if _may_be_duplicate(record) and len(page.index.postings.get(BODY + record.body_hash)) > 1:
        original = page.context.once(_original, page.topic, record.body_hash)
        if original != page.path:
            yield Finding(
                DUPLICATE_DOCUMENT.name,
                NOTICE,
                page.path,
                (record.body_line, 1, record.body_line, 1),
                f"it has the same body as {page.name_of(original)}",
                "keep one, and link to it",
                page.name_of(original),
                other=original,
            )
    for term in {term.key: term for term in reversed(record.terms) if term.is_alias}.values():
        if rival := _rival(page, term):
            message = f"the alias `{shortened(term.spelling)}` also names {page.name_of(rival)}"
            advice = "remove it from one of them, or merge the articles"
            yield Finding(
                ALIAS_COLLISION.name,
                NOTICE,
                page.path,
                term.span,
                message,
                advice,
                term.spelling,
                other=rival,
            )


def _may_be_duplicate(record: Record) -> bool:
    has_prose = bool(record.body_hash) and not {BLANK_BODY, STUB, UNPARSED}.intersection(record.traits)
    return has_prose and record.role in (ARTICLE, SUMMARY, SOURCE)


def _original(context: Context, topic: Topic, body_hash: str) -> str:
    index, symlinks = context.vault.index(topic), context.vault.tree.symlinks
    records = (
        (path, index.record(path)) for path in index.postings.get(BODY + body_hash) if path not in symlinks
    )
    return next(path for path, record in records if record and _may_be_duplicate(record))


def _rival(page: Page, alias: Term) -> str | None:
    """A title has the better claim; between two aliases, the first path has."""
    for path in page.index.claimants(page.topic.space_of(page.path), alias.key):
        if path == page.path or path in page.vault.tree.symlinks:
            continue
        if page.topic.space_of(path) == page.topic.space_of(page.path):
            record = page.index.record(path)
            assert record
            if path < page.path or any(term.key == alias.key and not term.is_alias for term in record.terms):
                return path
    return None


FAMILY = Family((ORPHAN, DUPLICATE_DOCUMENT, ALIAS_COLLISION), check_page)
