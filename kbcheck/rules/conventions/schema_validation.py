"""A page's frontmatter against a JSON Schema."""

import re
from collections.abc import Callable, Collection, Iterator
from functools import lru_cache
from typing import Any

import fastjsonschema
from fastjsonschema import JsonSchemaValueException, JsonSchemaValuesException

from kbcheck.errors import KbcheckError
from kbcheck.pages.document import Document
from kbcheck.pages.record import Flaw
from kbcheck.rules.base.finding import shortened
from kbcheck.rules.conventions import key_flaws
from kbcheck.rules.conventions.schema_files import Bundle
from kbcheck.text.dates import is_iso_date
from kbcheck.text.nodes import Node
from kbcheck.text.scalars import Time, Value
from kbcheck.text.spans import FILE_START

_ROOT = "data"
"""What the validator calls the whole value."""


def schema_flaws(document: Document, path: str, known: Collection[str]) -> Iterator[Flaw]:
    root = Node(document.values, None, 0, 0, "")
    root.pairs = document.frontmatter.pairs
    errors = errors_in(_as_json(root), path, tuple(document.settings.files.items()))
    places = {name: (key, node) for name, key, node in _places(root, _ROOT, "")} if errors else {}
    for error in errors:
        key, node = places.get(error.name or "", ("", root))
        yield from _flaws(document, path, error, key, node, known)


def errors_in(
    value: Any, path: str, files: tuple[tuple[str, bytes | None], ...]
) -> list[JsonSchemaValueException]:
    try:
        _validator(path, files)(value)
    except JsonSchemaValuesException as found:
        return found.errors
    except JsonSchemaValueException as error:
        return [error]
    return []


@lru_cache(maxsize=64)
def _validator(path: str, files: tuple[tuple[str, bytes | None], ...]) -> Callable[[Any], Any]:
    formats = {"date": lambda text: len(text) == len("YYYY-MM-DD") and is_iso_date(text)}
    schema = Bundle(path, dict(files).get).schema
    try:
        validate: Callable[[Any], Any] = fastjsonschema.compile(
            schema, formats=formats, use_default=False, fast_fail=False
        )
    except (fastjsonschema.JsonSchemaDefinitionException, SyntaxError, re.error) as error:
        # It writes Python, which allows only so many blocks inside each other.
        raise KbcheckError(f"{path}:1: the schema cannot be compiled: {error}") from None
    return validate


def _as_json(node: Node) -> Any:
    if node.pairs is not None:
        return {key: _as_json(value) for key, (_, value) in node.pairs.items()}
    if node.items is not None:
        return list(map(_as_json, node.items))
    return node.written if isinstance(node.value, Time) and node.written else _without_times(node.value)


def _without_times(value: Value) -> Any:
    """For an alias, which has a value and no text."""
    if isinstance(value, Time):
        return value.date if value == Time(value.date) else f"{value.date}T{value.clock}{value.zone}"
    if isinstance(value, dict):
        return {key: _without_times(item) for key, item in value.items()}
    return list(map(_without_times, value)) if isinstance(value, list) else value


def _places(node: Node, name: str, key: str) -> Iterator[tuple[str, str, Node]]:
    """Each value by the validator's name for it, with the top-level key that holds it."""
    yield name, key, node
    for number, item in enumerate(node.items or ()):
        yield from _places(item, f"{name}[{number}]", key)
    for inner, (_, value) in (node.pairs or {}).items():
        yield from _places(value, f"{name}.{inner}", key or inner)


def _flaws(
    document: Document,
    path: str,
    error: JsonSchemaValueException,
    key: str,
    node: Node,
    known: Collection[str],
) -> Iterator[Flaw]:
    schema, wanted, pairs = error.definition, error.rule_definition, node.pairs or {}
    named = schema.get("properties", {}) if isinstance(schema, dict) else {}
    if error.rule == "required" and node.pairs is not None:
        for name in (name for name in wanted if name not in pairs):
            flaw = key_flaws.missing_key(document, name, pairs, {*known, *named, *wanted})
            if key:
                span = document.span_of(node) if flaw.span == FILE_START else flaw.span
                flaw = flaw._replace(
                    span=span, message=f"{flaw.message} from `{shortened(key)}`", subject=key
                )
            yield flaw
    elif error.rule == "additionalProperties" and pairs:
        absent = [name for name in named if name not in pairs]
        for name, (name_node, _) in pairs.items():
            if name not in named and not any(
                re.search(one, name) for one in schema.get("patternProperties", ())
            ):
                yield key_flaws.unknown_key(document, key or name, name_node, absent)
    elif key and (choices := _choices(error)):
        yield key_flaws.wrong_value(document, key, node, choices)
    elif key and error.rule == "format" and wanted == "date":
        yield key_flaws.wrong_date(document, key, node)
    else:
        name = error.name or _ROOT
        what = f"`{shortened(name.removeprefix(f'{_ROOT}.'))}`" if key else "the frontmatter"
        yield Flaw(
            key_flaws.span_of_value(document, key, node),
            f"{what} {shortened(error.message.removeprefix(name).strip(), 200)}",
            f"see `{error.rule}` in {path}" if error.rule else f"see {path}",
            key or None,
            key_flaws.SCHEMA,
        )


def _choices(error: JsonSchemaValueException) -> list[str]:
    listed = {"enum": error.rule_definition, "const": [error.rule_definition]}.get(error.rule or "")
    return listed if listed and all(isinstance(choice, str) for choice in listed) else []
