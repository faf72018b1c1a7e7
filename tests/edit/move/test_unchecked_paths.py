"""References that are not links in a page's body: bare paths, tags and cards."""

import json

import pytest

from tests.edit.move.support import mv, refusal


def canvas(path, heading, text):
    cards = [{"type": "file", "file": path, "subpath": f"#{heading}"}, {"type": "text", "text": text}]
    return json.dumps({"nodes": cards}, indent="\t")


@pytest.mark.parametrize("root", ["", "wiki/"])
def test_a_canvas_follows_where_no_vault_is_committed(repo, root):
    board = canvas(f"{root}old-page.md", "Use", 'A "b"\n[[old-page]] [[gone]]')
    repo.commit({"wiki/old-page.md": "## Use\n", "wiki/Board.canvas": board})
    mv(repo, "wiki/old-page.md", "wiki/a/new-page.md")
    mv(repo, "wiki/Board.canvas", "wiki/b/Board.canvas")
    mv(repo, "wiki/a/new-page.md#Use", "#Care")
    expected = canvas(f"{root}a/new-page.md", "Care", 'A "b"\n[[new-page]] [[gone]]')
    assert repo.read("wiki/b/Board.canvas") == expected


def test_a_path_under_any_key_follows(repo):
    page = (
        "---\r\nsource: {0} # why\r\ncover: '{1}'\r\nsources:\r\n  - path: {0}#Use\r\n  - {0}\r\n"
        "title: raw/talk.md\r\n---\r\nText.\r\n"
    )
    repo.commit(
        {"raw/talk.md": "## Use\n", "a.png": b"\0", "wiki/Hive.md": page.format("raw/talk.md", "../a.png")}
    )
    mv(repo, "raw/talk.md", "raw/2026/speech.md")
    mv(repo, "a.png", "b.png")
    mv(repo, "wiki/Hive.md", "wiki/gear/Hive.md")
    assert (repo / "wiki/gear/Hive.md").read_bytes() == page.format(
        "raw/2026/speech.md", "../../b.png"
    ).encode()


@pytest.mark.parametrize("name", ["a]]b", "a|b"])
def test_a_canvas_that_cannot_hold_the_new_name_stops_the_move(repo, name):
    board = canvas("wiki/old.md", "Use", "Café\n[[old]]")
    repo.commit({"wiki/old.md": "## Use\n", "wiki/Board.canvas": board})
    assert "wiki/Board.canvas:" in refusal(repo, "wiki/old.md", f"wiki/{name}.md")


def test_a_word_that_is_also_a_files_name_stays(repo):
    page = "---\ntags: [notes.md]\nsummary: notes.md\nupstream: README.md\nsee: {}\n---\n"
    repo.commit({"README.md": "A.\n", "wiki/notes.md": "B.\n", "wiki/a.md": page.format("notes.md")})
    mv(repo, "README.md", "intro.md")
    mv(repo, "wiki/notes.md", "wiki/b.md")
    assert repo.read("wiki/a.md") == page.format("b.md")


def test_a_pages_note_of_where_it_came_from_stays(repo):
    page = "---\nfrom: wiki/{}.md\n---\nText.\n"
    repo.commit({"wiki/a.md": "A.\n", "wiki/b.md": page.format("a"), "wiki/c.md": "Text.\n"})
    mv(repo, "--merge", "wiki/a.md", "wiki/b.md")
    (repo / "wiki/c.md").unlink()
    mv(repo.stage({"wiki/d.md": page.format("c")}), "wiki/c.md", "wiki/d.md")
    assert "from: wiki/a.md" in repo.read("wiki/b.md")
    assert repo.read("wiki/d.md") == page.format("c")


def test_a_pages_own_path_follows(repo):
    repo.commit({"wiki/a.md": "---\npath: wiki/a.md\n---\n"})
    mv(repo, "wiki/a.md", "wiki/b.md")
    assert repo.read("wiki/b.md") == "---\npath: wiki/b.md\n---\n"


def test_such_paths_in_protected_files_are_listed(repo):
    locked = "---\nlocked: true\ncover: raw/a.png\n---\n"
    repo.commit({"raw/talk.md": "Text.\n\n![](a.png)\n", "raw/a.png": b"\0", "wiki/Hive.md": locked})
    repo.stage({"raw/other.md": "[[a.png]]\n![](a.png)\n"})
    out = repo.run("mv", "raw/talk.md", "raw/2026/talk.md", "--diff").err
    assert "raw/2026/talk.md:3: 1 link, a source" in out
    assert mv(repo, "raw/a.png", "raw/b.png").splitlines()[1:] == [
        "Left alone:",
        "  raw/other.md:1: 2 links, a source",
        "  raw/talk.md:3: 1 link, a source",
        "  wiki/Hive.md:3: 1 link, locked",
    ]


@pytest.mark.parametrize(
    ("marker", "root", "tag", "expected"),
    [
        ("hugo.toml", "content/", '{{< ref "old.md#use" >}}', '{{< ref "/b/new.md#use" >}}'),
        ("hugo.toml", "content/", '{{% relref "/a/old" %}}', '{{% relref "/b/new" %}}'),
        ("_config.yml", "", "{% link a/old.md %}", "{% link b/new.md %}"),
        ("_config.yml", "", *["{% raw %}{% link a/old.md %}{% endraw %}"] * 2),
    ],
)
def test_a_sites_link_tags_follow(repo, marker, root, tag, expected):
    settings = 'baseURL = "/"\n' if root else "theme: minima\n"
    repo.commit({marker: settings, f"{root}a/old.md": "## Use\n", f"{root}hive.md": f"[a]({tag})\n"})
    mv(repo, f"{root}a/old.md", f"{root}b/new.md")
    assert repo.read(f"{root}hive.md") == f"[a]({expected})\n"


@pytest.mark.parametrize("index", ["index.md", "_index.md"])
def test_hugos_ref_to_a_folder_follows(repo, index):
    page = '[a]({{< ref "/%s" >}})\n'
    repo.commit({"hugo.toml": 'baseURL = "/"\n', f"content/a/{index}": "A.\n", "content/hive.md": page % "a"})
    mv(repo, "content/a", "content/b")
    assert repo.read("content/hive.md") == page % "b"


@pytest.mark.parametrize(
    "setting",
    [
        'append-only = ["wiki/a/old.md"]',
        'index = "wiki/a/old.md"',
        '[per-path-ignores]\n"wiki/a" = ["orphan"]',
    ],
)
def test_a_setting_that_no_longer_covers_the_file_is_named(repo, setting):
    repo.commit({"kbcheck.toml": f"{setting}\n", "wiki/a/old.md": "Text.\n", "wiki/a/b.md": "Text.\n"})
    assert "note:" not in mv(repo, "wiki/a/b.md", "wiki/a/c.md")
    out = mv(repo, "wiki/a/old.md", "wiki/new.md")
    assert (
        f"note: `{setting.split()[0].strip('[]')}` in kbcheck.toml names wiki/a/old.md, but not wiki/new.md"
        in out
    )


def test_a_sources_link_with_escapes_is_listed(repo):
    repo.commit({"raw/talk.md": "![](%C3%A9%20a.png)\n", "raw/é a.png": b"\0", "wiki/a.md": "Text.\n"})
    assert "raw/talk.md:1: 1 link, a source" in repo.run("mv", "raw/é a.png", "raw/b.png").out


def test_a_page_that_is_no_longer_excluded_keeps_its_paths(repo):
    repo.commit(
        {"kbcheck.toml": 'exclude = ["drafts"]\n', "wiki/drafts/a.md": "[b](../b.md)\n", "wiki/b.md": "B.\n"}
    )
    mv(repo, "wiki/drafts/a.md", "wiki/a.md")
    assert repo.read("wiki/a.md") == "[b](b.md)\n"
