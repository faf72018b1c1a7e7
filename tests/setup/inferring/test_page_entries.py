import pytest

from tests.setup.inferring.wikis import comments, committed, concept, concepts, infer
from tests.support import CONTRACT, article

HUBS = ["!index.md", "!_index.md", "!README.md"]


def breaches(repo):
    return sorted((one["path"], one["subject"]) for one in repo.findings() if one["rule"].startswith("page-"))


def test_what_a_folder_follows_is_written_with_its_breaches(repo):
    odd = {"a-a": concept(title=None), "b-b": concept(updated="May 4, 2026"), "C c": concept()}
    repo.write({"AGENTS.md": "Names are in kebab-case.\n\n- `type`: concept | entity\n"})
    repo.commit({**concepts(), **{f"wiki/concepts/{name}.md": text for name, text in odd.items()}})
    assert infer(repo)["pages"] == [
        {
            "paths": ["wiki/concepts/", *HUBS],
            "required": ["title", "type", "updated"],
            "values": {"type": ["concept", "entity"]},
            "dates": ["updated"],
            "file-name": "kebab-case",
        }
    ]
    assert "3 pages break it (dates `updated`: 1; file-name: 1; required `title`: 1)" in comments(repo)
    assert len(breaches(repo)) == 3


def test_four_pages_are_too_few_and_five_do_in_a_small_wiki(repo):
    assert infer(committed(repo, concepts(4))) == {}
    (entry,) = infer(committed(repo, concepts(5)))["pages"]
    assert entry["dates"] == ["updated"]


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


def test_a_year_is_no_breach_of_a_date_that_is_not_the_pages_own(repo):
    repo.commit({**concepts(published="2020-01-02"), "wiki/concepts/old.md": concept(published="1851")})
    assert infer(repo)["pages"][0]["dates"] == ["updated"]


def test_folders_with_the_same_rules_share_an_entry(repo):
    (entry,) = infer(committed(repo, concepts() | concepts(folder="wiki/tools/")))["pages"]
    assert entry["paths"] == ["wiki/concepts/", "wiki/tools/", *HUBS]


@pytest.mark.parametrize("name", ["#[a] b", "!é", "e\u0301\u3000x", "it's"])
def test_odd_folders_and_keys(repo, name):
    pages = concepts(folder=f"{name}/", **{"'a.\"b\\ c'": "x"})
    repo.write({"AGENTS.md": 'Give each page `a."b\\ c`.\n'})
    infer(committed(repo, {**pages, f"{name}/odd.md": concept(), "Home.md": "Text.\n"}))
    assert breaches(repo) == [(f"{name}/odd.md", 'a."b\\ c')]


def test_an_entry_of_the_users_stands(repo):
    settings = '[[pages]]\npaths = ["wiki/concepts/"]\nrequired = ["title"]\n'
    repo.commit({**concepts(), **concepts(folder="wiki/tools/"), "kbcheck.toml": settings})
    assert [entry["paths"][0] for entry in infer(repo)["pages"]] == ["wiki/concepts/", "wiki/tools/"]


def test_kb_has_its_own_schema(repo):
    pages = {f"wiki/concepts/a-{number}.md": article(f"A{number}", "Text.\n") for number in range(12)}
    assert infer(committed(repo, {**pages, "topic.yaml": CONTRACT})) == {}


def test_a_shared_entry_counts_the_breaches_of_each_folder(repo):
    odd = {f"wiki/{name}/odd.md": concept(title=None) for name in ("concepts", "tools")}
    infer(committed(repo, concepts() | concepts(folder="wiki/tools/") | odd))
    assert "2 pages break it (required `title`: 2)" in comments(repo)
    assert breaches(repo) == [(path, "title") for path in odd]
