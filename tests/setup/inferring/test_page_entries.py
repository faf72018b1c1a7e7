import pytest

from tests.setup.inferring.wikis import comments, committed, concept, concepts, infer
from tests.support import CONTRACT, article

HUBS = ["!index.md", "!_index.md", "!README.md"]


def breaches(repo):
    return sorted((one["path"], one["subject"]) for one in repo.findings() if one["rule"].startswith("page-"))


def test_what_a_folder_follows_is_written_with_its_breaches(repo):
    odd = {"a-a": concept(title=None), "b-b": concept(updated="May 4, 2026"), "C c": concept()}
    repo.commit({**concepts(), **{f"wiki/concepts/{name}.md": text for name, text in odd.items()}})
    assert infer(repo)["pages"] == [
        {
            "paths": ["wiki/concepts/", *HUBS],
            "required": ["title", "type", "updated"],
            "values": {"type": ["concept"]},
            "dates": ["updated"],
            "file-name": "kebab-case",
        }
    ]
    assert "3 pages break it (dates `updated`: 1; file-name: 1; required `title`: 1)" in comments(repo)
    assert len(breaches(repo)) == 3


@pytest.mark.parametrize(
    ("value", "is_allowed"), [("Concept", False), ("concepts", False), ("comparison", True)]
)
def test_a_rare_value_is_allowed_unless_it_is_a_near_miss(repo, value, is_allowed):
    (entry,) = infer(committed(repo, {**concepts(), "wiki/concepts/odd.md": concept(type=value)}))["pages"]
    assert entry["values"]["type"] == (["concept", value] if is_allowed else ["concept"])


def test_open_vocabularies_and_a_sole_status_are_left_open(repo):
    (entry,) = infer(committed(repo, concepts(tags="[bees]", author="Ada", status="draft")))["pages"]
    assert list(entry["values"]) == ["type"]


def test_a_status_from_another_folder_is_allowed(repo):
    repo.commit({**concepts(status="draft"), **concepts(3, "wiki/people/", status="done")})
    assert infer(repo)["pages"][0]["values"]["status"] == ["draft", "done"]


def test_four_pages_are_too_few_and_five_do_in_a_small_wiki(repo):
    assert infer(committed(repo, concepts(4))) == {}
    (entry,) = infer(committed(repo, concepts(5)))["pages"]
    assert (entry["values"], entry["dates"]) == ({"type": ["concept"]}, ["updated"])


def test_nine_pages_are_too_few_in_a_large_wiki(repo):
    (entry,) = infer(committed(repo, concepts(40) | concepts(9, "wiki/tools/")))["pages"]
    assert entry["paths"] == ["wiki/concepts/", *HUBS]


@pytest.mark.parametrize(("lacking", "is_required"), [(2, True), (3, False)])
def test_a_key_takes_nine_pages_in_ten(repo, lacking, is_required):
    repo.commit(concepts() | concepts(lacking, title=None))
    assert ("title" in infer(repo)["pages"][0]["required"]) == is_required


def test_hubs_are_left_out(repo):
    hubs = {
        "wiki/index.md": "A.\n",
        "wiki/overview.md": "B.\n",
        "wiki/log.md": "C.\n",
        "wiki/sub/x.md": "D.\n",
    }
    assert "pages" in infer(committed(repo, {**concepts(folder="wiki/"), **hubs}))
    assert breaches(repo.write({"wiki/README.md": "E.\n"})) == []


def test_pages_of_another_kind_are_no_breaches(repo):
    infer(committed(repo, {**concepts(40), **concepts(3, "wiki/concepts/questions/", title=None)}))
    assert breaches(repo) == []


def test_a_year_is_no_breach_of_a_date_that_is_not_the_pages_own(repo):
    repo.commit({**concepts(published="2020-01-02"), "wiki/concepts/old.md": concept(published="1851")})
    assert infer(repo)["pages"][0]["dates"] == ["updated"]


def test_folders_with_the_same_rules_share_an_entry(repo):
    (entry,) = infer(committed(repo, concepts() | concepts(folder="wiki/tools/")))["pages"]
    assert entry["paths"] == ["wiki/concepts/", "wiki/tools/", *HUBS]


@pytest.mark.parametrize("name", ["#[a] b", "!é", "e\u0301\u3000x", "it's"])
def test_odd_folders_and_keys(repo, name):
    pages = concepts(folder=f"{name}/", **{"'a.\"b\\ c'": "x"})
    infer(committed(repo, {**pages, f"{name}/odd.md": concept(), "Home.md": "Text.\n"}))
    assert breaches(repo) == [(f"{name}/odd.md", 'a."b\\ c')]


def test_an_entry_of_the_users_stands(repo):
    settings = '[[pages]]\npaths = ["wiki/concepts/"]\nrequired = ["title"]\n'
    repo.commit({**concepts(), **concepts(folder="wiki/tools/"), "kbcheck.toml": settings})
    assert [entry["paths"][0] for entry in infer(repo)["pages"]] == ["wiki/concepts/", "wiki/tools/"]


def test_kb_has_its_own_schema(repo):
    pages = {f"wiki/concepts/a-{number}.md": article(f"A{number}", "Text.\n") for number in range(12)}
    assert infer(committed(repo, {**pages, "topic.yaml": CONTRACT})) == {}


def test_pages_from_another_template_are_no_breaches_but_a_misspelt_key_is(repo):
    courses = {f"wiki/concepts/course-{n}.md": concept(updated=None, teacher="Ada") for n in range(3)}
    slips = {f"wiki/concepts/slip-{n}.md": concept(title=None, titel="A") for n in range(3)}
    infer(committed(repo, concepts(40) | courses | slips))
    assert breaches(repo) == [(path, "title") for path in slips]


def test_names_that_a_program_cut_short_are_no_breaches(repo):
    cut = {f"wiki/concepts/{name}.md": concept() for name in ("how-bees-", "why-wax-")}
    assert "file-name" not in infer(committed(repo, concepts() | cut))["pages"][0]


def test_a_products_name_is_no_breach(repo):
    infer(committed(repo, {**concepts(), "wiki/concepts/node.js.md": concept()}))
    assert breaches(repo) == []


def test_a_folders_own_table_of_contents_is_a_hub(repo):
    lists = {"Sommaire des pages.md": "Text.\n", "All.md": " ".join(f"[[page-{n}]]" for n in range(20))}
    pages = {f"wiki/concepts/{name}": text for name, text in {**lists, "bare.md": "Text.\n"}.items()}
    infer(committed(repo, concepts() | pages))
    assert {path for path, _ in breaches(repo)} == {"wiki/concepts/bare.md"}


def test_nothing_is_concluded_where_much_frontmatter_does_not_parse(repo):
    assert infer(committed(repo, concepts() | concepts(3, title="a: b"))) == {}


def test_a_fact_that_may_be_unknown_is_not_required(repo):
    repo.commit(concepts(author="Ada") | concepts(1))
    assert infer(repo)["pages"][0]["required"] == ["title", "type", "updated"]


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
        ("Optional: origin, and required: title, mood", True),
        ("- mood: required, with an optional note", True),
    ],
)
def test_a_key_that_the_instructions_call_optional_is_not_required(repo, said, is_required):
    (entry,) = infer(committed(repo, {**concepts(mood="calm"), "AGENTS.md": f"{said}\n"}))["pages"]
    assert entry["required"] == ["title", "type", "updated", *(["mood"] if is_required else [])]


@pytest.mark.parametrize(
    ("said", "key", "is_required"),
    [
        ("Be brief.", "mood", True),
        ("Be brief.", "link_count", False),
        ("Pages have `title`, `type` and `tags`.", "mood", False),
        ("Pages have `title`, `type`, `tags` and `mood`.", "mood", True),
    ],
)
def test_a_key_that_a_page_lacks_must_be_one_that_the_wiki_asks_for(repo, said, key, is_required):
    pages = {**concepts(**{key: "calm"}), "wiki/concepts/bare-page.md": concept(), "AGENTS.md": said}
    (entry,) = infer(committed(repo, pages))["pages"]
    assert entry["required"] == ["title", "type", "updated", *([key] if is_required else [])]


@pytest.mark.parametrize(("said", "style"), [("Be brief.", None), ("Names are in kebab case.", "kebab-case")])
def test_an_acronym_is_a_breach_only_of_a_stated_style(repo, said, style):
    repo.commit({**concepts(), "wiki/concepts/IPM.md": concept(), "CLAUDE.md": said})
    assert infer(repo)["pages"][0].get("file-name") == style


@pytest.mark.parametrize(("other", "style"), [("note-{}", None), ("Person {}", "kebab-case")])
def test_one_tidy_folder_of_a_freely_named_vault_shows_no_rule(repo, other, style):
    names = [name.format(number) for name in ("Note {}", other) for number in range(8)]
    repo.commit({**concepts(12, "bees/"), **{f"misc/{name}.md": "Text.\n" for name in names}})
    assert infer(repo)["pages"][0].get("file-name") == style


def test_aliases_are_never_required(repo):
    assert "aliases" not in infer(committed(repo, concepts(aliases="[a]")))["pages"][0]["required"]


@pytest.mark.parametrize(("kind", "keys"), [("meta", ["title"]), ("concept", ["habitat", "title"])])
def test_a_page_of_another_type_needs_only_the_keys_that_any_page_has(repo, kind, keys):
    infer(
        committed(repo, concepts(habitat="wood") | {"wiki/concepts/odd.md": concept(type=kind, title=None)})
    )
    assert [key for _, key in breaches(repo)] == keys
