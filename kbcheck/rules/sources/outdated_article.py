"""Articles that have fallen behind their sources."""

from collections.abc import Iterator

from kbcheck.pages.roles import ARTICLE, SOURCE, SUMMARY
from kbcheck.rules.base import reads
from kbcheck.rules.base.examples import CITING_ARTICLE
from kbcheck.rules.base.finding import WARNING, Cause, Problem
from kbcheck.rules.base.page import Page
from kbcheck.rules.base.rule import Rule
from kbcheck.text.spans import FILE_START


class OutdatedArticle(Rule):
    name = "outdated-article"
    severity = WARNING
    summary = "A source was captured after the article that rests on it was last updated."
    why = (
        "The article may no longer say what the source says. It compares the day of the article's last edit with "
        "the day of capture of each source that it cites (`reason` is `stale`) and of each source whose `affects` "
        "names it (`needs-compile`). A date that can be read in two ways is passed over. "
        "`subject` is the source's path."
    )
    bad = {
        "raw/talk.md": "---\nscraped: 2026-06-01\n---\nA talk.\n",
        "wiki/Hive.md": CITING_ARTICLE.format("2026-05-04"),
    }
    good = {"wiki/Hive.md": CITING_ARTICLE.format("2026-06-02")}
    subject_is_path = True
    reads = (reads.FRONTMATTER, reads.LINKS, reads.BACKLINKS)
    roles = (ARTICLE, SUMMARY)

    def check_page(self, page: Page) -> Iterator[Problem]:
        updated = page.record.updated
        if not updated:
            return
        reasons = {found.path: "stale" for link, found in page.links if link.cites_source and found.path}
        reasons |= dict.fromkeys(page.affecting_sources(), "needs-compile")
        span = page.record.key_spans.get("updated", FILE_START)
        for path, reason in reasons.items():
            source = page.outline(path)
            if source and source.role in (SOURCE, SUMMARY) and source.scraped > updated:
                relation = "it cites" if reason == "stale" else "it is affected by"
                yield Problem(
                    span,
                    f"updated on {updated}, but {relation} {page.name_of(path)}, captured on {source.scraped}",
                    "bring the article up to date with the source, and set this date",
                    subject=page.name_of(path),
                    reason=reason,
                    other=path,
                    cause=_same_day(source.scraped),
                )


def _same_day(day: str) -> Cause:
    """The cause of the findings on sources of one day, as when a script has fetched them all again."""
    message = f"{{count}} citations are of sources captured on {day}, after their articles' last update"
    remedy = "bring the articles up to date; if the sources were only fetched again, restore their dates"
    return Cause(day, message, remedy)
