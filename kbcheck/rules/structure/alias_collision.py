"""Aliases that name two articles."""

from collections.abc import Iterator

from kbcheck.pages.record import Term
from kbcheck.pages.roles import ARTICLE
from kbcheck.rules.base import reads
from kbcheck.rules.base.finding import NOTICE, Problem, shortened
from kbcheck.rules.base.page import Page
from kbcheck.rules.base.rule import Rule


class AliasCollision(Rule):
    name = "alias-collision"
    severity = NOTICE
    summary = "An article's alias is also the alias or title of another."
    why = "A mention of the term could then mean either, so no fix can link it. `subject` is the alias."
    bad = {
        "wiki/Hive.md": "---\naliases: [Bee box]\n---\nWood.\n",
        "wiki/Nuc.md": "---\naliases: [bee box]\n---\nCard.\n",
    }
    good = {"wiki/Nuc.md": "---\naliases: [Small bee box]\n---\nCard.\n"}
    reads = (reads.FRONTMATTER, reads.TERMS)
    roles = (ARTICLE,)

    def check_page(self, page: Page) -> Iterator[Problem]:
        for term in {term.key: term for term in reversed(page.record.terms) if term.is_alias}.values():
            if not page.is_symlink and (rival := _rival(page, term)):
                yield Problem(
                    term.span,
                    f"the alias `{shortened(term.spelling)}` also names {page.name_of(rival)}",
                    "remove it from one of them, or merge the articles",
                    subject=term.spelling,
                    other=rival,
                )


def _rival(page: Page, alias: Term) -> str | None:
    """A title has the better claim; between two aliases, the first path has."""
    for claim in page.claims(page.space, alias.key):
        path = claim.article
        is_peer = path != page.path and not claim.is_symlink and page.topic.space_of(path) == page.space
        if is_peer and (path < page.path or not all(term.is_alias for term in claim.terms)):
            return path
    return None
