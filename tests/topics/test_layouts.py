import shutil

import pytest

from tests.support import CONTRACT, Repo
from tests.topics.support import catalog_of, roles, shown

DEAD = "[[gone]]\n"


@pytest.mark.parametrize(
    "expected",
    [
        {"02_sources/a.md": "source", "03_wiki/b.md": "article", "04_outputs/c.md": "unchecked"},
        {"00 Raw/a.md": "source", "📚 Wiki/b.md": "article"},
        {"sources/s.md": "source", "papers/p.md": "unchecked", "wiki/sources/b.md": "summary"},
        {"wiki/log-2031.md": "unchecked", "wiki/log-cabin.md": "article", "wiki/tools/lint.md": "article"},
        {"原始资料/a.md": "source", "概念/b.md": "article", "索引.md": "hub"},
        {"wiki/raw/a.md": "source", "wiki/concepts/raw/honey.md": "article"},
        {"raw/a.md": "source", "home/wiki/b.md": "article", "work/wiki/c.md": "article"},
        {"Inbox/Clippings/a.md": "source", "sources/c.md": "article"},
        {"04-concepts/b.md": "article", "00-dashboard/c.md": "hub"},
        {"x/api/SKILL.md": "unchecked", "x/api/references/a.md": "unchecked", "x/b.md": "article"},
        {
            "a/b/lint_2031-03-04.md": "unchecked",
            "a/reports/2031-03-04 bees.md": "unchecked",
            "a/log.md": "unchecked",
        },
        {"2031-03-04 How to check a hive in the rain.md": "article", "Maths/Log.md": "article"},
        {"wiki/sources/2031-03-04-annual-report.md": "summary", "wiki/concepts/log.md": "article"},
        {
            "daily/2031-03-04.md": "hub",
            "b.markdown": "article",
            "c.mdx": "article",
        },
    ],
)
def test_roles_by_path(folder, expected):
    assert roles(folder.write(dict.fromkeys(expected, "Text.\n"))) == expected


def test_a_site_publishes_its_changelog_and_its_chapter_on_templates(folder):
    pages = ["content/templates/a.md", "content/changelog.md", "content/wiki/a.md"]
    folder.write({"hugo.toml": "", "archetypes/a.md": "", **dict.fromkeys(pages, "")})
    assert roles(folder) == {"archetypes/a.md": "unchecked", **dict.fromkeys(pages, "article")}


def test_the_manual_that_comes_with_quartz_is_checked_only_where_there_is_no_garden(folder):
    folder.write(
        {"quartz.config.ts": "", "package.json": '"npx quartz build --serve -d docs"', "docs/a.md": ""}
    )
    assert roles(folder) == {"docs/a.md": "article"}
    folder.write({"content/b.md": "", "content/tags/c.md": ""})
    assert roles(folder) == {"content/b.md": "article", "content/tags/c.md": "hub", "docs/a.md": "unchecked"}


def test_dendrons_tree_leads_to_every_note(folder):
    assert (
        folder.write({"dendron.yml": "vaults: [{fsPath: v}]", "v/bees.queen.md": "Text.\n"}).findings() == []
    )


def test_a_topic_tells_its_sources_logs_and_indexes(folder):
    pages = ["b/raw/a.md", "b/index.md", "b/wiki/log.md", "b/wiki/x/_index.md", "b/wiki/c.md", "b/CLAUDE.md"]
    topic = catalog_of(folder.write(dict.fromkeys(pages, ""))).topic_of("b/index.md")
    assert topic.source_folders == ("b/raw/",)
    assert list(filter(topic.is_log, pages[1:])) == ["b/wiki/log.md"]
    assert list(filter(topic.is_index, pages[1:])) == ["b/index.md", "b/wiki/x/_index.md"]
    assert list(filter(topic.is_main_index, pages[1:])) == ["b/index.md"]


def test_a_wiki_that_is_also_published_keeps_its_wikilinks(folder):
    folder.write({"_config.yml": "theme: minima\n", "raw/a.md": "", "wiki/b.md": DEAD})
    assert folder.found("dead-link") == [("wiki/b.md", "gone")]


def test_a_small_wiki_folder_does_not_hide_the_rest_of_a_vault(folder):
    folder.write({".obsidian/app.json": "{}", "Wiki/a.md": "", "b.md": "", "c.md": "", "d.md": DEAD})
    assert folder.found("dead-link") == [("d.md", "gone")]


def test_a_programs_test_data_is_no_topic_unless_it_is_configured(folder):
    folder.write({"main.py": "", "wiki/a.md": "", "tests/broken/wiki/b.md": DEAD})
    assert folder.found("dead-link") == []
    assert folder.write({"tests/broken/kbcheck.toml": ""}).found("dead-link", fields="subject") == ["gone"]


@pytest.mark.parametrize(
    "text",
    [
        "![](_page_1_Figure_2.jpeg)\n\n![](_page_4_Picture_1.jpeg)\n",
        f"![](images/{'a' * 64}.jpg)\n\n![](images/{'b' * 64}.jpg)\n",
        "---\nsource: https://bees.test/\ntags: [clippings]\n---\n![](gone.png)\n",
    ],
)
def test_a_converted_or_clipped_page_is_a_source_wherever_it_lies(folder, text):
    report = folder.write({"Reading/a.md": text, "index.md": "[[a]]\n"}).json()
    assert report["findings"] == []
    assert any("1 page in Reading/" in note for note in report["summary"]["notes"])
    assert roles(folder)["Reading/a.md"] == "source"
    assert folder.write({"kbcheck.toml": 'roles = {articles = ["Reading/"]}'}).found("dead-link")


@pytest.mark.parametrize(
    "path",
    [
        "wiki/cpp/templates/SFINAE.md",
        "wiki/tools/meeting-template.md",
        "wiki/concepts/_template_bee.md",
        "wiki/plans/2031-03-04-hives.md",
    ],
)
def test_what_may_be_a_template_has_its_links_checked_and_fails_nothing(folder, path):
    folder.write({path: "---\ncreated: {{date}}: x\n---\n" + DEAD, "wiki/index.md": ""})
    assert folder.found(None, fields=("rule", "path", "severity")) == [("dead-link", path, "warning")]


def test_obsidians_own_folder_of_templates_is_not_checked(folder):
    folder.write(
        {".obsidian/templates.json": '{"folder": "Kit/Forms"}', "Kit/Forms/a.md": DEAD, "b.md": "[[a]]"}
    )
    assert folder.found("dead-link") == []


@pytest.mark.parametrize("sign", [".obsidian/app.json", "index.md"])
def test_notes_beside_the_wiki_have_their_links_checked_in_a_vault_or_beside_an_index(repo, sign):
    note = "---\ntitle: a: b\n---\n[[kiln]] [[gone]] [c](gone.md)\n"
    repo.commit({"wiki/index.md": "[[kiln]]\n", "wiki/kiln.md": "Hot.\n", "maps/kiln.md": note})
    assert repo.found(None) == []
    repo.commit({sign: "{}" if sign.endswith("json") else "[[wiki/index]]\n"})
    assert (
        repo.found(None, fields=("rule", "path", "severity"))
        == [("dead-link", "maps/kiln.md", "warning")] * 2
    )


@pytest.mark.parametrize(
    ("first", "second"),
    [("en", "de"), ("docs/en", "docs/pt-BR"), ("wiki/guides/en", "wiki/guides/zh_CN"), ("docs", "docs/zh")],
)
def test_language_folders_are_parallel_trees(folder, first, second):
    page = "---\naliases: [Pottery oven]\n---\n"
    for tree in (first, second):
        folder.write({f"{tree}/tools/kiln.md": page + tree, f"{tree}/craft/firing.md": f"[[kiln]] {tree}"})
    assert folder.found(None, "--select", "dead-link,ambiguous-link,alias-collision") == []


@pytest.mark.parametrize(
    ("files", "is_dead"),
    [
        ({"en/a.md": "[[b]]", "it/b.md": ""}, True),
        ({"cs/a.md": "[[b]]", "it/b.md": ""}, False),
        ({"en/a.md": "[[b]]", "it/b.md": "", ".obsidian/app.json": "{}"}, False),
    ],
)
def test_a_name_does_not_reach_another_language_unless_one_vault_holds_both(folder, files, is_dead):
    assert bool(folder.write(files).found("dead-link")) == is_dead


def test_vaults_that_a_gitignore_names_are_topics_of_their_own(repo):
    repo.write({".gitignore": "home/.obsidian/\nwork/.obsidian/\n", "home/a.md": "", "work/a.md": ""})
    assert [(one["path"], one["dialect"]) for one in shown(repo)["topics"]] == [
        ("home", "obsidian"),
        ("work", "obsidian"),
    ]


@pytest.mark.parametrize("sources", ["raw", "sources", "02_sources"])
def test_a_name_may_lie_among_sources_that_git_ignores(repo, sources):
    ignored = f"{sources}/*\n!{sources}/.gitkeep\n"
    repo.commit({".gitignore": ignored, f"{sources}/.gitkeep": "", "wiki/a.md": f"[[{sources}/b]] [[b]]\n"})
    assert repo.found("dead-link", fields=("subject", "severity")) == [("b", "warning")]


def test_another_tools_topic_yaml_makes_no_kb_topic(folder):
    folder.write({"topic.yaml": "name: bees\nowner: club\ntitle: Bees\n", "raw/a.md": "", "wiki/b.md": ""})
    assert [topic["layout"] for topic in shown(folder)["topics"]] == ["wiki"]


def test_a_kb_topic_reads_only_what_kb_does(folder):
    folder.write(
        {"topic.yaml": CONTRACT, ".obsidian/a": "", "raw/a.md": "", "raw/b.mdx": "", "c.canvas": "{}"}
    )
    assert roles(folder) == {"raw/a.md": "source"}


def test_a_canvas_is_a_document_in_a_vault_only(folder):
    folder.write({"a.md": "", "Yard.canvas": '{"nodes": [{"type": "file", "file": "gone.md"}]}'})
    assert folder.found("dead-link") == []
    assert folder.write({".obsidian/app.json": "{}"}).found("dead-link") == [("Yard.canvas", "gone.md")]


def test_the_summary_counts_every_page_that_goes_unchecked(folder):
    folder.write({"README.md": "", "a/wiki/b.md": "", "a/wiki/log.md": "", "a/.claude/c.md": ""})
    out = folder.run().out
    assert "2 pages of a/ are not checked" in out
    assert "in no topic, and not checked: README.md" in out


def test_show_files_gives_each_folders_role_and_count_with_the_reasons(folder):
    pages = ["02_sources/a.md", "03_wiki/a.md", "03_wiki/b.md", "03_wiki/log.md", ".claude/x/y.md"]
    result = folder.write({".obsidian/app.json": "{}", **dict.fromkeys(pages, DEAD)}).run("--show-files")
    assert result.code == 0
    assert result.out.splitlines() == [
        ".",
        "  layout: wiki (03_wiki/)",
        "  dialect: obsidian (.obsidian/)",
        "  .claude/     1  not read   hidden or installed: x/y.md",
        "  02_sources/  1  source",
        "  03_wiki/     2  article",
        "  03_wiki/     1  unchecked  a log or report: log.md",
    ]


def test_show_files_takes_no_change(repo):
    assert repo.write({"a.md": ""}).run("--show-files", "--staged").code == 2


A, B = "[[b]] [[gone]] [c](gone.md)\n", "Text.\n"


@pytest.mark.parametrize(
    ("files", "asked"),
    [
        ({"Index.md": "[[a]]", "concepts/a.md": A, "entities/b.md": B}, "concepts"),
        ({"LOG.md": "", "Concepts/a.md": A, "people/b.md": B}, "Concepts"),
        ({"03_wiki/x/a.md": A, "02_sources/b.md": B}, "03_wiki/x"),
        ({"wiki-en/a.md": A, "wiki-ru/a.md": B, "raw/b.md": B}, "wiki-en"),
        ({"index.md": "[[maps/a]]", "maps/a.md": A, "wiki/b.md": B}, "maps"),
        ({"home/wiki/a.md": A, "work/wiki/c.md": B, "raw/b.md": B}, "home"),
        ({"en/x/a.md": A, "en/b.md": B, "de/b.md": "Anders."}, "en/x"),
        ({"topic.yaml": CONTRACT, "wiki/concepts/a.md": A, "raw/b.md": B}, "wiki/concepts"),
        (
            {"kb.toml": "", "t/CLAUDE.md": "", "t/wiki/concepts/a.md": A, "u/CLAUDE.md": "", "u/raw/b.md": B},
            "t/wiki",
        ),
        ({"topic.yaml": "mode: okf", "x/a.md": A, "b.md": B}, "x"),
        ({".obsidian/app.json": "{}", "home/wiki/a.md": A, "b.md": B}, "home/wiki"),
        ({".gitignore": ".obsidian", "x/a.md": A, "b.md": B}, "x"),
        ({".foam/x": "", "x/a.md": A, "b.md": B}, "x"),
        ({"quartz.config.ts": "", "content/x/a.md": A, "content/b.md": B}, "content/x"),
        ({"logseq/config.edn": "{}", "pages/a.md": A, "journals/b.md": B}, "pages"),
        ({"dendron.yml": "vaults: [{fsPath: x}, {fsPath: y}]", "x/a.md": A, "y/b.md": B}, "x"),
        ({"Home.md": "", "_Sidebar.md": "", "x/a.md": A, "b.md": B}, "x"),
        ({"mkdocs.yml": "", "docs/x/a.md": A, "docs/b.md": B}, "docs/x"),
        ({"website/docusaurus.config.js": "path: '../docs'", "docs/a.md": A, "docs/b.md": B}, "docs"),
    ],
)
def test_inside_and_outside_git_agree(repo, tmp_path, files, asked):
    def seen(place):
        runs = [place.json(), place.json(asked), place.json(cwd=asked)]
        return [
            (run["summary"]["topics"], [{**one, "help": "", "fix": ""} for one in run["findings"]])
            for run in runs
        ]

    outside = Repo(tmp_path / "outside" / "copy").write(files)
    assert seen(outside) == seen(repo.write(files))


def test_outside_git_a_neighbour_called_wiki_and_a_global_gitignore_claim_nothing(folder, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(folder.path))
    folder.write({".gitignore": ".obsidian", "projects/wiki/index.md": "", "projects/bees/a.md": DEAD})
    report = folder.json("projects/bees")
    assert [topic["path"] for topic in report["summary"]["topics"]] == ["projects/bees"]
    assert "dead-link" in [finding["rule"] for finding in report["findings"]]


@pytest.mark.parametrize(
    ("files", "page"),
    [
        ({"mkdocs.yml": "nav: [a.md]\n"}, "docs/a.md"),
        ({"book.toml": "[book]\n"}, "src/a.md"),
        ({".obsidian/app.json": "{}", "wiki/index.md": "[[maps/b]]\n", "maps/b.md": ""}, "wiki/a.md"),
    ],
)
def test_a_warm_hook_imports_no_reader_of_settings(repo, files, page):
    repo.commit({**files, page: "One.\n"})
    repo.stage({page: "Two.\n"}).run("--staged")
    imported = repo.spawn("--staged", env={"PYTHONPROFILEIMPORTTIME": "1"}).communicate()[1].decode()
    assert "kbcheck.topics.discovery" in imported
    assert [
        name for name in ("tool_settings", "index_links", "tomllib", "yaml_reader") if name in imported
    ] == []


def test_the_name_of_the_clones_folder_decides_no_finding(repo):
    links = "[[bees/wiki/concepts/B]] [[wiki/wiki/concepts/B]] [[gone]]\n"
    repo.commit(
        {"topic.yaml": CONTRACT, "wiki/concepts/A.md": links, "wiki/concepts/B.md": "", "raw/c.md": ""}
    )
    fields = ("rule", "severity", "path", "column", "message")
    expected = repo.found(None, fields=fields)
    for name in ("bees", "wiki", "raw", "templates"):
        clone = Repo(shutil.copytree(repo.path, repo.path.parent / "clones" / name))
        assert clone.found(None, fields=fields) == expected


def test_a_converted_paper_beside_the_wiki_is_a_source_and_no_note(folder):
    paper = "".join(f"![](images/{digit * 64}.jpg)\n" for digit in "ab")
    folder.write({"index.md": "[[a]]\n", "wiki/a.md": "From [[paper]].\n", "texts/paper.md": paper})
    assert roles(folder)["texts/paper.md"] == "source"
    assert folder.found("dead-link") == []
