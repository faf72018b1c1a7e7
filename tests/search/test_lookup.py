"""`show NAME` and `show --links`."""

import pytest

ADA = """---
title: Ada Lovelace
aliases: [The Countess, 'C# notes']
---
## Work
Engines. ^job

- One
- Two ^two
"""


@pytest.fixture
def wiki(folder):
    return folder.write(
        {"wiki/people/ada-king.md": ADA, "raw/ada-king.md": "Captured.\n", "wiki/Büro.md": "Desks.\n"}
    )


@pytest.mark.parametrize(
    "name",
    [
        "ada-king",
        "ADA-KING.md",
        "people/ada-king",
        "[[ada-king]]",
        "![[ada-king|her]]",
        "ada  lovelace",
        "ada-lovelace",
        "the countess",
        "C# notes",
    ],
)
def test_a_page_is_found_by_any_of_its_names(wiki, name):
    assert wiki.json("show", name)["path"] == "wiki/people/ada-king.md"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("C# notes#work", ADA[ADA.index("## Work") :]),
        ("[[ada-king#^job]]", "Engines. ^job\n"),
        ("The Countess#^two", "- Two ^two\n"),
        ("bu\u0308ro", "Desks.\n"),
    ],
)
def test_a_name_takes_a_heading_or_a_block(wiki, name, text):
    assert wiki.run("show", name).out == text


def test_a_file_name_comes_before_a_title(wiki):
    assert wiki.write({"wiki/The Countess.md": "Other.\n"}).run("show", "the countess").out == "Other.\n"


@pytest.mark.parametrize(
    ("files", "name"),
    [
        ({"wiki/a/x.md": "", "wiki/b/x.md": ""}, "x"),
        ({"wiki/a.md": "# Wax\n", "wiki/b.md": "---\naliases: wax\n---\n"}, "Wax"),
        ({"bees/wiki/x.md": "", "candles/wiki/x.md": ""}, "x"),
    ],
)
def test_several_fits_are_listed(repo, files, name):
    result = repo.write(files).run("show", name)
    assert (result.code, result.out, result.err.split()[-2:]) == (2, "", list(files))


def test_an_edited_title_is_followed(wiki):
    assert wiki.run("show", "Ada Lovelace").code == 0
    wiki.write({"wiki/people/ada-king.md": "# Ada Byron\n"})
    assert [wiki.run("show", name).code for name in ("Ada Lovelace", "Ada Byron")] == [2, 0]


def ends(links):
    return [(link["path"], link["line"]) for link in links]


def test_links_in_and_out(folder):
    folder.write(
        {
            "wiki/a.md": '---\nrelated: ["[[b]]"]\n---\n[[gone]] [[#One]] `[[b]]`\n## One\n![[p.png]] [x](b.md#Two)\n',
            "wiki/b.md": "## Two\n[[a]]\n[[a#one]]\n",
            "wiki/p.png": "",
        }
    )
    links = folder.json("show", "a", "--links")
    assert ends(links["links_out"]) == [("wiki/b.md", 2), (None, 4), ("wiki/p.png", 6), ("wiki/b.md", 6)]
    assert [link["target"] for link in links["links_out"] if link["dead"]] == ["gone"]
    assert ends(links["links_in"]) == [("wiki/b.md", 2), ("wiki/b.md", 3)]
    section = folder.json("show", "a#One", "--links")
    assert ends(section["links_out"]) == [("wiki/p.png", 6), ("wiki/b.md", 6)]
    assert ends(section["links_in"]) == [("wiki/b.md", 3)]
    assert ends(folder.json("show", "p.png", "--links")["links_in"]) == [("wiki/a.md", 6)]


def test_what_is_withheld_is_in_no_list_and_no_suggestion(repo):
    secret = "title: Zanzibar\nowner: quagga\n---\nXylophone [[open]].\n"
    repo.write(
        {
            "wiki/open.md": "[[one]] [[two]] [[three]] [[draft]] ![[plan.png]]\n",
            "wiki/draft.md": "---\ndraft: true\nprivate: true\nowner: me\n---\n[[open]]\n",
            "wiki/staff/one.md": f"---\n{secret}",
            "wiki/staff/plan.png": "",
            "wiki/two.md": f"---\ntriage: quarantined\n{secret}",
        }
    )
    (repo / "wiki/three.md").symlink_to("staff/one.md")
    assert repo.json("search", "xylophon3", "xylofone")["suggestion"].endswith("xylophone")
    repo.write({"kbcheck.toml": '[pack]\nexclude = ["wiki/staff"]\n'})
    links = repo.json("show", "open", "--links")
    assert (ends(links["links_out"]), ends(links["links_in"])) == (
        [("wiki/draft.md", 1)],
        [("wiki/draft.md", 6)],
    )
    for command in (
        "show one",
        "show two --links",
        "show plan.png --links",
        "show zanzibr",
        "search xylofone",
        "search xylofone --documents",
        "ask zanzibr",
        "search --where owner=quaga",
    ):
        result = repo.run(*command.split())
        printed = (result.out + result.err).lower()
        assert not any(word in printed for word in ("staff", "two.md", "zanzibar", "xylophone", "quagga"))
    for path in ("wiki/staff/one.md", "wiki/two.md", "wiki/three.md", "wiki/staff/plan.png"):
        result = repo.run("show", path, "--links")
        assert (result.code, result.out) == (2, "")


def test_a_name_is_read_in_the_wikis_dialect_from_outside_its_folders(repo):
    repo.write(
        {"logseq/config.edn": "{:file/name-format :triple-lowbar}\n", "pages/Hive___Tool.md": "- Steel.\n"}
    )
    assert repo.json("show", "Hive/Tool")["path"] == "pages/Hive___Tool.md"


def test_a_canvas_has_links_and_is_no_page_of_the_contents(repo):
    canvas = '{"nodes": [{"id": "1", "type": "file", "file": "a.md"}]}\n'
    repo.write({".obsidian/app.json": "{}\n", "a.md": "Wax.\n", "map.canvas": canvas})
    assert ends(repo.json("show", "a", "--links")["links_in"]) == [("map.canvas", 1)]
    assert ends(repo.json("show", "map.canvas", "--links")["links_out"]) == [("a.md", 1)]
    assert [entry["path"] for entry in repo.json("show")["documents"]] == ["a.md"]
