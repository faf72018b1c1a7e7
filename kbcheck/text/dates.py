"""Dates as people write them in frontmatter."""

from collections.abc import Mapping

from kbcheck.text.chars import fold
from kbcheck.text.patterns import pattern
from kbcheck.text.scalars import Time, Value, parse_time

EDIT_KEYS = ("updated", "last_updated", "updatedAt", "updated_at", "last-updated", "lastUpdated")
CREATION_KEYS = ("created", "created_at", "createdAt", "date_created", "date-created")
CAPTURE_KEYS = ("scraped", "ingested", "ingestedAt", "ingested_at", "date_ingested")

_ISO = pattern(
    r"(?a)\d{4}-\d\d-\d\d(?:[Tt ](?:[01]\d|2[0-3]):[0-5]\d(?::[0-6]\d(?:\.\d+)?)? ?(?:[Zz]|[-+]\d\d(?::?\d\d)?)?)?"
)
_YEAR_FIRST = pattern(r"(?a)(\d{4}) ?[-/.年년] ?(\d\d?) ?[-/.月월] ?(\d\d?)(?!\d)|(\d{4})(\d\d)(\d\d)(?!\d)")
_YEAR_LAST = pattern(r"(?a)(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4})(?!\d)")
_DAY = r"(?P<day>[0-9]{1,2})(?:st|nd|rd|th|er|\.)?"
_MONTH = r"(?P<month>[^\W\d_]{3,})\.?"
_YEAR = r",?[ -](?:de )?(?P<year>[0-9]{4})(?!\d)"
_WEEKDAY = r"(?:[^\W\d_]+,? )?"
_IN_WORDS = (
    pattern(rf"{_WEEKDAY}{_DAY}[ -](?:of |de )?{_MONTH}{_YEAR}"),
    pattern(rf"{_WEEKDAY}{_MONTH} {_DAY}{_YEAR}"),
)
_MONTH_NAMES = (
    "january januar janvier enero janeiro gennaio января",
    "february februar février febrero fevereiro febbraio февраля",
    "march märz mars marzo março марта",
    "april avril abril aprile апреля",
    "may mai mayo maio maggio мая",
    "june juni juin junio junho giugno июня",
    "july juli juillet julio julho luglio июля",
    "august août agosto августа",
    "september septembre septiembre setembro settembre сентября",
    "october oktober octobre octubre outubro ottobre октября",
    "november novembre noviembre novembro ноября",
    "december dezember décembre diciembre dezembro dicembre декабря",
)


def is_iso_date(written: Value) -> bool:
    """A real day as `YYYY-MM-DD`, with or without a time."""
    if isinstance(written, str):
        return bool(_ISO.fullmatch(written) and parse_time(written[:10]))
    return isinstance(written, Time)


def day_of(value: Value) -> str:
    """As `YYYY-MM-DD`. Empty unless the value starts with a day that can be read in only one way."""
    if isinstance(value, Time):
        return value.date
    if not isinstance(value, str | int):
        return ""
    text = fold(str(value)[:80]).strip().removeprefix("[[")
    days = {
        time.date for year, month, day in _readings(text) if (time := parse_time(f"{year}-{month}-{day}"))
    }
    return days.pop() if len(days) == 1 else ""


def latest_day(values: Mapping[str, Value], keys: tuple[str, ...]) -> tuple[str, str]:
    """The latest day under any of the keys, and that key."""
    days = [(day, key) for key in keys if key in values and (day := day_of(values[key]))]
    return max(days, key=lambda found: found[0], default=("", ""))


def days_between(first: str, last: str) -> int:
    """Both are `YYYY-MM-DD`. Negative if `last` is the earlier."""
    from datetime import date

    start, end = (date.fromisoformat(max(day, "0001-01-01")) for day in (first, last))
    return (end - start).days


def _readings(text: str) -> list[tuple[str, ...]]:
    if found := _YEAR_FIRST.match(text):
        return [tuple(filter(None, found.groups()))]
    if found := _YEAR_LAST.match(text):
        first, mark, second, year = found.groups()
        # No country writes the month first with dots.
        return [(year, second, first)] if mark == "." else [(year, second, first), (year, first, second)]
    return [
        (found["year"], str(month), found["day"])
        for shape in _IN_WORDS
        if (found := shape.match(text))
        for month, names in enumerate(_MONTH_NAMES, 1)
        if f" {found['month']}" in f" {names}"
    ]
