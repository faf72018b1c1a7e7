import json
import random

import jsonschema
import pytest

from kbcheck.rules.conventions.schema_validation import errors_in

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
        ('"$ref": "https://schemas.test/page.json"', "not in the repository"),
        ('"$ref": "../../page.json"', "not in the repository"),
        ('"$ref": "gone.json"', "reaches no file"),
        ('"$ref": "#/$defs/gone"', "reaches nothing"),
        ('"requird": []', "did you mean `required`"),
        ('"minContains": 2', "not supported"),
        ('"type": "text"', "must be one of"),
        ('"format": "colour"', "must be one of"),
        ('"properties": {"a": {"pattern": "("}}', "regular expression"),
        ('"anyOf": [{"properties": {"a": {}}}], "unevaluatedProperties": false', "not supported"),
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


def test_the_validator_is_imported_only_for_a_page_that_needs_it(repo):
    def imports():
        return (
            b"fastjsonschema" in repo.spawn("--staged", env={"PYTHONPROFILEIMPORTTIME": "1"}).communicate()[1]
        )

    repo.commit(CONFIG | PAGE | schema(type="object") | {"raw/talk.md": "A talk.\n"})
    repo.run()
    repo.stage({"raw/talk.md": "A long talk.\n"})
    assert not imports()
    repo.stage({"wiki/hive.md": "A box.\n"})
    assert imports()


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
        reference, files = jsonschema.Draft202012Validator(made), (("s.json", json.dumps(made).encode()),)
        for value in (random_value(pick) for _ in range(15)):
            assert (not errors_in(value, "s.json", files)) == reference.is_valid(value), (made, value)
