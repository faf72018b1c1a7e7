"""Dates in frontmatter that cannot be right."""

from collections.abc import Iterator
from typing import NamedTuple

from kbcheck.pages.record import Record
from kbcheck.pages.roles import NOTE
from kbcheck.rules.base import reads
from kbcheck.rules.base.actions import Fix, Replace
from kbcheck.rules.base.change_view import ChangeView
from kbcheck.rules.base.finding import NOTICE, WARNING, Finding, Problem, plural
from kbcheck.rules.base.page import Page
from kbcheck.rules.base.rule import WRITTEN_ROLES, Rule
from kbcheck.text.dates import CREATION_KEYS, EDIT_KEYS, day_of, days_between
from kbcheck.text.decoding import with_lf_breaks
from kbcheck.text.frontmatter import read_frontmatter
from kbcheck.text.patterns import pattern
from kbcheck.text.spans import Locator, Span

_NOT_UPDATED = "not-updated"
_MANY_WORDS = 30
# It is never the same day in all time zones.
_DAYS_OF_GRACE = 1
_LINK = pattern(r"\[\[[^\[\]\n]*\]\]|\]\([^()\n]*\)")
_DATED = "---\ncreated: 2026-05-04\nupdated: {}\n---\nA box.\n"


class _WrittenDate(NamedTuple):
    key: str
    day: str
    span: Span
    written: str
    """With its quotes."""

    @property
    def is_plain(self) -> bool:
        """Whether it is `YYYY-MM-DD`, with no time."""
        return self.written.strip("\"'") == self.day


class PageDate(Rule):
    name = "page-date"
    severity = WARNING
    is_urgent = True
    summary = "A page's `created` or `updated` cannot be right."
    why = (
        "Readers and `outdated-article` go by these dates, and a model often guesses them. `reason` is `order` for a "
        "page that was updated before it was created. In a change it is also `future`, for a date that the change "
        f"sets to after its own, or `not-updated`, a notice, where the text gains {_MANY_WORDS} words and `updated` is "
        "left behind. A change's date is its last commit's, or today until it is committed, and a day's difference "
        "is allowed for time zones. Sources are left alone."
    )
    bad = {"wiki/Hive.md": _DATED.format("2025-05-06")}
    good = {"wiki/Hive.md": _DATED.format("2026-05-06")}
    fix = "Unsafe: for `future` and `not-updated`, sets a date of the form `YYYY-MM-DD` to the change's."
    may_follow_a_fix = True
    reads = (reads.TEXT, reads.FRONTMATTER, reads.ANY_CHANGE)
    roles = (*WRITTEN_ROLES, NOTE)

    def waits_for_stop(self, finding: Finding) -> bool:
        return finding.reason == _NOT_UPDATED

    def check_page(self, page: Page) -> Iterator[Problem]:
        record, change = page.record, page.change_if_any
        if not (record.updated or record.created):
            return
        if change and page.path in change.paths and (problem := _against_the_change(page, change)):
            yield problem
        elif "" < record.updated < record.created:
            yield from _out_of_order(page)


def _dates(page: Page) -> list[_WrittenDate]:
    """The dates of the edit, and then those of the creation."""
    text = with_lf_breaks(page.text())
    frontmatter, locator = read_frontmatter(text, like_kb=page.topic.policy.reads_like_kb), Locator(text)
    found = []
    for key in (*EDIT_KEYS, *CREATION_KEYS):
        if day := day_of(frontmatter.get(key)):
            node = frontmatter.pairs[key][1]
            start, end = frontmatter.start + node.start, frontmatter.start + node.end
            found.append(_WrittenDate(key, day, locator.span(start, end), text[start:end]))
    return found


def _out_of_order(page: Page) -> Iterator[Problem]:
    record, dates = page.record, _dates(page)
    has_time = any(":" in date.written for date in dates)
    if has_time and days_between(record.updated, record.created) <= _DAYS_OF_GRACE:
        return
    if updated := next((date for date in dates if date.day == record.updated), None):
        message = f"updated on {record.updated}, before it was created on {record.created}"
        yield Problem(
            updated.span, message, "correct the date that is wrong; `git log` shows both", reason="order"
        )


def _against_the_change(page: Page, change: ChangeView) -> Problem | None:
    old_path = change.old_path(page.path)
    old = change.old_record(old_path) if old_path else None
    return _in_the_future(page, old) or (
        _left_behind(page, change, old_path, old) if old_path and old else None
    )


def _in_the_future(page: Page, old: Record | None) -> Problem | None:
    record, today = page.record, page.days_of_change[1]
    before = (old.updated, old.created) if old else ("", "")
    newly_set = [day for day, was in zip((record.updated, record.created), before, strict=True) if day != was]
    ahead = [day for day in newly_set if day > today and days_between(today, day) > _DAYS_OF_GRACE]
    dates = [date for date in _dates(page) if date.day in ahead] if ahead else []
    if not dates:
        return None
    message = f"`{dates[0].key}` is {dates[0].day}, but this change was made on {today}"
    return Problem(dates[0].span, message, f"set it to {today}", reason="future", fixes=_set(dates, today))


def _left_behind(page: Page, change: ChangeView, old_path: str, old: Record) -> Problem | None:
    record, today = page.record, page.days_of_change[0]
    is_left = old.body_hash != record.body_hash and old.updated == record.updated >= record.created
    if not (is_left and "" < record.updated < today and days_between(record.updated, today) > _DAYS_OF_GRACE):
        return None
    gained = _words_gained(
        change.old_text(old_path).split("\n", old.body_line - 1)[-1],
        change.new_text(page.path).split("\n", record.body_line - 1)[-1],
    )
    dates = [date for date in _dates(page) if date.day == record.updated][:1] if gained >= _MANY_WORDS else []
    if not dates:
        return None
    message = f"the text gained {plural(gained, 'word')}, but `{dates[0].key}` is still {record.updated}"
    advice, fixes = f"set it to {today}", _set(dates, today)
    return Problem(dates[0].span, message, advice, reason=_NOT_UPDATED, severity=NOTICE, fixes=fixes)


def _words_gained(old: str, new: str) -> int:
    """Links do not count: adding or mending them is upkeep, and says nothing new."""
    from kbcheck.text.word_counts import words_gained_and_lost

    return words_gained_and_lost(_LINK.sub(" ", old), _LINK.sub(" ", new))[0]


def _set(dates: list[_WrittenDate], day: str) -> tuple[Fix, ...]:
    edits = [(date.span, date.written.replace(date.day, day)) for date in dates]
    return (Fix(Replace(edits), is_safe=False),) if all(date.is_plain for date in dates) else ()
