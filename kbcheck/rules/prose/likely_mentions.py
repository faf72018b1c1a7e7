"""Whether a mention of a term probably means its article.

A plain search for titles is wrong about half the time. A likely mention stands by itself in the author's own prose
(`text/surroundings.py`). Its term names one article, is not everyday vocabulary in the topic, and is a phrase or has
the name's capitals. Among notes it also keeps to the article's subject. A kb topic reports every mention, and uses
these tests to decide which ones a safe fix may act on.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple
from unicodedata import normalize

from kbcheck.kb.documents import stem_of
from kbcheck.pages.folder_names import is_for_any_subject
from kbcheck.pages.record import INDEX_PAGE, VERBATIM, Mention, Term
from kbcheck.pages.roles import ARTICLE, SOURCE, is_diary_entry
from kbcheck.rules.base.finding import Cause, shortened
from kbcheck.rules.base.page import Page
from kbcheck.rules.base.topic_view import TopicView
from kbcheck.system.paths import folder_of, parent_of
from kbcheck.text.chars import fold, is_cjk
from kbcheck.text.surroundings import IDEOGRAPHS_OF_A_PHRASE, is_function_word
from kbcheck.text.terms import term_key, tokens_of


class Candidate(NamedTuple):
    """An article that a term may mean."""

    article: str
    term: Term
    name: str
    """The article's path within its topic."""
    spellings: frozenset[str] | None
    """The spellings that make a mention likely; None if any does."""
    names: tuple[Term, ...]
    """The terms whose capitals a mention is held to. A file's name in lower case says nothing of them."""
    is_name: bool
    """Only its capitals tell the term from an everyday word."""
    is_sure: bool
    """The term can hardly mean anything else."""
    is_weak: bool
    """The term is one word, which only an alias in lower case makes a mention."""
    tags: frozenset[str]
    """If there are any, a German page with tags must share one."""
    cause: Cause


def candidates_for(view: TopicView, space: str, key: str) -> list[Candidate]:
    candidates = []
    is_phrase = _is_phrase(key)
    for claim in view.claims(space, key):
        # A lone parallel tree is a translation of the pages around it.
        if len(view.topic.spaces) == 1 and view.topic.space_of(claim.article) != space:
            continue
        terms = claim.terms
        name = view.topic.relative(claim.article)
        spellings = _likely_spellings(terms, is_phrase=is_phrase, takes_aliases=view.topic.layout == "wiki")
        message = f"{{count}} pages mention `{shortened(terms[0].spelling)}` and do not link to {name}"
        advice = "name a page on the command line to see its mention; `ignore-terms` drops a term that is too common"
        # German gives every noun a capital, so there it says nothing about which sense is meant.
        is_noun = spellings is not None and all(spelling.istitle() for spelling in spellings)
        candidates.append(
            Candidate(
                article=claim.article,
                term=terms[0],
                name=name,
                spellings=spellings,
                names=tuple(term for term in terms if term.is_alias or not term.spelling.islower()),
                is_name=bool(spellings) and all(term.is_alias or term.spelling.isupper() for term in terms),
                is_sure=is_phrase and any(term.is_declared for term in terms),
                is_weak=spellings is None and not is_phrase and _is_only_an_alias(key, terms),
                tags=frozenset(claim.german_tags if is_noun else ()),
                cause=Cause(f"{name}\0{key}", message, advice, (claim.article, terms[0].span)),
            )
        )
    return candidates


def first_likely(page: Page, candidate: Candidate, mentions: list[Mention]) -> Mention | None:
    key, record = candidate.term.key, page.record
    if page.is_common(page.space, key) or page.is_kept_as_captured:
        return None
    if INDEX_PAGE in record.traits or (VERBATIM in record.traits and record.role != SOURCE):
        return None
    if candidate.tags and record.german_tags and candidate.tags.isdisjoint(record.german_tags):
        return None
    if candidate.is_weak and page.is_common(page.space, key, is_weak=True):
        mentions = [mention for mention in mentions if not mention.text.islower()]
    for mention in mentions:
        is_spelled_so = candidate.spellings is None or _letters(mention.text) in candidate.spellings
        if mention.is_plain and is_spelled_so and not is_everyday_spelling(candidate, mention):
            return mention if _fits_the_page(page, candidate, mention) else None
    return None


def _fits_the_page(page: Page, candidate: Candidate, mention: Mention) -> bool:
    topic, record = page.topic, page.record
    if candidate.term.key in _own_names(page.path, record.title) or _is_two_letters(mention.text):
        return False
    is_namesake = fold(stem_of(candidate.article)) == fold(stem_of(page.path))
    if (
        record.role == ARTICLE
        and not topic.policy.has_fixed_folders
        and (is_namesake or is_diary_entry(topic.relative(page.path)))
    ):
        return False
    # A manual's one-word titles, such as `Pages`, are the everyday words of its subject.
    if topic.dialect == "site" and " " not in mention.text:
        return False
    if page.dialect.name == "dendron":
        return _fits_the_hierarchy(stem_of(page.path), stem_of(candidate.article), mention.text)
    return topic.layout != "notes" or _is_distinctive(mention.text) or _shares_a_subject(page, candidate)


def _fits_the_hierarchy(page: str, article: str, written: str) -> bool:
    """Dendron files notes by their dotted names, and itself leads from each to those above it."""
    if page.startswith(f"{article}."):
        return False
    subject, dot, _ = article.partition(".")
    return not dot or page.partition(".")[0] == subject or _is_distinctive(written)


def _is_two_letters(written: str) -> bool:
    """They stand for too many things, and mostly only qualify the next word, as in `AI model`."""
    return len(written) == 2 and written.isascii() and written.isalpha()


def _is_distinctive(written: str) -> bool:
    """A capital after the first letter shows a name, as in `DNS`, `MongoDB` or `Ada Lovelace`."""
    return any(map(str.isupper, written[1:]))


def _shares_a_subject(page: Page, candidate: Candidate) -> bool:
    """Notes are filed by subject, and in another subject the same words mean another thing."""
    home = folder_of(candidate.article)
    above = parent_of(home) if home else ""
    if page.path.startswith(home) or folder_of(page.path) == page.topic.root:
        return True
    # A manual's titles are everyday phrases of its one subject, such as `store setup`.
    if page.topic.dialect == "site":
        return False
    if above != page.topic.root and page.path.startswith(above):
        return True
    if is_for_any_subject(home.rstrip("/").rpartition("/")[2]):
        return True
    return any(found.path and folder_of(found.path) == home for _, found in page.links)


def is_everyday_spelling(candidate: Candidate, mention: Mention) -> bool:
    """Whether the mention lacks what makes the term a name, as do `may` of May, and `it works` of IT Works."""
    if candidate.is_name:
        return _letters(mention.text) not in (candidate.spellings or ())
    return bool(candidate.names) and not any(
        _has_capitals(mention.text, term.spelling, of_words=False) for term in candidate.names
    )


def is_spelled_as_named(candidate: Candidate, mention: Mention) -> bool:
    """Whether the mention has the term's capitals. A title may start each word with one; an alias means them."""
    return not candidate.names or any(
        _has_capitals(mention.text, term.spelling, of_words=term.is_alias) for term in candidate.names
    )


def _has_capitals(written: str, name: str, *, of_words: bool) -> bool:
    """Whether it has the capitals inside the name's words, and with `of_words` those that start later words."""
    name = normalize("NFC", name)
    is_capital = [
        letter.isupper() and (of_words or before.isalnum())
        for before, letter in pairwise(f" {name}")
        if letter.isalnum()
    ]
    pairs = zip(is_capital[1:], _letters(written)[1:], strict=False)
    return not any(is_needed and letter.islower() for is_needed, letter in pairs)


def _likely_spellings(
    terms: Sequence[Term], *, is_phrase: bool, takes_aliases: bool
) -> frozenset[str] | None:
    """A single word, or anything in capitals, is likely meant only if it has a capital and is spelled just so."""
    for term in terms:
        # Without its slash, a command such as `/feed` is an everyday word.
        is_word = term.spelling == term.spelling.lower() and not term.spelling.startswith("/")
        if (is_phrase and not term.spelling.isupper()) or (takes_aliases and term.is_alias and is_word):
            return None
    return frozenset(_letters(term.spelling) for term in terms if term.spelling != term.spelling.lower())


def _is_only_an_alias(key: str, terms: Sequence[Term]) -> bool:
    """A title in lower case, such as `pgvector`, shows that the word is a name."""
    return key.isalpha() and all(term.is_alias or not term.spelling.islower() for term in terms)


def _is_phrase(key: str) -> bool:
    tokens = tokens_of(key)
    ideographs = sum(is_cjk(token[0]) for token in tokens)
    words = [token for token in tokens if token[0].isalnum() and not is_cjk(token[0])]
    # `the time` says no more than `time`.
    if words and is_function_word(words[0]):
        del words[0]
    has_several = len(words) + bool(ideographs) > 1 and not "".join(words).isdecimal()
    return has_several or ideographs >= IDEOGRAPHS_OF_A_PHRASE


def _letters(spelling: str) -> str:
    return "".join(filter(str.isalnum, normalize("NFC", spelling)))


@lru_cache(maxsize=1)
def _own_names(path: str, title: str) -> set[str | None]:
    stem = stem_of(path)
    return {term_key(title), term_key(stem), term_key(stem.replace("-", " ").replace("_", " "))}
