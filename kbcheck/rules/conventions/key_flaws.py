"""The wording, place and repair of what can be wrong with a key, whether an entry or a schema found it."""

import re
from collections.abc import Collection, Mapping, Sequence

from kbcheck.pages.document import Document
from kbcheck.pages.record import Flaw
from kbcheck.rules.base.finding import list_paths, shortened
from kbcheck.rules.conventions.entries import near_miss
from kbcheck.text.dates import day_of
from kbcheck.text.list_edits import scalar_like
from kbcheck.text.nodes import Node
from kbcheck.text.patterns import pattern
from kbcheck.text.scalars import text_of
from kbcheck.text.spans import FILE_START, Span

REQUIRED, VALUES, DATES, SCHEMA = "required", "values", "dates", "schema"

_CHOICES_SHOWN = 12
_LATE_BLOCK = pattern(r"((?:.*\n){1,10}?)---\r?\n((?:.*\n){1,100}?)---")

Repair = tuple[tuple[Span, str], ...]


def missing_key(
    document: Document, key: str, pairs: Mapping[str, tuple[Node, Node]], known: Collection[str]
) -> Flaw:
    """`pairs` are the keys beside which it belongs, of which those that are `known` are no misspelling."""
    message = f"the required key `{shortened(key)}` is missing"
    miss = near_miss(key, (name for name in pairs if name not in known))
    if miss is None:
        return Flaw(FILE_START, message, _how_to_add(document, key), key, REQUIRED)
    node = pairs[miss.word][0]
    advice = f"did you mean `{shortened(key)}` for `{shortened(miss.word)}`?"
    repair = _rewritten(document, node, key) if miss.is_sure else ()
    return Flaw(document.span_of(node), message, advice, key, REQUIRED, repair)


def _how_to_add(document: Document, key: str) -> str:
    late = None if document.values else _LATE_BLOCK.match(document.text)
    if late and any(line.startswith(f"{key}:") for line in late[2].split("\n")):
        line = late[1].count("\n") + 1
        return f"move the block at line {line} to the top of the file: only there is it frontmatter"
    return f"add `{shortened(key)}` to the frontmatter"


def unknown_key(document: Document, key: str, node: Node, absent: Sequence[str]) -> Flaw:
    """`absent` are the allowed keys that the page lacks."""
    name = text_of(node.value)
    miss = near_miss(name, absent)
    advice = f"did you mean `{miss.word}`?" if miss else "remove it, or add it to the schema"
    repair = _rewritten(document, node, miss.word) if miss and miss.is_sure else ()
    message = f"the schema does not allow the key `{shortened(name)}`"
    return Flaw(document.span_of(node), message, advice, key, SCHEMA, repair)


def wrong_value(document: Document, key: str, node: Node, choices: Sequence[str]) -> Flaw:
    advice = f"use one of: {list_paths(list(map(shortened, choices)), _CHOICES_SHOWN)}"
    miss = near_miss(node.written, choices) if node.written else None
    if miss:
        question = f"did you mean `{shortened(miss.word)}`?"
        advice = f"{question} Or {advice}" if len(choices) > 1 else question
    return Flaw(
        span_of_value(document, key, node),
        f"{_shown(node)} is not an allowed value of `{shortened(key)}`",
        advice,
        key,
        VALUES,
        _rewritten(document, node, miss.word) if miss and miss.is_sure else (),
    )


def wrong_date(document: Document, key: str, node: Node) -> Flaw:
    day = day_of(node.value)
    # A remark or a time after the day would be lost.
    is_only_day = day and not any(mark in (node.written or "") for mark in ":([") and _has_one_day(node)
    return Flaw(
        span_of_value(document, key, node),
        f"`{shortened(key)}` must be a date as YYYY-MM-DD, not {_shown(node)}",
        f"did you mean `{day}`?" if day else "write a real day, such as 2026-05-04",
        key,
        DATES,
        _rewritten(document, node, day, is_date=True) if is_only_day else (),
    )


def span_of_value(document: Document, key: str, node: Node) -> Span:
    return document.span_of(node) if node.end > node.start else document.key_span(key)


def _has_one_day(node: Node) -> bool:
    """Whether the day needs the value's last character."""
    written = (node.written or "").rstrip(".日일")
    return day_of(written[:-1]) != day_of(written) and len(re.findall(r"\d+", written)) <= 3


def _shown(node: Node) -> str:
    if node.written is None:
        return "a list" if isinstance(node.value, list) else "a mapping"
    return f"`{shortened(node.written)}`" if node.written.strip() else "an empty value"


def _rewritten(document: Document, node: Node, new: str, *, is_date: bool = False) -> Repair:
    """Only a scalar that stands there as it is read: not one that is folded, escaped, tagged or an alias."""
    start = document.frontmatter.start
    if document.text[start + node.start : start + node.end] != f"{node.style}{node.written}{node.style}":
        return ()
    text = f"{node.style}{new}{node.style}" if is_date else scalar_like(node, new)
    return ((document.span_of(node), text),)
