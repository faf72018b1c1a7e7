"""What each tool would not publish. In every site, the pages named `open` are packed and no other."""

import json
import subprocess

import pytest


def page(keys="title: Page"):
    return f"---\n{keys}\n---\nSome words.\n"


def pages(*paths):
    return dict.fromkeys(paths, page())


HUGO = {
    "hugo.toml": "baseURL = 'https://a.test/'\nignoreFiles = ['\\.wip\\.md$']\n"
    "[[cascade]]\ndraft = true\n[cascade.target]\npath = '{/plans,/plans/**}'\n",
    "layouts/_default/single.html": "{{ .Content }}",
    **pages("content/open.md", "content/a.wip.md", "content/plans/deep/a.md", "content/bundle/part.md"),
    **pages(
        "content/inner/a.md", "content/shelved/open.md", "content/mixed/open.md", "content/mixed/not/a.md"
    ),
    **pages("content/open-bundle/index.md"),
    "content/bundle/index.md": page("headless: true"),
    "content/open-dated.md": page("date: 2999-01-01\npublishDate: 2020-01-01\nexpiryDate: 2999-01-01"),
    "content/draft.md": "+++\nDraft = true\n+++\nSome words.\n",
    "content/early.md": page("date: 2999-01-01T10:00:00+02:00"),
    "content/early-toml.md": "+++\npubdate = 2999-01-01\n+++\nSome words.\n",
    "content/early-json.md": '{"publishDate": "2999-01-01"}\n\nSome words.\n',
    "content/late.md": page("expiryDate: 2001-01-01"),
    "content/unbuilt.md": page("build: {render: never}"),
    "content/inner/_index.md": page("cascade:\n  build:\n    render: never"),
    "content/shelved/_index.md": page("draft: true"),
    "content/mixed/_index.md": page("cascade:\n- draft: true\n  target: {path: /mixed/not/**}"),
    "content/mixed/not/open.md": page("draft: false"),
}
MKDOCS = {
    "mkdocs.yml": "site_name: x\ndraft_docs: |\n  drafts/\nexclude_docs: |\n  *.int.md\n  !open.int.md\n",
    **pages("docs/open.md", "docs/open.int.md", "docs/a.int.md", "docs/x/drafts/a.md", "docs/templates/a.md"),
}
SITES = {
    "hugo": HUGO,
    "hugo with a folder of settings": {
        "config/_default/hugo.yaml": "baseURL: x\ndisableLanguages: [fr]\n",
        "config/_default/module.toml": "[[mounts]]\nsource = 'content'\ntarget = 'content'\nexcludeFiles = 'own/**'\n",
        **pages("content/open.md", "content/a.fr.md", "content/own/a.md"),
    },
    "jekyll": {
        "_config.yml": "exclude: [internal, '*.wip.md']\ndefaults:\n"
        "- {scope: {path: team/out}, values: {published: true}}\n- {scope: {path: team}, values: {published: false}}\n",
        **pages("open.md", "internal/a.md", "x/a.wip.md", "team/a.md", "team/out/open.md", "#a.md"),
        **pages("_drafts/a.md", "_own/a.md"),
        "team/open.md": page("published: true"),
        "a.md": page("published: false"),
        "b.md": page("published:"),
        "c.md": page("date: 2999-01-01 10:00:00 +0100"),
    },
    "jekyll with collections": {
        "_config.yml": "collections: {docs: {output: true}, own: {output: false}, team: {output: true}, x: }\n"
        "defaults:\n- {scope: {type: team}, values: {published: false}}\n",
        **pages("_docs/open.md", "_docs/_a.md", "_docs/_parts/a.md", "x/_docs/a.md", "_own/a.md", "_x/a.md"),
        **pages("_posts/2020-01-01-open.md", "news/_posts/2020-01-02-open.md", "_team/a.md", "open.md"),
        **pages("_posts/2999-01-01-a.md", "_posts/undated.md", "_drafts/2020-01-01-a.md"),
    },
    "jekyll with wikilinks, edited in obsidian": {
        "_config.yml": "plugins: [jekyll-wikilinks]\nexclude: [internal/]\n",
        ".obsidian/app.json": "{}",
        **pages("open.md", "internal/a.md"),
    },
    "mkdocs": MKDOCS,
    "mkdocs with plugins and a parent": {
        "mkdocs.yml": "INHERIT: base.yml\nsite_url: !ENV URL\nplugins:\n- roamlinks\n- exclude: {glob: [own/*]}\n",
        "base.yml": "draft_docs: a.md\n",
        "docs/later/.meta.yml": "draft: true\n",
        **pages("docs/open.md", "docs/a.md", "docs/own/b.md", "docs/later/b.md"),
    },
    "docusaurus": {
        "docusaurus.config.js": "export default {docs: {exclude: ['**/*.{wip,old}.md', 'own/**'], /* exclude: x */}}",
        **pages("docs/open.md", "docs/x/a.old.md", "docs/own/a.md", "docs/_part.md"),
        "docs/a.md": page("unlisted: true"),
        "docs/b.md": page("draft: true"),
    },
    "vitepress": {
        ".vitepress/config.mts": "export default {srcExclude: ['**/{own,team}/**', 'a[0-9].md']}",
        **pages("open.md", "x/team/a.md", "a1.md"),
        "own/a.md": page("knowledge: true"),
    },
    "mdbook": {
        "book.toml": "[book]\ntitle = 'x'\n",
        "src/SUMMARY.md": "- [One](./open.md)\n- [Two](open%20too.md)\n<!-- - [Three](a.md) -->\n",
        **pages("src/open.md", "src/open too.md", "src/a.md", "src/b.md"),
    },
    "quartz": {
        "quartz.config.ts": "const c = {ignorePatterns: ['own', '**/!(open*).x.md'], /* ExplicitPublish() */}",
        **pages("content/open.md", "content/own/a.md", "content/a.x.md"),
        "content/a.md": page("draft: true"),
    },
    "quartz, explicit": {
        "quartz.config.ts": "const config = {plugins: {filters: [Plugin.ExplicitPublish()]}}",
        "content/open.md": page("publish: true"),
        "content/a.md": page(),
    },
    "quartz, with a filter of its owner's": {
        "quartz.config.ts": "const config = {plugins: {filters: [Plugin.RemoveDrafts(), Plugin.Mine()]}}",
        "content/open.md": page("publish: true"),
        "content/a.md": page(),
    },
    "quartz 5, explicit": {
        "quartz.config.yaml": "plugins:\n- {source: 'github:quartz-community/explicit-publish', enabled: true}\n",
        "content/open.md": page("publish: true"),
        "content/a.md": page(),
    },
    "quartz 5": {
        "quartz.config.yaml": "plugins:\n- {source: 'github:quartz-community/explicit-publish', enabled: false}\n",
        "content/open.md": page(),
    },
    "logseq": {
        "logseq/config.edn": "{;; :publishing/all-pages-public? true\n}",
        "pages/open.md": "public:: true\n\n- Some words.\n",
        "pages/a.md": "- Some words.\n  public:: true\n",
    },
    "logseq, all public": {
        "logseq/config.edn": '{:publishing/all-pages-public? true :hidden ["/pages/own"]}',
        **dict.fromkeys(("pages/open.md", "pages/own/a.md"), "- Some words.\n"),
        **{f"pages/{key}.md": f"{key}:: true\n\n- Some words.\n" for key in ("private", "draft")},
        "pages/a.md": "public:: false\n\n- Some words.\n",
    },
    "dendron": {
        "dendron.yml": "workspace:\n  vaults:\n  - fsPath: notes\n  - {fsPath: own, visibility: private}\n"
        "publishing:\n  siteHierarchies: [bees, diary]\n  hierarchy:\n    diary: {publishByDefault: false}\n",
        **pages(
            "notes/bees.open.md", "notes/money.md", "own/bees.a.md", "notes/diary.a.md", "notes/bees.b.c.md"
        ),
        "notes/bees.b.md": page("published: false"),
        "notes/diary.open.md": page("published: true"),
    },
    "obsidian": {".obsidian/app.json": '{"userIgnoreFilters": ["own/"]}', **pages("open.md", "own/a.md")},
    "obsidian publish": {
        ".obsidian/publish.json": '{"siteId": "1", "included": ["out"], "excluded": ["out/own"]}',
        ".gitignore": ".obsidian/\n",
        **pages("out/open.md", "out/own/a.md", "outer/a.md"),
    },
    "obsidian publish, by its key": {
        ".obsidian/app.json": "{}",
        "open.md": page("publish: true"),
        "a.md": page(),
    },
    "obsidian, published by quartz": {
        "quartz.config.ts": "const config = {filters: [\n  Plugin.RemoveDrafts(),\n]}",
        "content/.obsidian/app.json": "{}",
        "content/open.md": page("publish: true"),
        "content/open too.md": page(),
    },
    "digital garden, known by the setting": {
        "kbcheck.toml": 'dialect = "obsidian"\n',
        "wiki/open.md": page("dg-publish: true"),
        "wiki/a.md": page(),
    },
    "digital garden": {".obsidian/app.json": "{}", "open.md": page("dg-publish: true"), "a.md": page()},
}


def packed_pages(repo, files):
    result = repo.write(files).run("pack", "--out", "../out")
    assert result.code == 0, result.err
    manifest = json.loads(repo.read("../out/.llms/manifest.json"))
    return sorted(path for path in files for name in manifest["documents"] if path == name)


@pytest.mark.parametrize("site", SITES)
def test_what_the_tool_would_not_publish_stays_out(repo, site):
    assert packed_pages(repo, SITES[site]) == sorted(path for path in SITES[site] if "open" in path)


@pytest.mark.parametrize(
    ("files", "command", "content"),
    [(HUGO, "hugo --quiet -d ../built", "content/"), (MKDOCS, "mkdocs build -q -d ../built", "docs/")],
)
def test_the_tool_itself_builds_the_same_pages(repo, tool, files, command, content):
    program, *arguments = command.split()
    packed = packed_pages(repo, files)
    subprocess.run([tool(program), *arguments], cwd=repo.path, check=True)
    urls = {path: path.removeprefix(content)[:-3].removesuffix("/index") for path in files}
    built = (path for path, url in urls.items() if (repo / f"../built/{url}/index.html").exists())
    assert sorted(built) == packed


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"mkdocs.yml": "draft_docs: [\n"}, "mkdocs.yml:"),
        ({"mkdocs.yml": "draft_docs: [a.md]\n"}, "the wrong type of value"),
        ({"mkdocs.yml": "INHERIT: gone.yml\n"}, "`INHERIT`"),
        (
            {".vitepress/config.ts": "export default {srcExclude: drafts()}"},
            "`srcExclude` is not a plain list",
        ),
        ({".vitepress/config.ts": "export default {srcExclude}"}, "`srcExclude` is not a plain list"),
        ({".obsidian/publish.json": "{"}, "publish.json:1: not valid JSON"),
    ],
)
def test_settings_that_do_not_tell_what_is_published_stop_the_pack(repo, files, said):
    result = repo.write({**files, **pages("docs/a.md")}).run("pack", "--out", "out")
    assert (result.code, (repo / "out").exists()) == (2, False)
    assert said in result.err


def test_a_change_to_the_tools_settings_alone_makes_the_pack_stale(repo):
    repo.write(
        {"kbcheck.toml": '[pack]\nout = "out"\n', "mkdocs.yml": "site_name: x\n", **pages("docs/a.md")}
    )
    repo.run("pack")
    repo.commit()
    repo.stage({"mkdocs.yml": "site_name: x\ndraft_docs: a.md\n"})
    assert repo.found("stale-pack", "--staged", fields="reason") == ["out of date"]
    assert "1 left out: MkDocs's `draft_docs` covers it" in repo.run("pack").out


def test_a_url_that_reaches_the_namesake_of_a_withheld_page_is_kept(repo):
    files = {
        "hugo.toml": "baseURL = 'https://a.test/'\n",
        "content/a.md": "[Frames](/tools/hive/) and [Plans](/plans/hive/)\n",
        "content/tools/Hive.md": page(),
        "content/plans/hive.md": page("draft: true"),
    }
    packed_pages(repo, files)
    (chunk,) = (repo / "../out/.llms/chunks").glob("a-*.md")
    assert chunk.read_text().endswith("[Frames](/tools/hive/) and [withheld]\n")


def test_an_empty_topic_around_a_site_is_not_packed_in_its_place(repo):
    repo.write({"docs/.vitepress/config.ts": "", **pages("docs/open.md", "README.md", "_tests/a.md")})
    result = repo.run("pack", "--out", "../out")
    assert (result.code, "name one with --topic" in result.err) == (2, True)
    assert not (repo / "../out").exists()
