import pytest

from tests.setup.inferring.wikis import committed, concept, concepts, infer

TYPES = "```yaml\ntitle: ...\ntype: concept | entity | analysis\n```\n"
ALL = ["concept", "entity", "analysis"]


def entry_with(repo, said, pages=None):
    return infer(committed(repo, {**concepts(), **(pages or {}), "CLAUDE.md": said}))["pages"][0]


def test_a_type_that_the_instructions_allow_blocks_no_commit(repo):
    repo.commit({**concepts(20, "wiki/"), **concepts(10, "wiki/", type="entity"), "CLAUDE.md": TYPES})
    assert repo.run("init", "--yes", "--hooks", "none", "--no-agent").code == 0
    committed(repo).stage({"wiki/new-one.md": concept(type="analysis")})
    assert repo.run("--staged").code == 0
    repo.stage({"wiki/other-one.md": concept(type="essay")})
    assert repo.found("page-schema", "--staged", fields="path") == ["wiki/other-one.md"]


@pytest.mark.parametrize(
    "said",
    [
        TYPES,
        "\ufeff" + TYPES.replace("\n", "\r\n"),
        "type: concept  # concept | entity | analysis",
        'type: "concept" | "entity" | "analysis"  # required',
        "type: concept | entity\n  | analysis\n",
        "- `type` — one of: concept, entity, analysis.",
        "- **type** (required): `concept`, `entity` or `analysis`",
        "type: concept | entity\n\nAn answer is filed with `type: analysis`.",
    ],
)
def test_the_values_are_all_that_the_instructions_give(repo, said):
    assert entry_with(repo, said)["values"] == {"type": ALL}


@pytest.mark.parametrize(
    "said",
    [
        "Be brief.",
        "type: concept",
        "type: concept | entity | ...",
        "type: concept | entity | etc.",
        "type: concept | entity |\n  analysis",
        "type: concept | entity  # add more as you need them",
        "- `type`: e.g. `concept`, `entity`",
        "type: concept | entity\n\n| `type` | also analysis |",
        "type: person | place",
    ],
)
def test_values_that_cannot_all_be_known_are_not_proposed(repo, said):
    assert "values" not in entry_with(repo, said)


@pytest.mark.parametrize(("value", "values"), [("Concept", {"type": ALL}), ("essay", None)])
def test_a_page_with_another_value_shows_the_list_to_be_open_unless_it_is_a_slip(repo, value, values):
    assert entry_with(repo, TYPES, {"wiki/notes/odd.md": concept(type=value)}).get("values") == values


@pytest.mark.parametrize("path", ["SCHEMA.md", "_templates/question.md", ".claude/skills/ask/SKILL.md"])
def test_each_file_of_rules_has_a_say(repo, path):
    entry = entry_with(repo, TYPES, {path: concept(type="question")})
    assert set(entry["values"]["type"]) == {*ALL, "question"}


def test_captured_instructions_have_no_say(repo):
    assert "values" not in entry_with(repo, "Be brief.", {"raw/tool/AGENTS.md": TYPES})


@pytest.mark.parametrize(
    ("said", "is_required"),
    [
        ("Required: title, type; optional: mood, origin", False),
        ("Optional: `mood`. Required: `title`, `type`", False),
        ("Keys: title, type, mood (optional)", False),
        ("`mood` 是可选的", False),
        ("**Auto-populated by the ingest:** `mood`", False),
        ("Give a title. `origin` and `mood` are optional.", False),
        ("| `title` | required |\n| `mood` | optional |", False),
        ("```yaml\ntitle: A\nmood: calm  # optional\n```", False),
        ("## Optional keys\n```yaml\n# Feelings\nmood: calm\n```\n## Others\n- title: its name", False),
        ("Optional: origin, and required: `title`, `mood`", True),
        ("```yaml\nmood: calm  # omit when neutral\n```", False),
        ("```yaml\nmood: []\n```", False),
        ("Be brief.", False),
        ("Pages have `title`, `type` and `tags`.", False),
        ("Pages have `title`, `type` and `mood`.", True),
        ("- mood: required, with an optional note", True),
    ],
)
def test_a_key_is_required_if_the_instructions_ask_for_it_without_a_condition(repo, said, is_required):
    (entry,) = infer(committed(repo, {**concepts(mood="calm"), "AGENTS.md": f"{said}\n"}))["pages"]
    assert entry["required"] == ["title", "type", "updated", *(["mood"] if is_required else [])]


def test_aliases_are_never_required(repo):
    assert "aliases" not in entry_with(repo, "Give `aliases`.", concepts(aliases="[a]"))["required"]


@pytest.mark.parametrize(("others", "is_required"), [({}, False), (concepts(1, "wiki/answers/"), True)])
def test_a_key_that_another_type_lacks_is_required_only_in_a_folder_for_one_type(repo, others, is_required):
    said = "```yaml\ntitle: A\ntype: analysis\n```\n"
    assert ("updated" in entry_with(repo, said, others)["required"]) == is_required


@pytest.mark.parametrize(
    ("said", "dates"),
    [
        ("Be brief.", ["updated"]),
        ("published: YYYY-MM-DD", ["updated", "published"]),
        ("published: YYYY-MM-DD or YYYY", ["updated"]),
        ("updated: YYYY-MM-DD  # or unknown", None),
    ],
)
def test_a_date_is_a_day_unless_another_form_is_allowed(repo, said, dates):
    assert entry_with(repo, said, concepts(published="2020-01-02")).get("dates") == dates


@pytest.mark.parametrize(
    ("said", "other", "style"),
    [
        ("Be brief.", "ipm", "kebab-case"),
        ("Be brief.", "IPM", None),
        ("Names are in kebab case.", "IPM", "kebab-case"),
        ("Names are in Title Case.", "ipm", None),
        ("Names are in kebab-case, and those of people in PascalCase.", "ipm", None),
        ("- Concept pages: kebab-case\n- Entity pages: TitleCase", "IPM", "kebab-case"),
        ("- Source pages: kebab-case\n- Concept pages: TitleCase", "ipm", None),
    ],
)
def test_a_style_of_names_is_the_one_stated_or_else_that_of_every_page(repo, said, other, style):
    assert entry_with(repo, said, {f"wiki/concepts/{other}.md": concept()}).get("file-name") == style


def test_title_case_is_inferred_where_it_is_stated_and_kept(repo):
    pages = {f"wiki/concepts/BeeBox{number}.md": concept() for number in range(12)}
    committed(repo, {**pages, "AGENTS.md": "Concept pages: TitleCase.\n"})
    assert infer(repo)["pages"][0]["file-name"] == "TitleCase"
