"""A JSON Schema and the files that it refers to, as one schema of draft 7 that refers to nothing else.

The validator knows that draft, passes over keywords that it does not know, and would fetch a URL. So references
are followed here, later drafts' keywords are put in older words, and a keyword that cannot be is refused.
"""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any, NoReturn
from urllib.parse import unquote

from kbcheck.errors import KbcheckError
from kbcheck.rules.conventions import schema_keywords as keywords
from kbcheck.rules.conventions.entries import near_miss
from kbcheck.system.paths import folder_of, joined
from kbcheck.text.decoding import UnreadableError, read_strict_text

_DEFINITIONS = "#/definitions/"
_DRAFTS = ("draft-04", "draft-06", "draft-07", "draft/2019-09", "draft/2020-12", "json-schema.org/schema")

_Place = tuple[str, tuple[str, ...]]
"""A file, and the keys that lead to a value in it."""


class Bundle:
    """Raises `KbcheckError` with the place and cause of whatever is wrong."""

    def __init__(self, path: str, read: Callable[[str], bytes | None]) -> None:
        self._read = read
        self.texts: dict[str, str] = {}
        """Each file that was read."""
        self._documents: dict[str, Any] = {}
        self._names: dict[_Place, str] = {}
        self._definitions: dict[str, Any] = {}
        self._closed: list[tuple[dict[str, Any], Any, _Place]] = []
        """Each schema with `unevaluatedProperties`, and that keyword's value."""
        try:
            root = self._reference((path, ()), self._load(path))
            for place, name in self._names.items():
                self._refuse_loop(self._definitions[name], [name], place)
            for schema, rest, place in self._closed:
                self._close(schema, rest, place)
        except RecursionError:
            raise KbcheckError(f"{path}:1: the schema nests too deeply") from None
        self.schema = {**root, "definitions": self._definitions}

    def _load(self, path: str) -> Any:
        if path not in self._documents:
            try:
                self.texts[path] = read_strict_text(self._read(path) or b"")
                self._documents[path] = json.loads(self.texts[path])
            except UnreadableError as error:
                raise KbcheckError(f"{path}:{error.line}: {error}; {error.remedy}") from None
            except json.JSONDecodeError as error:
                raise KbcheckError(f"{path}:{error.lineno}: not valid JSON: {error.msg}") from None
        return self._documents[path]

    def _refuse(self, place: _Place, cause: str) -> NoReturn:
        path, keys = place
        text, at = self.texts[path], 0
        for key in keys:
            if found := re.compile(rf"{re.escape(json.dumps(key, ensure_ascii=False))}\s*:").search(text, at):
                at = found.end()
        line = text.count("\n", 0, at) + 1
        raise KbcheckError(f"{path}:{line}: {cause}")

    def _reference(self, place: _Place, schema: Any) -> dict[str, str]:
        if place not in self._names:
            name = self._names[place] = f"d{len(self._names)}"
            self._definitions[name] = {"allOf": [self._schema(schema, place)]}
        return {"$ref": _DEFINITIONS + self._names[place]}

    def _follow(self, reference: str, place: _Place) -> dict[str, str]:
        address, _, fragment = reference.partition("#")
        path, own = place[0], self._documents[place[0]]
        if address and address != str(_children(own).get("$id", "")).rstrip("#"):
            is_local = ":" not in address and not address.startswith("/")
            path = (joined(folder_of(path), unquote(address)) if is_local else None) or ""
            if not path:
                self._refuse(
                    place, f"`{reference}` is not in the repository; copy it in, and name it by its path"
                )
            if self._read(path) is None:
                self._refuse(place, f"`{reference}` reaches no file that can be read")
        target = self._load(path)
        if fragment and not fragment.startswith("/"):
            keys = next(_anchored(target, fragment, ()), None)
        else:
            keys = tuple(
                key.replace("~1", "/").replace("~0", "~") for key in unquote(fragment).split("/")[1:]
            )
        for key in keys or ():
            target = _children(target).get(key)
        if keys is None or target is None:
            self._refuse(place, f"`{reference}` reaches nothing in {path}")
        return self._reference((path, keys), target)

    def _schema(self, schema: Any, place: _Place) -> Any:
        if isinstance(schema, bool):
            return schema
        if not isinstance(schema, dict):
            self._refuse(place, "a schema must be an object, true or false")
        new = {
            key: self._value(key, value, (place[0], (*place[1], key)))
            for key, value in keywords.with_numeric_bounds(schema).items()
            if not self._is_remark(key, value, place)
        }
        also = [new.pop("$ref")] if "$ref" in new else []
        also += [
            {"dependencies": new.pop(key)} for key in ("dependentRequired", "dependentSchemas") if key in new
        ]
        if "required" in new:
            # The validator raises for a key that is both required and not allowed.
            named = dict.fromkeys(new.get("properties", ()), True)
            also.append({"required": new.pop("required"), "properties": named})
        if also:
            new["allOf"] = [*also, *new.get("allOf", ())]
        if "prefixItems" in new:
            new["additionalItems"], new["items"] = new.get("items", True), new.pop("prefixItems")
        if "unevaluatedProperties" in new:
            self._closed.append((new, new.pop("unevaluatedProperties"), place))
        return new

    def _is_remark(self, key: str, value: Any, place: _Place) -> bool:
        inner = place[0], (*place[1], key)
        if key == "$schema" and not any(draft in str(value) for draft in _DRAFTS):
            self._refuse(inner, "`$schema` must name draft 4, 6, 7, 2019-09 or 2020-12")
        if key == "$id" and place[1] and not str(value).startswith("#"):
            self._refuse(inner, "`$id` is supported only at the top of a file")
        return key in keywords.REMARKS or key.startswith("x-")

    def _value(self, key: str, value: Any, place: _Place) -> Any:
        if key in keywords.UNSUPPORTED:
            self._refuse(place, f"the keyword `{key}` is not supported")
        if key not in keywords.SHAPES:
            miss = near_miss(key, [*keywords.SHAPES, *keywords.REMARKS])
            advice = f"did you mean `{miss.word}`?" if miss else "start a keyword of your own with `x-`"
            self._refuse(place, f"unknown keyword `{key}`; {advice}")
        shape = keywords.SHAPES[key]
        if not shape.fits(value):
            self._refuse(place, f"`{key}` must be {shape.description}")
        if key == "$ref":
            return self._follow(value, place)
        if shape is keywords.SCHEMA or (key == "items" and not isinstance(value, list)):
            return self._schema(value, place)
        if not shape.holds_schemas:
            return value
        inner = {
            name: item
            if key == "dependencies" and keywords.NAMES.fits(item)
            else self._schema(item, (place[0], (*place[1], name)))
            for name, item in _children(value).items()
        }
        return list(inner.values()) if isinstance(value, list) else inner

    def _refuse_loop(self, schema: Any, through: list[str], place: _Place) -> None:
        if not isinstance(schema, dict):
            return
        if "$ref" in schema:
            name = schema["$ref"].removeprefix(_DEFINITIONS)
            if name in through:
                self._refuse(place, "`$ref` leads round in a circle")
            self._refuse_loop(self._definitions[name], [*through, name], place)
        for inner in (*schema.get("allOf", ()), *_conditional(schema)):
            self._refuse_loop(inner, through, place)

    def _close(self, schema: dict[str, Any], rest: Any, place: _Place) -> None:
        """Where the keys that are evaluated do not depend on the page, the others are simply additional."""
        parts = list(self._parts(schema))
        if any("additionalProperties" in part for part in parts):
            return
        named = ("properties", "patternProperties")
        if any(
            key in inner
            for part in parts
            for branch in _conditional(part)
            for inner in self._parts(branch, with_branches=True)
            for key in (*named, "additionalProperties")
        ):
            cause = "`unevaluatedProperties` is not supported where a condition or a choice names properties"
            self._refuse((place[0], (*place[1], "unevaluatedProperties")), cause)
        for key in named:
            schema[key] = {name: True for part in parts for name in part.get(key, ())} | schema.get(key, {})
        schema["additionalProperties"] = rest

    def _parts(self, schema: Any, *, with_branches: bool = False) -> Iterator[dict[str, Any]]:
        """The schemas that apply to the same value."""
        if not isinstance(schema, dict):
            return
        yield schema
        referred = [self._definitions[schema["$ref"].removeprefix(_DEFINITIONS)]] if "$ref" in schema else []
        for inner in (*referred, *schema.get("allOf", ()), *(_conditional(schema) if with_branches else ())):
            yield from self._parts(inner, with_branches=with_branches)


def _conditional(schema: dict[str, Any]) -> list[Any]:
    single = [schema[key] for key in ("not", "if", "then", "else") if key in schema]
    return [
        *single,
        *schema.get("anyOf", ()),
        *schema.get("oneOf", ()),
        *schema.get("dependencies", {}).values(),
    ]


def _children(value: Any) -> dict[str, Any]:
    if isinstance(value, list):
        return {str(number): item for number, item in enumerate(value)}
    return value if isinstance(value, dict) else {}


def _anchored(value: Any, name: str, keys: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    children = _children(value)
    if children.get("$anchor") == name or children.get("$id") == f"#{name}":
        yield keys
    for key, child in children.items():
        yield from _anchored(child, name, (*keys, key))
