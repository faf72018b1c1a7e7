"""The keywords of JSON Schema, and what the value of each must be."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

REMARKS = (
    *(
        "$schema",
        "$id",
        "id",
        "$anchor",
        "$comment",
        "$defs",
        "definitions",
        "title",
        "description",
        "default",
    ),
    *(
        "examples",
        "deprecated",
        "readOnly",
        "writeOnly",
        "contentEncoding",
        "contentMediaType",
        "contentSchema",
    ),
    *("markdownDescription", "enumDescriptions", "deprecationMessage", "errorMessage"),
)
"""They decide nothing about a value. The last four are read by editors."""

UNSUPPORTED = (
    *("$dynamicRef", "$dynamicAnchor", "$recursiveRef", "$recursiveAnchor", "$vocabulary"),
    *("unevaluatedItems", "minContains", "maxContains"),
)

_TYPES = ("string", "number", "integer", "boolean", "array", "object", "null")
_FORMATS = (
    *(
        "date",
        "date-time",
        "time",
        "duration",
        "email",
        "idn-email",
        "hostname",
        "idn-hostname",
        "ipv4",
        "ipv6",
    ),
    *("uri", "uri-reference", "uri-template", "iri", "iri-reference", "uuid", "regex", "json-pointer"),
    "relative-json-pointer",
)


class Shape(NamedTuple):
    description: str
    fits: Callable[[Any], bool]
    holds_schemas: bool = False


def _is_pattern(value: Any) -> bool:
    try:
        return isinstance(value, str) and bool(re.compile(value))
    except (re.error, OverflowError):
        return False


def _is_type(value: Any) -> bool:
    return value != [] and all(name in _TYPES for name in (value if isinstance(value, list) else [value]))


def _is_number(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) < float("inf")


SCHEMA = Shape("a schema", lambda value: isinstance(value, dict | bool))
NAMES = Shape(
    "a list of different strings",
    lambda value: (
        isinstance(value, list) and len({one for one in value if isinstance(one, str)}) == len(value)
    ),
)
_SCHEMAS = Shape(
    "a list of schemas", lambda value: isinstance(value, list) and bool(value), holds_schemas=True
)
_SCHEMAS_BY_KEY = Shape("an object", lambda value: isinstance(value, dict), holds_schemas=True)
_COUNT = Shape("a whole number, 0 or more", lambda value: type(value) is int and value >= 0)

SHAPES = {
    **dict.fromkeys(("not", "if", "then", "else", "contains", "propertyNames", "additionalItems"), SCHEMA),
    **dict.fromkeys(("additionalProperties", "unevaluatedProperties"), SCHEMA),
    **dict.fromkeys(("allOf", "anyOf", "oneOf", "prefixItems"), _SCHEMAS),
    **dict.fromkeys(("properties", "dependencies", "dependentSchemas"), _SCHEMAS_BY_KEY),
    **{bound + what: _COUNT for bound in ("min", "max") for what in ("Length", "Items", "Properties")},
    **dict.fromkeys(
        ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"), Shape("a number", _is_number)
    ),
    "multipleOf": Shape("a number above 0", lambda value: _is_number(value) and value > 0),
    "$ref": Shape("a string", lambda value: isinstance(value, str)),
    "type": Shape(f"one of {', '.join(_TYPES)}, or a list of them", _is_type),
    "format": Shape(f"one of {', '.join(_FORMATS)}", lambda value: value in _FORMATS),
    "enum": Shape("a list", lambda value: isinstance(value, list)),
    "const": Shape("a value", lambda value: True),
    "pattern": Shape("a regular expression that Python reads", _is_pattern),
    "required": NAMES,
    "uniqueItems": Shape("true or false", lambda value: isinstance(value, bool)),
    "items": Shape("a schema", lambda value: isinstance(value, dict | bool | list), holds_schemas=True),
    "patternProperties": Shape(
        "an object whose keys are regular expressions that Python reads",
        lambda value: isinstance(value, dict) and all(map(_is_pattern, value)),
        holds_schemas=True,
    ),
    "dependentRequired": Shape(
        "an object of lists of keys",
        lambda value: isinstance(value, dict) and all(map(NAMES.fits, value.values())),
    ),
}


def with_numeric_bounds(schema: dict[str, Any]) -> dict[str, Any]:
    """In draft 4, `exclusiveMinimum` is a flag on `minimum`."""
    schema = dict(schema)
    for bound, flag in (("minimum", "exclusiveMinimum"), ("maximum", "exclusiveMaximum")):
        if bound in schema and isinstance(schema.get(flag), bool) and schema.pop(flag):
            schema[flag] = schema.pop(bound)
    return schema
