"""Links that look dead, where the repository shows why they may not be."""

import pytest

from tests.setup.inferring.wikis import infer

WIKI = {"raw/talk.md": "A talk.\n", "wiki/index.md": "[[a]]\n", "wiki/a.md": "[[Nuc]] [[gear/Nuc]]\n"}
SITE = {"mkdocs.yml": "site_name: Bees\n", "docs/index.md": "# Bees\n", "docs/gear/smoker.md": "# Smoker\n"}
QUARTZ = {"quartz.config.ts": "", "content/index.md": "[[smoker]]\n", "content/Smoker.md": "A tin.\n"}


def dead(repo, *arguments):
    return repo.found("dead-link", *arguments, fields=("subject", "severity"))


@pytest.mark.parametrize("run", [(), ("--staged",)])
@pytest.mark.parametrize(
    ("ignored", "severity"),
    [
        ("wiki/concepts/", "warning"),
        ("entities", "warning"),
        ("wiki/concepts/*.md", "warning"),
        ("/wiki/clients/*", "warning"),
        (
            "node_modules/\n.obsidian/\nbuild/\n.trash/\nprivate/\nwiki/build/\nwiki/.cache/\nwiki/assets/",
            "error",
        ),
        ("wiki/clients/\n!wiki/clients/", "error"),
    ],
)
def test_a_bare_name_may_lie_in_an_ignored_folder_of_pages(repo, run, ignored, severity):
    repo.stage({**WIKI, ".gitignore": ignored})
    assert dead(repo, *run) == [("Nuc", severity), ("gear/Nuc", "error")]


def test_ignored_pages_that_are_here_decide(repo):
    repo.commit({**WIKI, ".gitignore": "wiki/concepts/\n", "wiki/a.md": "[[Nuc]] [[Comb]]\n"})
    assert dead(repo.write({"wiki/concepts/Comb.md": "Wax.\n"})) == [("Nuc", "error")]


def test_a_page_that_the_change_deletes_is_not_in_an_ignored_folder(repo):
    repo.commit(
        {**WIKI, ".gitignore": "wiki/concepts/\n", "wiki/a.md": "[[Nuc]]\n", "wiki/Nuc.md": "A box.\n"}
    )
    assert dead(repo.stage({"wiki/Nuc.md": None}), "--staged") == [("Nuc", "error")]


@pytest.mark.parametrize("ignored", ["raw/*.pdf", "raw/**/*.pdf", "raw/papers/*.pdf"])
def test_a_source_may_be_ignored_by_its_ending(repo, ignored):
    repo.commit({**WIKI, ".gitignore": ignored, "wiki/a.md": "---\nsources: [Bees.pdf, Wasps.txt]\n---\n"})
    assert repo.found("missing-source", fields="subject") == ["Wasps.txt"]


def test_a_page_that_a_site_includes_starts_its_paths_there(repo):
    pages = {
        "snippets/tools.md": "[a](/gear/smoker.md) [b](../gear/smoker.md)\n",
        "README.md": "[a](/gear/smoker.md) [b](/smoker.md) [c](gone.md)\n",
    }
    repo.commit(SITE | pages)
    assert repo.found("dead-link", fields="subject") == ["/smoker.md", "gone.md"]
    repo.run("--fix", "--unsafe-fixes")
    assert {path: repo.read(path) for path in pages} == pages


def test_a_move_does_not_start_an_included_path_at_the_repository(repo):
    repo.commit(
        SITE | {"snippets/a.md": "[a](/gear/smoker.md)\n", "README.md": "[a](/docs/gear/smoker.md)\n"}
    )
    repo.run("mv", "docs/gear/smoker.md", "docs/gear/tin.md")
    assert "/docs/" not in repo.read("snippets/a.md")
    assert repo.read("README.md") == "[a](/docs/gear/tin.md)\n"


@pytest.mark.parametrize(("marker", "found"), [("mkdocs.yml", ["#c"]), (".obsidian/app.json", ["#b", "#c"])])
def test_percent_signs_hide_a_heading_only_in_obsidian(repo, marker, found):
    repo.commit({marker: "{}", "docs/a.md": "[b](#b) [c](#c)\n\nS%%\n\n## B\n\nS%%\n\n<!--\n## C\n-->\n"})
    assert repo.found("dead-anchor", fields="subject") == found


def vault(fragment):
    pages = {f"bees/p{number}.md": f"[tin](Smoker{fragment})\n" for number in range(10)}
    return pages | {"gear/Smoker.md": "A tin. ^abc123\n"}


def test_an_unmarked_vault_is_inferred(repo):
    repo.commit(vault("#^abc123"))
    assert '`dialect = "obsidian"`' in repo.run().out
    assert infer(repo) == {"dialect": "obsidian"}
    assert dead(repo) == []


def test_in_plain_pages_a_fix_writes_what_github_follows(repo):
    repo.commit(vault(""))
    assert infer(repo) == {}
    repo.run("--fix", "--unsafe-fixes")
    assert repo.read("bees/p0.md") == "[tin](../gear/Smoker.md)\n"


@pytest.mark.parametrize(("others", "severity"), [({}, "warning"), ({"raw/talk.md": "A talk.\n"}, "error")])
def test_a_link_to_a_cited_source_is_no_error_with_no_source_folder(repo, others, severity):
    repo.commit({"wiki/a.md": "---\nsources: [post_17.md]\n---\n[[post_17]] [[Nuc]]\n", **others})
    assert dead(repo) == [("post_17", severity), ("Nuc", "error")]


@pytest.mark.parametrize(
    ("files", "count"),
    [
        ({"quartz/util/path.ts": "return a === b\n"}, 1),
        ({"quartz/util/path.ts": "return a.toLowerCase() === b.toLowerCase()\n"}, 0),
        ({"kbcheck.toml": 'dialect = "obsidian"\n'}, 0),
    ],
)
def test_a_quartz_may_ignore_case(repo, files, count):
    assert len(dead(repo.write(QUARTZ | files))) == count


def test_doubled_parentheses_are_named(repo):
    repo.write({"a.md": "[x]((https://example.org/publish))\n", "publish.md": "Text.\n"})
    assert ["doubled" in one for one in repo.found("dead-link", fields="help")] == [True]


def test_an_unknown_day_is_only_a_warning(repo):
    repo.write({**WIKI, "wiki/a.md": "From 2021-10-00 to 2021-10-32.\n"})
    assert repo.found("invalid-fact", fields="severity") == ["warning", "error"]


def test_a_vault_that_docsify_serves_keeps_its_paths(repo):
    pages = {
        "gear/_sidebar.md": "[a](./gear/smoker.md) [b](./gear/gone.md)\n",
        "gear/hive.md": "[Smoker](./gear/smoker.md). Lay a queen excluder on top.\n",
        "gear/smoker.md": "A tin.\n",
        "gear/excluder.md": "---\ntitle: Queen excluder\n---\nA grid.\n",
        "_sidebar.md": "[a](gear/hive.md) [b](gear/smoker.md) [c](gear/excluder.md)\n",
    }
    repo.commit(pages | {".obsidian/app.json": "{}", "index.html": ""})
    assert dead(repo) == [("./gear/gone.md", "warning")]
    assert repo.found("unlinked-mention", fields="path") == ["gear/hive.md"]
    repo.run("--fix", "--unsafe-fixes")
    assert {path: repo.read(path) for path in pages} == pages


@pytest.mark.parametrize(("command", "count"), [("mdbook-admonish", 1), ("cargo run -p links", 0)])
def test_a_books_own_preprocessor_may_mend_anchors(repo, command, count):
    book = {"book.toml": f'[preprocessor.x]\ncommand = "{command}"\n', "src/a.md": "[a](<#Deep frames>)\n"}
    assert len(repo.write(book).found("dead-anchor")) == count


def test_an_ignored_folder_leaves_a_warning_where_others_hold_articles(repo):
    repo.stage({**WIKI, ".gitignore": "topics/\n", "wiki/concepts/Comb.md": "Wax.\n"})
    assert dead(repo) == [("Nuc", "warning"), ("gear/Nuc", "error")]


def test_a_path_through_a_sites_content_folder_follows_a_rename(repo):
    page = "Light the smoker with dry grass and pine needles, then puff twice at the entrance and wait a minute.\n"
    repo.commit(SITE | {"README.md": "[a](/docs/gear/smoker.md)\n", "docs/gear/smoker.md": page})
    repo.commit({"docs/gear/smoker.md": None, "docs/gear/tin.md": page})
    repo.run("--fix", "--unsafe-fixes")
    assert repo.read("README.md") == "[a](/docs/gear/tin.md)\n"


def test_a_task_is_no_entry_that_a_program_cut_short(repo):
    repo.write({**WIKI, "wiki/a.md": "- [ ] read [[hive\n- [x] read [[index\n"})
    assert repo.found("malformed-link", fields="line") == [1, 2]


@pytest.mark.parametrize(
    "link",
    [
        *(
            "[[source: a talk]]",
            "[[Dune: Messiah]]",
            "[[1]]",
            "[[x1, y1]]",
            "[[ -f $frame ]]",
        ),
        *(
            "[[wikilinks]]",
            "[[Page Name]]",
            "[text](url)",
            "[a](example.org)",
            "[a](t.me/b)",
            "[a](ann@bees.test)",
        ),
    ],
)
def test_what_may_be_no_name_of_a_file_is_a_warning_that_says_so(repo, link):
    (found,) = repo.write({**WIKI, "wiki/a.md": f"Write {link} so.\n"}).findings("dead-link")
    assert (found["severity"], found["help"].startswith("unless it is")) == ("warning", True)


def test_there_is_no_doubt_about_a_page_that_the_change_deletes(repo):
    repo.commit({**WIKI, "wiki/a.md": "[[wikilinks]]\n", "wiki/wikilinks.md": "Brackets.\n"})
    assert dead(repo.stage({"wiki/wikilinks.md": None}), "--staged") == [("wikilinks", "error")]


@pytest.mark.parametrize(("tool", "severity"), [({}, "warning"), ({".obsidian/app.json": "{}"}, "error")])
def test_a_space_for_a_hyphen_is_an_error_only_where_the_tool_is_known(folder, tool, severity):
    folder.write({**tool, "wiki/index.md": "[[bee hive]]\n", "wiki/bee-hive.md": "A box.\n", "raw/a.md": ""})
    assert folder.found("dead-link", fields="severity") == [severity]


def test_a_path_from_the_top_of_a_larger_vault_is_a_warning_that_names_its_prefix(folder):
    links = "[[brain/hobbies/wiki/Hive]] [[brain/hobbies/wiki/Gone]] [[raw/old/wiki/Hive]]\n"
    folder.write({"wiki/index.md": links, "wiki/Hive.md": "A box.\n", "raw/a.md": ""})
    prefixed, *dead = folder.findings("dead-link")
    assert [one["severity"] for one in (prefixed, *dead)] == ["warning", "error", "error"]
    folder.write({"kbcheck.toml": prefixed["help"].split("`")[1]})
    assert folder.found("dead-link", fields="subject") == [one["subject"] for one in dead]


def test_a_new_namesake_is_not_said_to_have_won_a_link(repo):
    repo.commit({"maths/fields/Field.md": "Sums.\n", "notes/Ring.md": "A [[Field]].\n"})
    repo.stage({"maths/algebra/Field.md": "Products.\n"})
    (message,) = repo.found("shifted-link", "--staged", fields="message")
    assert "may now reach" in message


def test_a_notation_is_no_wanted_page(folder):
    said = folder.write({**WIKI, "wiki/a.md": "[[wikilinks]] [[source: a talk]] [[1]] [[Queen]]\n"}).run().out
    assert "Most wanted pages: `Queen` (1 link)\n" in said
    assert "warning dead-link 3 links, such as" in said
