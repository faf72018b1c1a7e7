import json
import os
import random

import jsonschema
import pytest

from kbcheck.rules.conventions.schema_files import JsonSchema
from tests.support import PROJECT

CONFIG = {"kbcheck.toml": '[[pages]]\npaths = ["wiki/"]\nschema = "schemas/page.json"\n'}
PAGE = {"wiki/hive.md": "---\ntitle: Hive\ncreated: 2026-05-04\ntags: [bees]\n---\nA box.\n"}


def schema(name="page", **keywords):
    return {f"schemas/{name}.json": json.dumps(keywords, indent=1)}


def test_findings_point_at_the_key_or_value(folder):
    properties = {
        "title": {"type": "string"},
        "created": {"type": "string", "format": "date"},
        "tags": {"items": {"$ref": "shared.json#/$defs/tag"}},
        "author": {"required": ["name"]},
    }
    page = "---\ntitel: Hive\ncreated: 2026-05-04\ntags: [bees, tool]\nauthor: {age: 3}\nmood: good\n---\n"
    folder.write(CONFIG | schema(properties=properties, required=["title"], additionalProperties=False))
    folder.write(schema("shared", **{"$defs": {"tag": {"enum": ["bees", "tools"]}}}) | {"wiki/hive.md": page})
    assert folder.found("page-schema", fields=("line", "column", "subject", "fix")) == [
        (2, 1, "title", "unsafe"),
        (4, 14, "tags", "unsafe"),
        (5, 9, "author", None),
        (6, 1, "mood", None),
    ]


def test_an_edit_to_a_file_that_is_referred_to_reaches_the_pages(repo):
    repo.commit(CONFIG | PAGE | schema(**{"$ref": "base.json"}) | schema("base", required=["title"]))
    assert repo.found("page-schema") == []
    repo.write(schema("base", required=["title", "type"]))
    assert repo.found("page-schema") == repo.found("page-schema", "--changed") == [("wiki/hive.md", "type")]
    assert repo.stage().run("--staged").code == 1


@pytest.mark.parametrize("before", [{}, {"schemas/page.json": "{"}])
def test_adding_or_mending_a_schema_blocks_only_on_new_breaches(before, repo):
    repo.commit(PAGE | before)
    repo.stage(CONFIG | schema(required=["type"]) | {"wiki/nuc.md": "A box.\n"})
    assert repo.found("page-schema", "--staged") == [("wiki/nuc.md", "type")]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('"$ref": "https://schemas.test/page.json"', "must be copied in"),
        ('"$ref": "../../schemas/page.json"', "reaches nothing in the repository"),
        ('"$ref": "gone.json"', "reaches nothing"),
        ('"$ref": "#/$defs/gone"', "reaches nothing"),
        ('"$schema": "http://json-schema.org/draft-03/schema"', "must name draft"),
        ('"requird": []', "did you mean `required`"),
        ('"type": "text"', "this value of `type`"),
        ('"properties": {"a": {"pattern": "("}}', "regular expression"),
        ('"patternProperties": {"(?i)a": false}', "regular expression"),
        ('"type" "object"', "not valid JSON"),
    ],
)
def test_a_bad_schema_is_refused_at_its_line(line, cause, folder):
    result = folder.write(CONFIG | PAGE | {"schemas/page.json": f"{{\n{line}\n}}"}).run()
    assert result.code == 2
    assert "schemas/page.json:2: " in result.err
    assert cause in result.err


def test_a_reference_to_itself_is_refused(folder):
    assert "circle" in folder.write(CONFIG | PAGE | schema(allOf=[{"$ref": "#"}])).run().err


DRAFT_4, DRAFT_7 = (f"http://json-schema.org/draft-0{number}/schema#" for number in (4, 7))
ASTRO_DATE = [{"type": "string", "format": "date"}, {"type": "integer", "format": "unix-time"}]
EITHER = [{"properties": {"a": True}, "required": ["a"]}, {"required": ["b"]}]


@pytest.mark.parametrize(
    ("keywords", "good", "bad", "said"),
    [
        ({"anyOf": EITHER, "unevaluatedProperties": False}, "1", "1\nc: 2", "does not allow the key `c`"),
        ({"a": {"pattern": r"^[$]\d+$"}}, "$5", "x5", r"`a` must match the pattern `^[$]\d+$`"),
        ({"a": {"pattern": r"^\p{L}+$"}}, "Töpfer", "x1", "must match"),
        (
            {"a": {"pattern": "^([A-Za-z0-9]+ ?)*$"}},
            "Bees",
            "How to keep bees through the winter months?",
            "must match",
        ),
        (
            {"$schema": DRAFT_7, "a": {"anyOf": ASTRO_DATE}},
            "2026-03-04",
            "soon",
            "one of the schema's choices",
        ),
        ({"$schema": DRAFT_4, "a": {"minimum": 1, "exclusiveMinimum": True}}, "2", "1", "be greater than 1"),
        ({"a": {"items": [{"type": "string"}]}}, "[x, 1]", "[1]", "`a.0` must be of the type string"),
        ({"a": {"contains": {"const": 1}, "minContains": 2}}, "[1, 1]", "[1, 2]", "too few or too many"),
        (
            {"a": {"propertyNames": {"maxLength": 1}}},
            "{b: 1}",
            "{bb: 1}",
            "each key of `a` must have a length",
        ),
        ({"a": {"format": "uri", "x-required": 1, "example": 1}}, "https://a.test/", "a b", "the format uri"),
        ({"a": {"not": {"const": 2}}, "dependentRequired": {"b": ["c"]}}, "1", "1\nb: 1", "`c` is missing"),
        ({"a": {"multipleOf": 0.1}}, "0.3", ".inf", "a multiple of 0.1"),
    ],
)
def test_a_valid_schema_tells_a_good_page_from_a_bad_one(folder, keywords, good, bad, said):
    keywords = {key: value for key, value in keywords.items() if key != "a"} | {
        "properties": {"a": keywords.get("a", True)}
    }
    pages = {"wiki/good.md": f"---\na: {good}\n---\n", "wiki/bad.md": f"---\na: {bad}\n---\n"}
    folder.write(CONFIG | schema(**keywords) | pages)
    ((path, message),) = folder.found("page-schema", fields=("path", "message"))
    assert (path, said in message) == ("wiki/bad.md", True), message


def test_a_schema_may_be_written_in_yaml(folder):
    folder.write(PAGE | {"kbcheck.toml": '[[pages]]\nschema = "s.yaml"\n', "day.yml": "const: 2026-05-04\n"})
    folder.write({"s.yaml": "properties:\n  created: {$ref: day.yml}\n  title: {type: array}\n"})
    assert folder.found("page-schema") == [("wiki/hive.md", "title")]
    assert "s.yaml:3: " in folder.write({"s.yaml": "properties:\n  title:\n    type: list\n"}).run().err


def test_files_are_found_beside_a_schema_with_an_id_and_are_told_apart(folder):
    properties = {"title": {"$ref": "title.json"}, "tags": {"items": {"$ref": "tag.json"}}}
    folder.write(
        CONFIG | PAGE | schema(**{"$id": "https://schemas.test/v1/page.json"}, properties=properties)
    )
    folder.write(schema("title", enum=["Box"]) | schema("tag", enum=["wax"]))
    assert folder.found("page-schema", fields="help") == ["use one of: Box", "use one of: wax"]


def test_a_wrong_value_does_not_make_the_other_keys_unevaluated(folder):
    base = schema("base", properties={"title": {"type": "array"}, "created": True})
    folder.write(CONFIG | PAGE | base | schema(**{"$ref": "base.json"}, unevaluatedProperties=False))
    assert folder.found("page-schema", fields="subject") == ["title", "tags"]


def test_a_pattern_that_runs_away_is_an_error_on_its_page(folder):
    pattern = "^(a|a|aa)+$"
    pages = {"wiki/long.md": f"---\na: {'a' * 80}b\n---\n", "wiki/short.md": "---\na: aa\n---\n"}
    folder.write(CONFIG | pages | schema(properties={"a": {"pattern": pattern}}))
    assert folder.found("page-schema", fields=("path", "severity", "message")) == [
        ("wiki/long.md", "error", f"the pattern `{pattern}` takes too long on this page's frontmatter")
    ]


def test_the_validator_is_needed_only_where_a_schema_is_configured(folder, tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import sys\nsys.modules['corvus_json_schema'] = None\n")
    without = {"PYTHONPATH": os.pathsep.join([str(PROJECT), str(tmp_path)])}
    folder.write(PAGE | {"kbcheck.toml": '[[pages]]\nrequired = ["type"]\n'})
    assert b"`type` is missing" in folder.spawn(env=without).communicate()[0]
    folder.write(CONFIG | schema(type="object"))
    assert b"run `pip install corvus-json-schema`" in folder.spawn(env=without).communicate()[1]


def random_value(pick, depth=2):
    scalar = pick([None, True, False, 0, 1, 2.5, "", "a", "ab"])
    if not depth or pick([True, False]):
        return scalar
    items = [random_value(pick, depth - 1) for _ in range(pick([0, 1, 2, 3]))]
    return pick([items, {pick("abc"): item for item in items}])


def random_schema(pick, depth=2, refers=True):
    def inner():
        return random_schema(pick, depth - 1, refers)

    if not depth:
        return pick([True, False, {"type": "string"}, {"minimum": 1}, {"required": ["a"]}])
    makers = {
        "type": lambda: pick(["object", "array", "integer", ["string", "null"]]),
        "enum": lambda: [random_value(pick, 1), "a"],
        "const": lambda: random_value(pick, 1),
        "required": lambda: [pick("abc")],
        "dependentRequired": lambda: {"a": ["b"]},
        "pattern": lambda: "^a$",
        "uniqueItems": lambda: True,
        **dict.fromkeys(["minLength", "maxItems", "minProperties", "exclusiveMaximum"], lambda: 1),
        **dict.fromkeys(["not", "if", "then", "else", "items", "contains", "propertyNames"], inner),
        "additionalProperties": inner,
        **dict.fromkeys(["allOf", "anyOf", "oneOf", "prefixItems"], lambda: [inner(), inner()]),
        **dict.fromkeys(
            ["properties", "patternProperties", "dependentSchemas"], lambda: {pick("abc"): inner()}
        ),
        **({"$ref": lambda: "#/$defs/shared"} if refers else {}),
    }
    return {key: makers[key]() for key in (pick(list(makers)) for _ in range(pick([1, 2, 3, 4])))}


def test_the_verdict_is_that_of_a_validator_of_draft_2020():
    pick = random.Random(1).choice
    for _ in range(400):
        made = random_schema(pick) | {"$defs": {"shared": random_schema(pick, 1, refers=False)}}
        if pick([True, False, False, False]):
            made = {"$ref": "#/$defs/shared", "$defs": made["$defs"], "properties": {"a": True}}
            made["$defs"]["shared"] = {"properties": {pick("bc"): random_schema(pick, 0)}}
            made["unevaluatedProperties"] = random_schema(pick, 0)
        reference = jsonschema.Draft202012Validator(made)
        own = JsonSchema("s.json", {"s.json": json.dumps(made).encode()}.get)
        for value in (random_value(pick) for _ in range(15)):
            assert (not own.breaches(value)) == reference.is_valid(value), (made, value)
