"""Articles that have fallen behind their sources."""

from collections.abc import Iterator

from kbcheck.pages.roles import ARTICLE, SOURCE, SUMMARY
from kbcheck.rules.base.finding import WARNING, Finding, Rule, list_paths
from kbcheck.rules.base.page import Family, Page
from kbcheck.text.links import flatten
from kbcheck.text.patterns import pattern
from kbcheck.text.spans import FILE_START

_ARTICLE = "---\nupdated: {}\nsources: [raw/talk.md]\n---\nHives need shade.\n"

OUTDATED_ARTICLE = Rule(
    "outdated-article",
    WARNING,
    "A source was captured after the article that rests on it was last updated.",
    "The article may no longer say what the source says. It compares the article's `updated` with `scraped` in "
    "each of its `sources` (`reason` is `stale`) and in each source whose `affects` names it (`needs-compile`). "
    "`subject` is the source's path.",
    bad={
        "raw/talk.md": "---\nscraped: 2026-06-01\n---\nA talk.\n",
        "wiki/Hive.md": _ARTICLE.format("2026-05-04"),
    },
    good={"wiki/Hive.md": _ARTICLE.format("2026-06-02")},
    subject_is_path=True,
)
SOURCE_CHANGED = Rule(
    "source-changed",
    WARNING,
    "A change edits a source's text, and leaves the articles that cite it as they were.",
    "Sources are the record that articles are checked against, so an edit either needs following up or should "
    "not have happened. Link markup, line ends and frontmatter do not count. Only a run over a change reports it.",
    committed={"raw/talk.md": "Hives need shade.\n", "wiki/Hive.md": _ARTICLE.format("2026-05-04")},
    bad={"raw/talk.md": "Hives need sun.\n"},
    good={"wiki/Hive.md": _ARTICLE.format("2026-06-02").replace("shade", "sun")},
)

_MARKDOWN_LINK = pattern(r"\[([^\[\]\n]*)\]\([^()\n]*\)")


def check_page(page: Page) -> Iterator[Finding]:
    updated = page.record.updated
    if not updated or page.record.role not in (ARTICLE, SUMMARY):
        return
    reasons = {found.path: "stale" for link, found in page.links if link.key == "sources" and found.path}
    if page.index.roles.get(SOURCE):
        reasons |= dict.fromkeys(page.vault.sources_affecting(page.topic, page.path), "needs-compile")
    for path, reason in reasons.items():
        source = page.vault.record(path)
        if source and source.role == SOURCE and source.scraped > updated:
            relation = "it cites" if reason == "stale" else "it is affected by"
            yield Finding(
                OUTDATED_ARTICLE.name,
                WARNING,
                page.path,
                page.record.key_spans.get("updated", FILE_START),
                f"updated on {updated}, but {relation} {page.name_of(path)}, captured on {source.scraped}",
                "bring the article up to date with the source, and set `updated`",
                page.name_of(path),
                reason,
                other=path,
            )


def check_edit(page: Page, old_body: str, new_body: str, changed: set[str]) -> Iterator[Finding]:
    """For a source that a change edited. `changed` is every path of the change."""
    if _prose(old_body) == _prose(new_body):
        return
    citing = set(page.vault.pages_linking_to(page.path)) - changed
    records = ((path, page.vault.record(path)) for path in sorted(citing))
    names = [page.name_of(path) for path, record in records if record and record.role in (ARTICLE, SUMMARY)]
    if names:
        line = page.record.body_line + _first_difference(old_body, new_body)
        yield Finding(
            SOURCE_CHANGED.name,
            WARNING,
            page.path,
            (line, 1, line, 1),
            f"this source was edited, but not what cites it: {list_paths(names, 5)}",
            "check each against the new text and update it in the same change, or restore the source",
        )


def _prose(body: str) -> list[str]:
    return _MARKDOWN_LINK.sub(r"\1", flatten(body)).split()


def _first_difference(old_body: str, new_body: str) -> int:
    old, new = old_body.split("\n"), new_body.rstrip("\n").split("\n")
    pairs = enumerate(zip(old, new, strict=False))
    return next(
        (at for at, (was, now) in pairs if was != now and _prose(was) != _prose(now)),
        min(len(old), len(new)) - 1,
    )


FAMILY = Family((OUTDATED_ARTICLE, SOURCE_CHANGED), check_page)
