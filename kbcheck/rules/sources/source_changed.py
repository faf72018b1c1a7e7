"""Edits to a source that its articles do not follow."""

from collections.abc import Iterator

from kbcheck.pages.roles import ARTICLE, SOURCE, SUMMARY
from kbcheck.rules.base import reads
from kbcheck.rules.base.examples import CITING_ARTICLE
from kbcheck.rules.base.finding import WARNING, Problem, list_paths
from kbcheck.rules.base.page import Page
from kbcheck.rules.base.rule import Rule
from kbcheck.text.links import flatten
from kbcheck.text.patterns import pattern

_MARKDOWN_LINK = pattern(r"\[([^\[\]\n]*)\]\([^()\n]*\)")


class SourceChanged(Rule):
    name = "source-changed"
    severity = WARNING
    summary = "A change edits a source's text, and leaves the articles that cite it as they were."
    why = (
        "Sources are the record that articles are checked against, so an edit either needs following up or should "
        "not have happened. Link markup, white space and the source's frontmatter do not count as edits. "
        "Only a run over a change reports it."
    )
    committed = {"raw/talk.md": "Hives need shade.\n", "wiki/Hive.md": CITING_ARTICLE.format("2026-05-04")}
    bad = {"raw/talk.md": "Hives need sun.\n"}
    good = {"wiki/Hive.md": CITING_ARTICLE.format("2026-06-02").replace("shade", "sun")}
    reads = (reads.TEXT, reads.BACKLINKS, reads.CHANGE)
    roles = (SOURCE,)

    def check_page(self, page: Page) -> Iterator[Problem]:
        change, record = page.change, page.record
        old_path = change.old_path(page.path) if page.path in change.paths else None
        old = change.old_record(old_path) if old_path else None
        if not (old_path and old and old.is_read and record.is_read) or old.body_hash == record.body_hash:
            return
        old_lines = change.old_text(old_path).split("\n")[old.body_line - 1 :]
        new_lines = change.new_text(page.path).rstrip("\n").split("\n")[record.body_line - 1 :]
        if _words("\n".join(old_lines)) == _words("\n".join(new_lines)):
            return
        if names := [
            page.name_of(path) for path in sorted(set(page.backlinks())) if _is_left_behind(page, path)
        ]:
            line = record.body_line + _first_difference(old_lines, new_lines)
            yield Problem(
                (line, 1, line, 1),
                f"this source was edited, but not what cites it: {list_paths(names, 5)}",
                "check each against the new text and update it in the same change, or restore the source",
            )


def _is_left_behind(page: Page, path: str) -> bool:
    """Whether an article says what it did before. A new `updated` shows that it was looked at."""
    change, outline = page.change, page.outline(path)
    if not outline or outline.role not in (ARTICLE, SUMMARY):
        return False
    if path not in change.paths:
        return True
    old_path = change.old_path(path)
    return old_path is not None and _words(change.old_text(old_path)) == _words(change.new_text(path))


def _words(text: str) -> list[str]:
    return _MARKDOWN_LINK.sub(r"\1", flatten(text)).split()


def _first_difference(old: list[str], new: list[str]) -> int:
    pairs = enumerate(zip(old, new, strict=False))
    differing = (at for at, (was, now) in pairs if was != now and _words(was) != _words(now))
    return next(differing, max(1, min(len(old), len(new))) - 1)
