"""`unindexed-page` and `duplicate-title`."""

import pytest

from kbcheck.engine.checker import Checker

RULE = "unindexed-page"
PAGES = {
    "wiki/concepts/ant.md": "---\ntitle: Ants\n---\nSmall.\n",
    "wiki/concepts/bee hive.md": "---\ntitle: Hives\nsummary: A box.\n---\nWood.\n",
    "wiki/concepts/wax.md": "---\ntitle: Beeswax\n---\nSoft.\n",
}
INDEX = {"wiki/index.md": "- [[ant]]\n- [[wax]]\n"}
MISSING = ["wiki/concepts/bee hive.md"]


def unindexed(folder, files, *scope):
    return folder.write(PAGES | files).found(RULE, *scope, fields="path")


def test_only_hubs_that_the_index_reaches_count(repo):
    hub = {"wiki/concepts/all.md": "---\ntype: moc\n---\n[[bee hive]]\n", "wiki/log.md": "[[bee hive]]\n"}
    assert unindexed(repo, INDEX | hub) == MISSING
    repo.commit({"wiki/index.md": "- [[ant]]\n- [[wax]]\n- [[all]]\n"})
    assert unindexed(repo, {}) == []
    assert unindexed(repo, INDEX, "--changed") == MISSING


def test_the_setting_names_the_index(folder):
    files = {"kbcheck.toml": 'index = "README.md"\n', "README.md": "- [[ant]]\n- [[wax]]\n"}
    assert unindexed(folder, files) == MISSING
    assert (
        folder.write({"README.md": None}).run().err.startswith("kbcheck: kbcheck.toml:1: the index README.md")
    )


def test_each_folder_may_have_its_own_index(folder):
    assert unindexed(folder, {"wiki/concepts/_index.md": "- [[ant]]\n- [[wax]]\n"}) == MISSING


@pytest.mark.parametrize(
    ("before", "entry", "after"),
    [
        ("# All\n\n- [[ant]] — Small.\n", "- [[bee hive]] — A box.\n", "- [[wax]] — Soft.\n\nEnd.\n"),
        ("* **[[concepts/ant|Ants]]**\n  more\n", "* **[[concepts/bee hive|Hives]]**\n", "* **[[wax]]**\n"),
        ("- [Ants](concepts/ant.md)\r\n", "- [Hives](concepts/bee%20hive.md)\r\n", "- [x](concepts/wax.md)"),
        ("1. [[wax]]\n2. [[ant]]", "\n3. [[bee hive]]", ""),
        (
            "|a|b|\n|-|-|\n| [[ant\\|Ants]] | x |\n",
            "| [[bee hive\\|Hives]] | A box. |\n",
            "| [[wax]] | y |\n",
        ),
    ],
)
def test_the_entry_is_written_like_its_siblings(before, entry, after, folder):
    folder.write(PAGES | {"wiki/index.md": before + after})
    assert folder.found(RULE, "--select", RULE, "--fix", fields="fix") == ["unsafe"]
    assert folder.found(RULE, "--select", RULE, "--fix", "--unsafe-fixes", *MISSING) == []
    assert folder.read("wiki/index.md") == before + entry + after


def test_a_change_adds_its_own_pages_to_the_index(repo):
    repo.commit(PAGES | {"wiki/index.md": "- [[ant]]\n- [[bee hive]]\n- [[wax]]\n"})
    repo.stage({"wiki/concepts/comb.md": "Cells.\n", "wiki/concepts/drone.md": "Male.\n"})
    assert repo.found(RULE, "--staged", "--select", RULE, "--fix", "--unsafe-fixes") == []
    assert repo.read("wiki/index.md") == "- [[ant]]\n- [[bee hive]]\n- [[comb]]\n- [[drone]]\n- [[wax]]\n"


def test_an_edit_or_a_new_page_checks_no_other(repo, monkeypatch):
    checked, check = set(), Checker.check_documents
    monkeypatch.setattr(
        Checker, "check_documents", lambda self, paths: checked.update(paths) or check(self, paths)
    )
    sources = {"raw/a.md": "A.\n", "raw/b.md": "B.\n", "wiki/concepts/ant.md": "Small.^[a.md]\n"}
    repo.commit(PAGES | INDEX | sources)
    repo.stage(
        {"wiki/concepts/wax.md": "---\ntitle: Beeswax\n---\nHard.\n", "wiki/concepts/nuc.md": "New.\n"}
    )
    repo.stage({"wiki/index.md": "- [[ant]]\n- [[nuc]]\n- [[wax]]\n"}).run("--staged")
    assert checked == {"wiki/concepts/wax.md", "wiki/concepts/nuc.md", "wiki/index.md"}


@pytest.mark.parametrize(
    ("first", "second", "titles", "reasons"),
    [
        ("wiki/concepts/a.md", "wiki/entities/b.md", ("Bee  hive", "bee Hive"), ["title"]),
        ("wiki/Bee Box.md", "wiki/bee-box.md", "AB", ["name"]),
        ("wiki/c++.md", "wiki/c.md", "AB", []),
        ("wiki/v1.2.md", "wiki/v12.md", "AB", []),
        ("wiki-de/a.md", "wiki-en/a.md", "AA", []),
        ("Go/Loops.md", "Rust/loops.md", ("Loops", "loops"), []),
        ("Go/Go.md", "Go/_Go.md", "AB", []),
        ("wiki/a.de.md", "wiki/a.md", "AA", []),
        ("wiki/projects/a/plan.md", "wiki/projects/b/plan.md", "AA", []),
        ("wiki/concepts/a.md", "wiki/sources/a.md", "AA", []),
    ],
)
def test_duplicate_titles(first, second, titles, reasons, folder):
    folder.write(
        {path: f"---\ntitle: {title}\n---\n" for path, title in zip((first, second), titles, strict=True)}
    )
    assert folder.found("duplicate-title", fields=("path", "reason")) == [(second, one) for one in reasons]


def test_the_entry_goes_to_the_index_and_not_to_an_overview_with_more_links(folder):
    overview = "|Use|See|\n|-|-|\n| Pests | [[ant]] |\n| Candles | [[wax]] |\n| Cells | [[comb]] |\n"
    index = "- [[ant]]\n- [[wax]]\n\nSee the [[overview]].\n"
    folder.write(
        PAGES | {"wiki/concepts/comb.md": "Cells.\n", "wiki/overview.md": overview, "wiki/index.md": index}
    )
    assert folder.found(RULE, "--select", RULE, "--fix", "--unsafe-fixes") == []
    assert folder.read("wiki/overview.md") == overview
    assert "- [[bee hive]]\n" in folder.read("wiki/index.md")


@pytest.mark.parametrize(
    "index",
    [
        "## Animals\n- [[ant]]\n## Materials\n- [[wax]]\n",
        "|Use|See|\n|-|-|\n| Pests | [[ant]] |\n| Candles | [[wax]] |\n",
        "Read of [[ant]] and [[wax]].\n",
    ],
)
def test_there_is_no_fix_where_the_place_is_not_sure(index, folder):
    assert folder.write(PAGES | {"wiki/index.md": index}).found(RULE, fields="fix") == [None]


def test_the_named_index_is_no_orphan(folder):
    folder.write(
        {"kbcheck.toml": 'index = "wiki/map.md"\n', "wiki/map.md": "See [[a]].\n", "wiki/a.md": "A.\n"}
    )
    assert folder.found("orphan") == []


def test_the_next_step_counts_the_index_as_the_file_to_edit(folder):
    folder.write(PAGES | {"wiki/concepts/comb.md": "Cells.\n", "wiki/concepts/nuc.md": "Nuc.\n"})
    folder.write({"wiki/index.md": "- [[ant]]\n- [[nuc]]\n- [[wax]]\n"})
    assert "fixes 2 findings in 1 file;" in folder.run("--select", RULE).out


def test_a_heading_of_many_notes_is_a_templates_and_one_of_two_is_a_title(repo):
    repo.commit({f"{name}.md": f"# Bee hive\n\nOn {name}.\n" for name in "abc"})
    assert repo.found("duplicate-title") == []
    repo.stage({"c.md": None})
    assert repo.found("duplicate-title", "--staged", fields="path") == ["b.md"]


def test_a_declared_redirect_needs_no_entry_however_long(folder):
    text = "---\nentity_type: redirect\n---\n" + "It is now in [[ant]]. " * 30
    assert unindexed(folder, INDEX | {"wiki/concepts/bee hive.md": text}) == []


def test_an_index_answers_only_for_its_own_folder(folder):
    files = {"wiki/concepts/_index.md": "[[ant]] [[wax]] [[bee hive]]\n", "wiki/people/ann.md": "A keeper.\n"}
    assert unindexed(folder, files) == []


def test_the_home_page_of_published_notes_is_no_index(folder):
    folder.write({"quartz.config.ts": "", "content/index.md": "Hello.\n", "content/a.md": "A.\n"})
    assert folder.found(RULE) == []


@pytest.mark.parametrize(
    ("rest", "count"),
    [({}, 1), ({"wiki/_index.md": "- [[Hive]]\n"}, 0), ({"wiki/Hive.md": None}, 0)],
    ids=["deleted", "renamed", "with its pages"],
)
def test_a_change_that_deletes_the_index_is_reported_once(repo, rest, count):
    repo.commit({"wiki/index.md": "- [[Hive]]\n", "wiki/Hive.md": "A box.\n", "raw/talk.md": "A talk.\n"})
    repo.stage({"wiki/index.md": None, **rest})
    found = repo.found("unindexed-page", "--staged", fields=("path", "severity", "new"))
    assert found == [("wiki/index.md", "warning", True)] * count
