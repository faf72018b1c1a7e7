"""Reading a JSON Schema, and the files of the repository that it refers to, into a validator."""

import json
import posixpath
import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, NamedTuple, NoReturn
from urllib.parse import quote, unquote, urljoin, urlsplit

from kbcheck.errors import KbcheckError
from kbcheck.rules.base.finding import shortened
from kbcheck.rules.conventions.entries import near_miss
from kbcheck.system.paths import folder_of, joined
from kbcheck.text.decoding import UnreadableError, read_strict_text
from kbcheck.text.nodes import Node, YamlError
from kbcheck.text.readers.yaml_reader import read_yaml
from kbcheck.text.scalars import Time, Value

try:
    import corvus_json_schema as corvus
except ModuleNotFoundError:
    raise KbcheckError(
        "the setting `schema` needs corvus-json-schema, which on this system takes a C compiler; "
        "run `pip install corvus-json-schema` in kbcheck's environment"
    ) from None

_MATCH_SECONDS = 0.25
_REPOSITORY = "file:///repository/"
_DRAFTS = {
    "2020-12": "https://json-schema.org/draft/2020-12/schema",
    "2019-09": "https://json-schema.org/draft/2019-09/schema",
    **{name: f"http://json-schema.org/{name}/schema" for name in ("draft-07", "draft-06", "draft-04")},
}
_BY_NAME = ("properties", "patternProperties", "dependentSchemas", "dependencies", "$defs", "definitions")
_APPLIED = (
    *("allOf", "anyOf", "oneOf", "not", "if", "then", "else", "contains", "items", "prefixItems"),
    *(
        "additionalItems",
        "unevaluatedItems",
        "additionalProperties",
        "unevaluatedProperties",
        "propertyNames",
    ),
)
# A short keyword is one letter from words that a schema may well use, such as `note`.
_LONG_KEYWORDS = (
    *("required", "properties", "additionalProperties", "unevaluatedProperties", "patternProperties"),
    *("pattern", "minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems", "uniqueItems"),
)


class Subschema(NamedTuple):
    path: str
    keys: tuple[str, ...]
    """Those that lead to it in its file."""
    keywords: dict[str, Any]


class SchemaBreach(NamedTuple):
    keys: tuple[str, ...]
    """Those that lead to the value. For `required`, the last is the one that is missing."""
    keyword: str
    schema: Subschema | None
    """The one with that keyword. None for the schema `false`, and under a keyword of the author's own."""


class JsonSchema:
    """Raises `KbcheckError` with the file, line and cause of whatever is wrong with it."""

    def __init__(self, path: str, read: Callable[[str], bytes | None]) -> None:
        self._read = read
        self.texts: dict[str, str] = {}
        """Each file that was read."""
        self.subschemas: list[Subschema] = []
        self._paths: dict[str, str] = {}
        """By each address that a file goes by."""
        self._draft = ""
        address = _REPOSITORY + quote(path)
        try:
            self._validator = corvus.compile(
                self._load(path, address),
                base_uri=address,
                resolve_document=self._referred_to,
                assert_format=True,
                assert_content=False,
                pattern_match_limit=_MATCH_SECONDS,
            )
            self._validator({})
        except corvus.SchemaCompilationError as error:
            self._refuse_uncompiled(path, str(error))
        except corvus.SchemaEvaluationDepthError:
            self._refuse(path, ("$ref",), "`$ref` leads round in a circle")
        except (RecursionError, ValueError, OverflowError):
            raise KbcheckError(f"{path}:1: the schema nests too deeply, or has a malformed value") from None

    def breaches(self, value: Any) -> list[SchemaBreach]:
        """Raises the library's errors for a pattern or a circle of references that does not end."""
        if self._validator(value):
            return []
        rows = _results(self._validator, value)
        # A result does not say which file its keyword is in, so each subschema has its number for a title.
        schemas = {
            row.evaluation_location.removesuffix("/title"): self.subschemas[int(row.message.strip('"#'))]
            for row in rows
            if row.evaluation_location.endswith("/title") and re.fullmatch(r'"#\d+"', row.message)
        }
        return [
            SchemaBreach(_keys(place), keywords.rpartition("/")[2], schemas.get(keywords.rpartition("/")[0]))
            for keywords, place in _innermost(rows)
        ]

    def _referred_to(self, address: str) -> Any:
        """The file that lies where the address does, as seen from a file that is known. Nothing is fetched."""
        wanted = urlsplit(address)
        for known, path in reversed(self._paths.items()):
            own = urlsplit(known)
            if own[:2] == wanted[:2]:
                way = posixpath.relpath(f"/{wanted.path}", f"/{posixpath.dirname(own.path)}")
                found = joined(folder_of(path), unquote(way))
                if found and self._read(found) is not None:
                    return self._load(found, address)
        return None

    def _load(self, path: str, address: str) -> Any:
        schema = self._parsed(path)
        if isinstance(schema, dict):
            draft = self._draft_of(path, schema)
            self._draft = self._draft or draft
            schema["$schema"] = draft
            self._paths[urljoin(address, str(schema.get("$id") or schema.get("id") or ""))] = path
        elif not isinstance(schema, bool):
            self._refuse(path, (), "a schema must be an object, true or false")
        self._paths[address] = path
        for keys, keywords in _subschemas(schema, ()):
            for key in filter(_meant_keyword, keywords):
                advice = f"did you mean `{_meant_keyword(key)}`? Start a keyword of your own with `x-`"
                self._refuse(path, (*keys, key), f"unknown keyword `{shortened(key)}`; {advice}")
            keywords["title"] = f"#{len(self.subschemas)}"
            self.subschemas.append(Subschema(path, keys, keywords))
        return schema

    def _parsed(self, path: str) -> Any:
        try:
            text = self.texts[path] = read_strict_text(self._read(path) or b"")
            if not path.lower().endswith((".yaml", ".yml")):
                return json.loads(text)
            root = read_yaml(text, like_kb=False)
        except UnreadableError as error:
            raise KbcheckError(f"{path}:{error.line}: {error}; {error.remedy}") from None
        except json.JSONDecodeError as error:
            raise KbcheckError(f"{path}:{error.lineno}: not valid JSON: {error.msg}") from None
        except YamlError as error:
            line = text.count("\n", 0, error.offset) + 1
            raise KbcheckError(f"{path}:{line}: not valid YAML: {error}") from None
        return root and as_json(root)

    def _draft_of(self, path: str, schema: dict[str, Any]) -> str:
        """The one that it names; or else the first file's, or the newest, in which it is valid."""
        named = str(schema.get("$schema", "json-schema.org/schema"))
        drafts = [address for name, address in _DRAFTS.items() if name in named]
        if "json-schema.org/schema" in named:
            drafts = list(filter(None, (self._draft, *_DRAFTS.values())))
        if not drafts:
            self._refuse(path, ("$schema",), "`$schema` must name draft 4, 6, 7, 2019-09 or 2020-12")
        draft = next((one for one in drafts if _metaschema(one)(schema)), "")
        if not draft:
            keys = _keys(_innermost(_results(_metaschema(drafts[0]), schema))[0][1])
            self._refuse(
                path, keys, f"JSON Schema does not allow this value of `{shortened('.'.join(keys))}`"
            )
        return draft

    def _refuse_uncompiled(self, path: str, said: str) -> NoReturn:
        for schema in self.subschemas:
            own = schema.keywords
            patterns = (("patternProperties", one) for one in own.get("patternProperties", ()))
            for key, value in (
                *((key, own.get(key)) for key in ("$ref", "$dynamicRef", "pattern")),
                *patterns,
            ):
                if isinstance(value, str) and f"'{value}'" in said:
                    cause = (
                        "reaches nothing in the repository; a schema from elsewhere must be copied in"
                        if key.startswith("$")
                        else "is too large, or is no regular expression of JavaScript's"
                    )
                    self._refuse(schema.path, (*schema.keys, key), f"`{shortened(value)}` {cause}")
        self._refuse(path, (), f"the schema cannot be compiled: {shortened(said, 200)}")

    def _refuse(self, path: str, keys: tuple[str, ...], cause: str) -> NoReturn:
        text, at = self.texts[path], 0
        for key in keys:
            if found := re.compile(rf"""(?<![\w$]){re.escape(key)}["']?\s*:""").search(text, at):
                at = found.end()
        line = text.count("\n", 0, at) + 1
        raise KbcheckError(f"{path}:{line}: {cause}")


def as_json(node: Node) -> Any:
    """A date is the string that was written."""
    if node.pairs is not None:
        return {key: as_json(value) for key, (_, value) in node.pairs.items()}
    if node.items is not None:
        return list(map(as_json, node.items))
    return node.written if isinstance(node.value, Time) and node.written else _without_times(node.value)


def _without_times(value: Value) -> Any:
    """For an alias, which has a value and no text."""
    if isinstance(value, Time):
        return value.date if value == Time(value.date) else f"{value.date}T{value.clock}{value.zone}"
    if isinstance(value, dict):
        return {key: _without_times(item) for key, item in value.items()}
    return list(map(_without_times, value)) if isinstance(value, list) else value


def _subschemas(schema: Any, keys: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], dict[str, Any]]]:
    if isinstance(schema, list):
        for number, item in enumerate(schema):
            yield from _subschemas(item, (*keys, str(number)))
    elif isinstance(schema, dict):
        yield keys, schema
        for key, value in schema.items():
            if key in _APPLIED:
                yield from _subschemas(value, (*keys, key))
            elif key in _BY_NAME and isinstance(value, dict):
                for name, item in value.items():
                    yield from _subschemas(item, (*keys, key, name))


@cache
def _meant_keyword(key: str) -> str:
    """The keyword that this one misspells, if any. A validator would pass over it, and check nothing."""
    miss = None if key in _LONG_KEYWORDS or key.startswith("x-") else near_miss(key, _LONG_KEYWORDS)
    return miss.word if miss and miss.is_sure else ""


@cache
def _metaschema(draft: str) -> corvus.Validator:
    return corvus.compile({"$ref": draft})


def _results(validator: corvus.Validator, value: Any) -> list[corvus.SchemaResult]:
    collector = corvus.JsonSchemaResultsCollector.create(corvus.ResultsLevel.VERBOSE)
    validator.evaluate(value, collector)
    return list(collector.results)


def _innermost(rows: list[corvus.SchemaResult]) -> list[tuple[str, str]]:
    """The failures that no other explains, each as pointers to its keyword and its value."""
    failures = dict.fromkeys(
        (row.evaluation_location, row.document_evaluation_location) for row in rows if not row.is_match
    )
    above = {keywords[: slash.start()] for keywords, _ in failures for slash in re.finditer("/", keywords)}
    around = {(keywords, place.rpartition("/")[0]) for keywords, place in failures if place}
    return [failure for failure in failures if failure[0] not in above and failure not in around]


def _keys(pointer: str) -> tuple[str, ...]:
    return tuple(key.replace("~1", "/").replace("~0", "~") for key in pointer.split("/")[1:])
