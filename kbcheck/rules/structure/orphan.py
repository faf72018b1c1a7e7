"""Pages that nothing leads to."""

from collections.abc import Iterator

from kbcheck.pages.record import INDEX_PAGE
from kbcheck.pages.roles import ARTICLE, SUMMARY
from kbcheck.rules.base import reads
from kbcheck.rules.base.finding import NOTICE, Cause, Problem
from kbcheck.rules.base.page import Page
from kbcheck.rules.base.rule import Rule
from kbcheck.text.spans import FILE_START

_UNLINKED = Cause(
    "",
    "no other page links to {count} pages",
    'link to each from the index or a related page; if this wiki does without links, put `ignore = ["orphan"]` in '
    "kbcheck.toml",
)


class Orphan(Rule):
    name = "orphan"
    severity = NOTICE
    summary = "No other page links to an article."
    why = (
        "It can be found only by searching. Any link counts, from a body or frontmatter, from an index or another "
        "topic; the article's links to itself do not, nor does a log's, since a log names every page that was made."
    )
    bad = {"wiki/index.md": "- [[Hive]]\n", "wiki/Hive.md": "A box.\n", "wiki/Smoker.md": "A tin.\n"}
    good = {"wiki/index.md": "- [[Hive]]\n- [[Smoker]]\n"}
    reads = (reads.FRONTMATTER, reads.BACKLINKS)
    roles = (ARTICLE, SUMMARY)

    def check_page(self, page: Page) -> Iterator[Problem]:
        is_article = page.record.is_read and INDEX_PAGE not in page.record.traits and not page.is_symlink
        config = page.topic.config
        if (
            is_article
            and page.path != config.folder + config.index_page
            and not page.is_in_navigation()
            and all(_is_log(page, path) for path in page.backlinks())
        ):
            advice = "link to it from the index or from a related page"
            yield Problem(FILE_START, "no other page links here", advice, cause=_UNLINKED)


def _is_log(page: Page, path: str) -> bool:
    return path.startswith(page.topic.root) and page.topic.is_log(path)
