"""From triggers to facts, loading each kind when it is first needed."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from kbcheck.facts.characters import plain
from kbcheck.facts.fact import Fact
from kbcheck.facts.triggers import Trigger, claim_triggers, national_phone_triggers, unclaimed_triggers
from kbcheck.text.markdown import Markdown
from kbcheck.text.patterns import pattern
from kbcheck.text.spans import blank_out

if TYPE_CHECKING:
    from kbcheck.facts.reading import Line

_EMBEDDED_FILE = pattern(r";base64,[A-Za-z0-9+/]*+")


def find_invalid(page: Markdown) -> list[Fact]:
    """The invalid entries of `find_facts`, without the work of validating what nothing claims."""
    return [fact for fact in _claimed(page, _searched_text(page)) if not fact.valid]


def find_facts(page: Markdown, region: str | None = None) -> list[Fact]:
    """Valid and invalid spans in page order, none overlapping another.

    With a region such as "IE", phone numbers without `+` can be facts too. They are never invalid.
    """
    text = _searched_text(page)
    unclaimed: list[Fact] = []
    for kind, line in _lines(page, text, unclaimed_triggers(text)):
        unclaimed += _kind(kind).unclaimed(line)
    if region:
        for kind, line in _lines(page, text, national_phone_triggers(text)):
            unclaimed += _kind(kind).national(line, region.upper())
    # Claimed spans never give way to unclaimed ones, which `find_invalid` does not see.
    claimed = _claimed(page, text)
    facts = claimed + _disjoint([fact for fact in unclaimed if not _overlaps(claimed, fact)])
    return sorted(facts, key=lambda fact: fact.start)


def _searched_text(page: Markdown) -> str:
    """A pasted picture is megabytes of random characters on one line, and some of them look like a cue."""
    text = plain(page.text)
    return blank_out(text, (data.span() for data in _EMBEDDED_FILE.finditer(text))) if ";" in text else text


def _claimed(page: Markdown, text: str) -> list[Fact]:
    triggers = claim_triggers(text)
    if not triggers:
        return []
    return _disjoint(
        [fact for kind, line in _lines(page, text, triggers) for fact in _kind(kind).claimed(line)]
    )


@cache
def _kind(name: str) -> ModuleType:
    return import_module(f"kbcheck.facts.kinds.{name}")


def _lines(page: Markdown, text: str, triggers: Iterable[Trigger]) -> Iterator[tuple[str, "Line"]]:
    """Each line that has a trigger, once for each kind triggered on it."""
    from kbcheck.facts.reading import Reading

    reading = Reading(page, text)
    line = None
    done: set[str] = set()
    for offset, kind in sorted(triggers):
        if line is None or offset > line.end:
            line = reading.line_at(offset)
            done = set()
        if kind not in done:
            done.add(kind)
            yield kind, line


def _disjoint(facts: list[Fact]) -> list[Fact]:
    """In page order. Of two spans that overlap, the earlier stays, or else the longer."""
    kept: list[Fact] = []
    for fact in sorted(facts, key=lambda fact: (fact.start, -fact.end)):
        if not kept or fact.start >= kept[-1].end:
            kept.append(fact)
    return kept


def _overlaps(ordered: list[Fact], fact: Fact) -> bool:
    index = bisect_left(ordered, fact.end, key=lambda other: other.start)
    return index > 0 and ordered[index - 1].end > fact.start
