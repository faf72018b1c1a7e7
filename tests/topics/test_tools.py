import pytest

from tests.topics.support import catalog_of


def topic_of(place, files, page):
    return catalog_of(place.write({**files, page: "Text.\n"})).topic_of(page)


DENDRON = "workspace:\n  vaults:\n    - {fsPath: a, name: bees}\n    - {fsPath: b, selfContained: true}\n"


@pytest.mark.parametrize(
    ("files", "page", "expected"),
    [
        ({}, "a.md", ("plain", "", ("",))),
        ({"topic.yaml": "", ".obsidian/app.json": ""}, "raw/a.md", ("kb", "", ("",))),
        ({"topic.yaml": "mode: okf\n"}, "a.md", ("okf", "", ("",))),
        ({".obsidian/app.json": "{}", "_config.yml": ""}, "a.md", ("obsidian", "", ("",))),
        ({"wiki/.obsidian/app.json": "{}"}, "wiki/a.md", ("obsidian", "", ("wiki/",))),
        ({".obsidian/app.json": "{}"}, "home/wiki/a.md", ("obsidian", "", ("",))),
        ({".gitignore": ".obsidian/\n"}, "a.md", ("obsidian", "", ("",))),
        ({"quartz.config.ts": "", "content/.obsidian/a": ""}, "content/a.md", ("quartz", "", ("content/",))),
        (
            {"quartz.config.ts": "", "package.json": '"quartz build -d docs"'},
            "docs/a.md",
            ("quartz", "", ("docs/",)),
        ),
        ({".vscode/extensions.json": '["foam.foam-vscode"]'}, "a.md", ("foam", "", ("",))),
        ({".vscode/settings.json": '// "foam.x"\n{}'}, "a.md", ("plain", "", ("",))),
        ({"logseq/config.edn": ';; :pages-directory "x"\n{}'}, "pages/a.md", ("logseq", "", ("pages/",))),
        ({"dendron.yml": DENDRON, "b/notes/x.md": ""}, "a/x.md", ("dendron", "", ("b/notes/", "a/"))),
        ({"_Sidebar.md": ""}, "Home.md", ("github-wiki", "", ("",))),
        (
            {"mkdocs.yml": "docs_dir: 2024\nx: !!python/name:a.b\ny: !ENV [A, b]\n"},
            "2024/a.md",
            ("site", "mkdocs", ("2024/",)),
        ),
        ({"mkdocs.yml": "", "docs/index.md": ""}, "docs/concepts/a.md", ("site", "mkdocs", ("docs/",))),
        ({"mkdocs.yml": "plugins: [roamlinks]\n"}, "docs/a.md", ("plain", "", ("",))),
        ({"mkdocs.yml": ""}, "notes/a.md", ("plain", "", ("",))),
        (
            {"web/docusaurus.config.ts": "docs: {path: '../docs'}"},
            "docs/a.md",
            ("site", "docusaurus", ("docs/",)),
        ),
        (
            {"docusaurus.config.js": ""},
            "versioned_docs/version-1/a.md",
            ("site", "docusaurus", ("versioned_docs/version-1/",)),
        ),
        (
            {"docs/.vitepress/config.mts": "srcDir: './src'"},
            "docs/src/a.md",
            ("site", "vitepress", ("docs/src/",)),
        ),
        ({"book.toml": '[book]\nsrc = "text"\n'}, "text/a.md", ("site", "mdbook", ("text/",))),
        (
            {"hugo.toml": '[languages.en]\ncontentDir = "content/en"\n'},
            "content/en/a.md",
            ("site", "hugo", ("content/en/",)),
        ),
        ({"config.yaml": "baseURL: /\n"}, "content/a.md", ("site", "hugo", ("content/",))),
        ({"config.yaml": "model: small\n"}, "content/a.md", ("plain", "", ("",))),
        ({"docs/_config.yml": ""}, "docs/a.md", ("site", "jekyll", ("docs/",))),
        ({"kbcheck.toml": 'dialect = "foam"', ".obsidian/app.json": ""}, "a.md", ("foam", "", ("",))),
    ],
)
def test_a_marker_gives_the_dialect_and_the_content_roots(folder, files, page, expected):
    topic = topic_of(folder, files, page)
    assert (topic.dialect, topic.tool, topic.content_roots) == expected


def test_what_lies_outside_the_content_is_plain(folder):
    topic = topic_of(folder, {"mkdocs.yml": "", "README.md": ""}, "docs/a.md")
    assert (topic.dialect_at("README.md"), topic.dialect_at("docs/a.md")) == ("plain", "site")


def test_the_options_that_resolving_needs(folder):
    files = {
        "d/dendron.yml": DENDRON,
        "d/a/x.md": "",
        "d/b/notes/x.md": "",
        "l/logseq/config.edn": "{:file/name-format :triple-lowbar}",
        "l/pages/x.md": "",
        "q/quartz.config.ts": '// markdownLinkResolution: "relative"\nf({ markdownLinkResolution: "shortest" })',
        "q/content/x.md": "",
    }
    dendron, logseq, quartz = catalog_of(folder.write(files)).topics
    assert dendron.vaults == {"bees": "d/a/", "b": "d/b/notes/"}
    assert logseq.options == {"name-format": "triple-lowbar"}
    assert quartz.options["markdownLinkResolution"] == "shortest"


@pytest.mark.parametrize(
    ("files", "root"),
    [
        ({".obsidian/app.json": '{"userIgnoreFilters": ["Private/"]}'}, ""),
        ({".obsidian/app.json": '{"userIgnoreFilters": ["/vate.a/"]}'}, ""),
        ({"quartz.config.ts": 'ignorePatterns: ["x", "private"]'}, "content/"),
        ({"logseq/config.edn": '{:hidden ["/pages/private"]}'}, "pages/"),
        ({"mkdocs.yml": "exclude_docs: |\n  private/\n"}, "docs/"),
    ],
)
def test_what_the_tool_ignores_is_not_checked(folder, files, root):
    folder.write({**files, f"{root}private/a.md": "[x](gone.md)\n", f"{root}b.md": "[y](lost.md)\n"})
    assert folder.found("dead-link", fields="path") == [f"{root}b.md"]


@pytest.mark.parametrize(
    ("name", "text", "note"),
    [
        ("mkdocs.yml", "a: b\nnav: [\n", "mkdocs.yml:3: not valid YAML"),
        ("mkdocs.yml", "exclude_docs: [a]\n", "mkdocs.yml: a setting has the wrong type"),
        ("mkdocs.yml", b"site_name: \xff\n", "mkdocs.yml:1: "),
        (".obsidian/app.json", "{\n,", ".obsidian/app.json:2: not valid JSON"),
        (".obsidian/app.json", '{"userIgnoreFilters": ["/(/"]}', ".obsidian/app.json: the filter /(/"),
        ("book.toml", "[book\n", "book.toml:1: not valid TOML"),
        ("dendron.yml", "workspace: {vaults: [{name: a}]}\n", "dendron.yml: a setting has the wrong type"),
    ],
)
def test_broken_settings_give_a_note_and_the_run_goes_on(folder, name, text, note):
    report = folder.write({name: text, "docs/a.md": "[x](gone.md)\n"}).json()
    assert report["summary"]["notes"][-1].startswith(note)
    assert "dead-link" in [finding["rule"] for finding in report["findings"]]


@pytest.mark.parametrize(
    "files",
    [
        {"mkdocs.yml": "nav:\n  - Gear:\n    - Tool: gear/01-hive-tool.md\n"},
        {"docusaurus.config.js": "sidebarPath: 's'", "sidebars.js": "export default {a: ['gear/hive-tool']}"},
        {
            "docusaurus.config.js": "sidebarPath: 's'",
            "sidebars.js": "[{type: 'autogenerated', dirName: 'gear'}]",
        },
        {"docs/.vitepress/config.ts": "{base: '/gear/', items: [{link: '01-hive-tool'}]}"},
    ],
)
def test_navigation_lists_pages(folder, files):
    catalog = catalog_of(folder.write({**files, "docs/gear/01-hive-tool.md": "", "docs/lost.md": ""}))
    navigation = catalog.navigation(catalog.topic_of("docs/lost.md"))
    assert navigation.lists("docs/gear/01-hive-tool.md")
    assert not navigation.lists("docs/lost.md")


def test_navigation_is_no_part_of_the_fingerprint(folder):
    before = topic_of(folder, {"mkdocs.yml": "nav: [a.md]\n"}, "docs/a.md")
    assert topic_of(folder, {"mkdocs.yml": "nav: [b.md]\n"}, "docs/b.md").fingerprint == before.fingerprint


def test_a_warm_run_sees_an_edit_of_the_settings(repo):
    repo.commit({"mkdocs.yml": "site_name: a\n", "docs/a.md": ""})
    assert [topic["dialect"] for topic in repo.json()["summary"]["topics"]] == ["site"]
    repo.write({"mkdocs.yml": "plugins: [roamlinks]\n"})
    assert [topic["dialect"] for topic in repo.json()["summary"]["topics"]] == ["plain"]
