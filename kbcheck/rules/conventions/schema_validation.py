"""A page's frontmatter against a JSON Schema."""

import json
from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import Any

from corvus_json_schema import PatternMatchLimitError, SchemaEvaluationDepthError

from kbcheck.pages.document import Document
from kbcheck.pages.record import Flaw
from kbcheck.rules.base.finding import shortened
from kbcheck.rules.conventions import key_flaws
from kbcheck.rules.conventions.schema_files import JsonSchema, SchemaBreach, as_json
from kbcheck.text.nodes import Node
from kbcheck.text.spans import FILE_START

_REQUIRING = ("required", "dependentRequired", "dependencies")
_CLOSING = ("additionalProperties", "unevaluatedProperties")
_DEMANDS = {
    "type": "must be of the type {}",
    "format": "must have the format {}",
    "pattern": "must match the pattern `{}`",
    "const": "must be {}",
    "enum": "must be one of {}",
    "minimum": "must be greater than or equal to {}",
    "maximum": "must be smaller than or equal to {}",
    "exclusiveMinimum": "must be greater than {}",
    "exclusiveMaximum": "must be smaller than {}",
    "multipleOf": "must be a multiple of {}",
    **dict.fromkeys(("minLength", "minItems", "minProperties"), "must have a length of {} or more"),
    **dict.fromkeys(("maxLength", "maxItems", "maxProperties"), "must have a length of {} or less"),
    "uniqueItems": "must not have an item twice",
    "contains": "has too few or too many items of a kind that the schema asks for",
    "anyOf": "must fit one of the schema's choices",
    "oneOf": "must fit exactly one of the schema's choices",
}


def schema_flaws(document: Document, path: str, known: Collection[str]) -> Iterator[Flaw]:
    root = Node(document.values, None, 0, 0, "")
    root.pairs = document.frontmatter.pairs
    schema = _schema(path, tuple(document.settings.files.items()))
    try:
        breaches = schema.breaches(as_json(root))
    except PatternMatchLimitError as error:
        message = f"the pattern `{shortened(error.pattern, 200)}` takes too long on this page's frontmatter"
        yield Flaw(
            FILE_START,
            message,
            f"simplify it in {path}: avoid a repetition inside another",
            None,
            key_flaws.SCHEMA,
        )
        return
    except (SchemaEvaluationDepthError, RecursionError):
        message = "the schema's `$ref` leads round in a circle on this page's frontmatter"
        yield Flaw(FILE_START, message, f"correct it in {path}", None, key_flaws.SCHEMA)
        return
    named = (
        {name for one in schema.subschemas for name in one.keywords.get("properties", ())} if breaches else ()
    )
    # The keys of a part that fails count as unevaluated, which would report that one fault for each of them.
    causes = [one for one in breaches if one.keyword != "unevaluatedProperties" or one.keys[-1] not in named]
    for breach in causes or breaches:
        yield _flaw(document, path, root, breach, known)


@lru_cache(maxsize=64)
def _schema(path: str, files: tuple[tuple[str, bytes | None], ...]) -> JsonSchema:
    return JsonSchema(path, dict(files).get)


def _node_at(node: Node, keys: tuple[str, ...]) -> Node:
    """Or the last on the way that the page spells out."""
    for key in keys:
        if node.items is not None:
            node = node.items[int(key)]
        elif node.pairs and key in node.pairs:
            node = node.pairs[key][1]
        else:
            break
    return node


def _flaw(document: Document, path: str, root: Node, breach: SchemaBreach, known: Collection[str]) -> Flaw:
    keys, keyword, schema = breach
    keywords = schema.keywords if schema else {}
    wanted, named = keywords.get(keyword), keywords.get("properties", {})
    key, name = (keys[0], keys[-1]) if keys else ("", "")
    node, holder = _node_at(root, keys), _node_at(root, keys[:-1])
    pairs = holder.pairs or {}
    if keys and keyword in _REQUIRING and holder.pairs is not None and name not in pairs:
        flaw = key_flaws.missing_key(document, name, pairs, {*known, *named, *(wanted or ())})
        if len(keys) == 1:
            return flaw
        span = document.span_of(holder) if flaw.span == FILE_START else flaw.span
        return flaw._replace(span=span, message=f"{flaw.message} from `{shortened(key)}`", subject=key)
    if keyword in _CLOSING and name in pairs:
        return key_flaws.unknown_key(
            document, key, pairs[name][0], [one for one in named if one not in pairs]
        )
    choices: Any = {"enum": wanted, "const": [wanted]}.get(keyword)
    if key and choices and all(isinstance(choice, str) for choice in choices):
        return key_flaws.wrong_value(document, key, node, choices)
    if key and (keyword, wanted) == ("format", "date"):
        return key_flaws.wrong_date(document, key, node)
    what = f"`{shortened('.'.join(keys))}`" if keys else "the frontmatter"
    if schema and "propertyNames" in schema.keys[-1:]:
        what = f"each key of {what}"
    if wanted is True and keyword.startswith("exclusive"):
        # In draft 4 it is a flag beside the bound.
        wanted = keywords[keyword.removeprefix("exclusive").lower()]
    demand = _DEMANDS.get(keyword) if schema else None
    shown = wanted if isinstance(wanted, str) else json.dumps(wanted, ensure_ascii=False)
    return Flaw(
        key_flaws.span_of_value(document, key, node),
        f"{what} {(demand or 'is not allowed by the schema').format(shortened(shown, 200))}",
        f"see `{keyword}` in {schema.path}" if schema else f"see {path}",
        key or None,
        key_flaws.SCHEMA,
    )
