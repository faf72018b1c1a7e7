"""`--where KEY=VALUE`: which pages' frontmatter has a value, however the page and the person spell it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from difflib import get_close_matches
from functools import cache
from typing import NamedTuple

from kbcheck.search.index import Index
from kbcheck.search.page_text import PageText
from kbcheck.text.chars import fold
from kbcheck.text.nodes import Node
from kbcheck.text.patterns import pattern
from kbcheck.text.scalars import text_of

_DEEPEST = 4
_LONGEST_VALUE = 1000
_LONGEST_HINT = 60
_VALUES_SHOWN = 5
_BOOLEANS = {"yes": "true", "on": "true", "no": "false", "off": "false"}
_NUMBER = pattern(r"([-+]?)(?=\.?[0-9])([0-9]*)(?:\.([0-9]*))?")
_THOUSANDS = pattern(r"[-+]?[0-9]{1,3}(?:[,_][0-9]{3})+(?:\.[0-9]*)?")
_DAY = pattern(r"([0-9]{4}-[0-9]{1,2}-[0-9]{1,2})(?:[t ][0-9].*)?")
_YEAR = pattern(r"(?<![0-9])[0-9]{4}(?![0-9])")
_WIKILINK = pattern(r"\[\[([^\[\]|#]*)(?:#[^\[\]|]*)?(?:\|([^\[\]]*))?\]\]")
_DAY_FORMATS = (
    "%Y-%m-%d",
    "%Y/%m/%d",
    "%Y.%m.%d",
    "%d.%m.%Y",
    "%d %B %Y",
    "%d %b %Y",
    "%B %d %Y",
    "%b %d %Y",
)
_MONTH_FORMATS = ("%Y-%m", "%Y/%m", "%B %Y", "%b %Y")


class Condition(NamedTuple):
    key: str
    value: str

    def __str__(self) -> str:
        return f"{self.key}={self.value}"


def fields_of(document: PageText) -> list[tuple[str, str]]:
    """Each scalar as it is written, under its folded key. A nested key is dotted, and a list gives its items."""
    fields = [field for key, (_, node) in document.pairs.items() for field in _fields(fold(key), node, 0)]
    return [*fields, *((key, value[:_LONGEST_VALUE]) for key, value in document.properties.items())]


def _fields(key: str, node: Node, depth: int) -> Iterator[tuple[str, str]]:
    if depth > _DEEPEST:
        return
    if node.pairs:
        for inner, (_, value) in node.pairs.items():
            yield from _fields(f"{key}.{fold(inner)}", value, depth + 1)
    elif node.items:
        for item in node.items:
            yield from _fields(key, item, depth + 1)
    elif isinstance(node.value, list):
        yield from ((key, text_of(item)[:_LONGEST_VALUE]) for item in node.value or [None])
    else:
        yield key, "" if node.value is None else (node.written or text_of(node.value))[:_LONGEST_VALUE]


def pages_meeting(index: Index, conditions: Sequence[Condition]) -> set[int] | None:
    """None if there is no condition."""
    return set.intersection(*(_pages(index, one) for one in conditions)) if conditions else None


def why_unmet(index: Index, conditions: Sequence[Condition]) -> str:
    """A sentence, for conditions that no page meets."""
    keys = index.keys()
    for condition in conditions:
        key = fold(condition.key)
        if key not in keys:
            return f"No page has the key `{condition.key}`{_hint(key, keys) or '.'}"
        if not _pages(index, condition):
            counts = Counter(fold(value) for _, value in index.values(key) if 0 < len(value) <= _LONGEST_HINT)
            commonest = ", ".join(f"`{value}`" for value, _ in counts.most_common(_VALUES_SHOWN))
            hint = _hint(fold(condition.value), counts) if any(map(str.isalpha, condition.value)) else ""
            return (
                f"No page has `{condition}`{hint or (f'; the commonest are {commonest}.' if counts else '.')}"
            )
    return f"No page has all of {', '.join(f'`{condition}`' for condition in conditions)}."


def _hint(word: str, choices: Iterable[str]) -> str:
    close = get_close_matches(word, choices, n=1, cutoff=0.7)
    return f"; did you mean `{close[0]}`?" if close else ""


def _pages(index: Index, condition: Condition) -> set[int]:
    """A value that reads as a list is also met by a page that has each of its items."""
    forms_of = cache(_forms)
    held = [(page, forms_of(value)) for page, value in index.values(fold(condition.key))]

    def having(value: str) -> set[int]:
        wanted = _canonical(value)
        return {page for page, forms in held if wanted in forms}

    return having(condition.value) | set.intersection(*map(having, _items(condition.value)))


def _items(text: str) -> list[str]:
    if _THOUSANDS.fullmatch(text) or _date(fold(text)):
        return [text]
    if text.startswith("[") and text.endswith("]") and not text.startswith("[["):
        text = text[1:-1]
    return [item.strip() for item in text.split(",") if item.strip()] or [""]


def _forms(value: str) -> set[str]:
    """All that a value answers to: itself, its items, a link's name and label, and a day's month and year."""
    texts = {value, *_items(value)}
    if value.startswith("#"):
        texts.update(value.split())
    for target, label in _WIKILINK.findall(value):
        texts.update(filter(None, (target, target.rpartition("/")[2], label)))
    forms = set(map(_canonical, texts))
    if day := _DAY.fullmatch(fold(value)):
        value = day[1]
    if date := _date(fold(value)):
        forms.update((date, date[:7], date[:4]))
    return forms


def _canonical(value: str) -> str:
    text = " ".join(fold(value).split())
    if len(text) > 1 and text[0] == text[-1] and text[0] in "\"'":
        text = text[1:-1]
    if link := _WIKILINK.fullmatch(text):
        text = link[1].strip()
    text = text.removeprefix("#")
    if _THOUSANDS.fullmatch(text):
        text = text.replace(",", "").replace("_", "")
    if number := _NUMBER.fullmatch(text):
        sign, whole, fraction = number.groups("")
        return f"{sign.strip('+')}{whole.lstrip('0') or 0}.{fraction.rstrip('0')}".removesuffix(".")
    return _date(text) or _BOOLEANS.get(text, text)


def _date(text: str) -> str:
    """A day or a month as ISO writes it; empty for anything else. `1/2/2026` could be either of two days."""
    if len(text) > 20 or not _YEAR.search(text):
        return ""
    for form in (*_DAY_FORMATS, *_MONTH_FORMATS):
        try:
            date = datetime.strptime(text.replace(",", ""), form).date().isoformat()
        except ValueError:
            continue
        return date if form in _DAY_FORMATS else date[:7]
    return ""
