"""Where a tool differs from what most would guess. tests/oracles/ asks the tools themselves."""

import pytest

from tests.links.tools import write_for

LINK_RULES = ("--select", "dead-link,dead-anchor")
FIELDS = ("severity", "reason")
HEADINGS = "## Step 2 - Load\n\nWords.\n\n## 安装\n\nWords.\n\n## Über uns {#us}\n\nWords.\n"


def faults(place):
    return place.found(None, *LINK_RULES, fields=FIELDS)


@pytest.mark.parametrize(
    ("tool", "wrong", "right"),
    [
        ("plain", "step-2-load", "step-2---load"),
        ("docusaurus", "Step-2---Load", "step-2---load"),
        ("mkdocs", "step-2---load", "step-2-load"),
        ("mkdocs", "安装", "_1"),
        ("vitepress", "über-uns", "us"),
    ],
)
def test_a_near_slug_is_reported_and_mended(repo, tool, wrong, right):
    root = write_for(repo, tool, {"a.md": HEADINGS, "b.md": f"[a](a.md#{wrong} 'A title')\r\n"})
    assert faults(repo) == [("warning", "slug")]
    repo.run("--fix", "--unsafe-fixes", *LINK_RULES)
    assert (repo.read(f"{root}b.md"), faults(repo)) == (f"[a](a.md#{right} 'A title')\r\n", [])


@pytest.mark.parametrize(
    ("tool", "settings"),
    [
        ("obsidian", {}),
        ("jekyll", {}),
        ("plain", {".vuepress/config.js": ""}),
        ("mkdocs", {"mkdocs.yml": "markdown_extensions:\n- toc:\n    slugify: !!python/name:own.slug\n"}),
        ("mkdocs", {"mkdocs.yml": "INHERIT: base.yml\n"}),
        ("hugo", {"hugo.toml": "[markup.goldmark.parser]\nautoHeadingIDType = 'blackfriday'\n"}),
        (
            "vitepress",
            {"docs/.vitepress/config.ts": "export default { markdown: { anchor: { slugify } } }\n"},
        ),
    ],
)
def test_only_letters_count_where_the_slug_is_not_known(repo, tool, settings):
    write_for(repo, tool, {"a.md": HEADINGS, "b.md": "[a](a.md#step_2_load) [b](a.md#step-3)\n"})
    assert faults(repo.write(settings)) == [("warning", None)]


def test_a_renamed_heading_gets_the_slug_of_each_linking_pages_tool(repo):
    write_for(repo, "mkdocs", {"a.md": "## Setup\n\nWords.\n", "index.md": "[a](a.md#setup)\n"})
    repo.commit({"README.md": "[a](docs/a.md#setup)\n"})
    assert repo.run("mv", "docs/a.md#Setup", "#🚀 Quick start").code == 0
    assert repo.read("docs/index.md") == "[a](a.md#quick-start)\n"
    assert repo.read("README.md") == "[a](docs/a.md#-quick-start)\n"


def test_a_hook_of_the_build_may_add_an_anchor(repo):
    write_for(repo, "mkdocs", {"a.md": HEADINGS, "b.md": "[a](a.md#made-later)\n"})
    repo.write({"mkdocs.yml": "hooks: [hooks.py]\n", "README.md": "[a](docs/a.md#made-later)\n"})
    found = repo.found("dead-anchor", fields=("path", "severity"))
    assert sorted(found) == [("README.md", "warning"), ("docs/b.md", "notice")]


@pytest.mark.parametrize(
    ("link", "expected"),
    [
        ("[a](../k/memo.md)", [("warning", "other-folder")]),
        ("[[../k/memo]]", [("warning", "other-folder")]),
        ("[a](./memo.md) [b](../n/k/memo.md) ![c](/static/a.png) [d](/elsewhere)", []),
    ],
)
def test_quartz_4_starts_dots_at_its_root(repo, link, expected):
    write_for(repo, "quartz", {"n/k/memo.md": "Words.\n", "n/m/p.md": link})
    assert faults(repo) == expected


@pytest.mark.parametrize(("release", "count"), [("^1.0.1", 1), ("^1.3.6", 0)])
def test_only_a_newer_quartz_5_chooses_among_namesakes(repo, release, count):
    settings = {
        "quartz.config.yaml": "markdownLinkResolution: shortest\n",
        "package.json": f'{{"dependencies": {{"@quartz-community/utils": "{release}"}}}}',
    }
    repo.write(
        {**settings, "content/a/memo.md": "A.\n", "content/b/memo.md": "B.\n", "content/a/p.md": "[[memo]]"}
    )
    assert len(faults(repo)) == count


def test_bare_spaces_are_one_entry_and_are_mended(repo):
    links = '[a](Tide tables.md)\n![b](Tide tables.md#High water "A title")\n[c](#Low water)\n'
    sound = "[d](<Tide tables.md>) [e](an aside) `[f](Tide tables.md)`\n\n## Low water\n"
    repo.write({"a.md": links + sound, "Tide tables.md": "## High water\n"})
    assert faults(repo) == [("warning", "bare-space")] * 3
    assert "3 links have a bare space" in repo.run(*LINK_RULES).out
    repo.run("--fix", "--unsafe-fixes", *LINK_RULES)
    mended = '[a](Tide%20tables.md)\n![b](Tide%20tables.md#High%20water "A title")\n[c](#Low%20water)\n'
    assert repo.read("a.md") == mended + sound


@pytest.mark.parametrize("tool", ["mkdocs", "jekyll", "logseq"])
def test_some_tools_follow_a_bare_space(repo, tool):
    write_for(repo, tool, {"a.md": "[a](./Tide tables.md)\n", "Tide tables.md": "Heights.\n"})
    assert faults(repo) == []


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_an_admonition_holds_links(repo, newline):
    page = (
        "````ad-note\ntitle: [[Hive]]\n[[Gone]] `[[code]]`\n```js\n[[code]]\n```\n```ad-tip\n[a](Hive.md)\n```\n````\n"
        "> ~~~ad-Quote\n> [[Hive]]\n> ~~~\n\n```add\n[[Hive]] [[code]]\n```\n"
    ).replace("\n", newline)
    repo.commit({".obsidian/app.json": "{}", "wiki/a.md": page, "wiki/Hive.md": "A box.\n"})
    assert repo.found("dead-link", fields=("subject", "line", "severity")) == [("Gone", 3, "warning")]
    assert repo.run("mv", "wiki/Hive.md", "wiki/Skep.md").code == 0
    moved = repo.read("wiki/a.md")
    assert (moved.count("Skep"), moved.count("[[Hive]] [[code]]")) == (3, 1)


def test_a_change_that_takes_away_a_page_of_the_menu_is_reported(repo):
    menu = "nav:\n  - Home: index.md\n  - Gear:\n    - gear/veil.md\n    - Smoke: smoker.md\n  - made.md\n"
    pages = {f"docs/{name}.md": f"# The {name}\n" for name in ("index", "gear/veil", "smoker")}
    repo.commit({"mkdocs.yml": menu, **pages})
    repo.git("mv", "docs/smoker.md", "docs/gear/smoker.md")
    repo.git("rm", "docs/gear/veil.md")
    assert repo.found("dead-link", "--staged", fields=("path", "line", "severity", "help")) == [
        ("mkdocs.yml", 4, "warning", "remove the entry, or bring the page back"),
        ("mkdocs.yml", 5, "warning", "it has moved to docs/gear/smoker.md"),
    ]
    repo.stage({"mkdocs.yml": "site_name: Bees\nnav:\n  - gear/smoker.md\n"})
    assert repo.found("dead-link", "--staged") == []


def test_a_sites_aliases_are_addresses_and_name_no_page(folder):
    pages = {
        "a.md": "---\ntitle: Related content\naliases: [/related/]\n---\nText.\n",
        "related.md": "Other.\n",
    }
    folder.write({f"content/{name}": text for name, text in pages.items()})
    assert folder.found("alias-collision", fields="subject") == ["/related/"]
    folder.write({"hugo.toml": 'baseURL = "/"\n'})
    assert folder.found("alias-collision") == []


def test_a_change_that_takes_away_the_page_of_a_sites_url_is_reported(repo):
    links = "[a](/guide/hive) [b](./guide/hive.html#frames) [c](/generated/route)\n"
    repo.commit(
        {".vitepress/config.js": "export default {}\n", "index.md": links, "guide/hive.md": "A box.\n"}
    )
    repo.write({"guide/hive.md": None})
    assert repo.found("dead-link", "--changed", fields=("subject", "severity", "new")) == [
        ("/guide/hive", "warning", True),
        ("./guide/hive.html", "warning", True),
    ]


def test_a_url_may_be_that_of_a_folders_page(repo):
    pages = {"index.md": "[the guide](/guide/)\n", "guide/index.md": "A box.\n"}
    repo.commit({".vitepress/config.js": "export default {}\n", **pages})
    repo.git("mv", "guide", "manual")
    assert repo.found("dead-link", "--staged", fields=("subject", "new")) == [("/guide/", True)]


@pytest.mark.parametrize("heir", ["docs/guide/README.md", "docs/guide.md"])
def test_a_folders_url_that_another_file_now_serves_is_sound(repo, heir):
    repo.commit(
        {"mkdocs.yml": "site_name: A\n", "docs/index.md": "[a](guide/)\n", "docs/guide/index.md": "A box.\n"}
    )
    repo.git("mv", "docs/guide/index.md", heir)
    assert repo.found("dead-link", "--staged") == []
