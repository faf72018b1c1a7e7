"""Moving pages, attachments and folders."""

import json
import os

import pytest

from kbcheck.kb.log import STATE_LOG
from tests.edit.fix.vaults import EXCLUDER, NOTES, SMOKER, UNSAFE, kb_topic, prose
from tests.edit.move.support import faults, mv, refusal
from tests.support import CONTRACT, article, source

PICTURE = b"\x89PNG\r\n\x1a\n\0\xff"
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs symlinks and modes")

LABELS = [
    ("old-slug", "new-slug", "See [[old-slug]] first.", "See [[new-slug]] first."),
    ("old-slug", "new-slug", "See [[old-slug#Use|it]].", "See [[new-slug#Use|it]]."),
    ("Fog net", "Mist net", "Hang a [[fog net]] up.", "Hang a [[Mist net|fog net]] up."),
    ("Smoker", "Puffer", "Light the [[smoker]].", "Light the [[Puffer|smoker]]."),
    ("Fog net", "Mist net", "- [[Fog net]] — catches water", "- [[Mist net]] — catches water"),
    ("Fog net", "Mist net", "- [[Fog net]] catches water", "- [[Mist net|Fog net]] catches water"),
    ("Fog net", "Mist net", "See also: [[Hive]], [[Fog net]]", "See also: [[Hive]], [[Mist net]]"),
    ("Fog net", "Mist net", "Note: [[fog net]], if wet.", "Note: [[Mist net|fog net]], if wet."),
    ("smoker", "puffer", "See [[smoker]] first.", "See [[puffer]] first."),
    ("Fog net", "Mist net", "![[Fog net]]", "![[Mist net]]"),
    ("old-slug", "new-slug", "## On [[old-slug]]", "## On [[new-slug|old-slug]]"),
    ("Fog net", "Mist net", "|a|\n|-|\n|[[Fog net]]|", "|a|\n|-|\n|[[Mist net]]|"),
    ("Fog net", "Mist net", "|a|\n|-|\n|a [[fog net]]|", "|a|\n|-|\n|a [[Mist net\\|fog net]]|"),
]


@pytest.mark.parametrize(("old", "new", "line", "expected"), LABELS)
def test_a_move_and_the_rename_fix_show_the_same_text(repo, old, new, line, expected):
    repo.commit({f"wiki/{old}.md": f"## Use\n\n{prose(1)}", "wiki/Hive.md": f"{line}\n"})
    mv(repo, f"wiki/{old}.md", f"wiki/{new}.md")
    assert repo.read("wiki/Hive.md") == f"{expected}\n"
    repo.stage({"wiki/Hive.md": f"{line}\n"}).run("--fix", *UNSAFE, "--select", "dead-link")
    assert repo.read("wiki/Hive.md") == f"{expected}\n"


def test_every_shape_follows_and_every_other_byte_stays(repo):
    page = (
        "\ufeff---\r\nrelated: ['[[{0}]]'] # why\r\nsources:\r\n  - wiki/{1}{0}.md\r\n---\r\n"
        '[a](./{1}{0}.md#use "t") <a href="{1}{0}.md">b</a> `[[old-page]]`\r\n\r\n[c]: <{1}{0}.md>'
    )
    repo.commit({"wiki/old-page.md": "## Use\n", "wiki/Hive.md": page.format("old-page", "")})
    (repo / "wiki/Hive.md").chmod(0o755)
    mode = (repo / "wiki/Hive.md").stat().st_mode
    out = mv(repo, "wiki/old-page.md", "wiki/a/new-page.md")
    assert out == "Moved wiki/old-page.md to wiki/a/new-page.md\nRewrote 5 links in 1 file\n"
    assert repo.read("wiki/Hive.md") == page.format("new-page", "a/")
    assert (repo / "wiki/Hive.md").stat().st_mode == mode
    assert repo.git("diff", "--cached", "--name-only") == ""


def test_a_moved_page_keeps_its_own_links(repo):
    page = "[[b]] [b]({0}b.md) ![p]({0}img/p.png) [f]({0}img/) [i]({0}big.pdf) [x](../../{0}issues) [d](gone.md)\n"
    repo.commit(
        {".gitignore": "*.pdf\n", "wiki/a.md": page.format(""), "wiki/b.md": "", "wiki/img/p.png": PICTURE}
    )
    repo.write({"wiki/big.pdf": "%PDF"})
    mv(repo, "wiki/a.md", "wiki/deep/")
    assert repo.read("wiki/deep/a.md") == page.format("../")


def test_a_folder_moves_whole(repo):
    files = {
        "wiki/a/one.md": "[t](two.md) [i](../index.md)\n",
        "wiki/a/two.md": "",
        "wiki/a/p q.png": PICTURE,
    }
    repo.commit(
        {**files, ".gitignore": "*.tmp\n", "wiki/index.md": "[[a/one]] [[two]] [f](a/) ![](a/p%20q.png)\n"}
    )
    repo.write({"wiki/a/x.tmp": "ignored", "wiki/b/keep.md": ""})
    mv(repo, "wiki/a", "wiki/b")
    assert repo.read("wiki/index.md") == "[[a/one]] [[two]] [f](b/a/) ![](b/a/p%20q.png)\n"
    assert repo.read("wiki/b/a/one.md") == "[t](two.md) [i](../../index.md)\n"
    assert repo.read("wiki/b/a/x.tmp") == "ignored"
    assert not (repo / "wiki/a").exists()


def test_an_attachment_on_a_canvas_outside_git(folder):
    canvas = json.dumps({"nodes": [{"id": "1", "type": "file", "file": "img/a.png"}]})
    folder.write(
        {".obsidian/app.json": "{}", "img/a.png": PICTURE, "n.md": "![[a.png|20]]\n", "b.canvas": canvas}
    )
    mv(folder, "img/a.png", "media/é b.png")
    assert folder.read("n.md") == "![[é b.png|20]]\n"
    assert json.loads(folder.read("b.canvas"))["nodes"][0]["file"] == "media/é b.png"


def test_a_link_that_the_new_name_would_capture_is_mended(repo):
    pages = {"wiki/bees/Queen.md": "", "wiki/chess/Piece.md": "", "wiki/chess/Board.md": "A [[Queen]].\n"}
    repo.commit({**pages, "wiki/Hive.md": "One [[Queen]], one [[Piece]].\n"})
    mv(repo, "wiki/chess/Piece.md", "wiki/chess/Queen.md")
    assert repo.read("wiki/Hive.md") == "One [[bees/Queen|Queen]], one [[chess/Queen|Piece]].\n"
    assert repo.read("wiki/chess/Board.md") == "A [[bees/Queen|Queen]].\n"


def test_a_change_of_case_alone(repo):
    repo.commit({"wiki/hive.md": "", "wiki/a.md": "[[hive]] [h](hive.md)\n"})
    assert repo.run("mv", "wiki/hive.md", "wiki/Hive.md").code == 0
    assert sorted(os.listdir(repo / "wiki")) == ["Hive.md", "a.md"]
    assert repo.read("wiki/a.md") == "[[hive]] [h](Hive.md)\n"


def test_paths_start_at_the_working_directory_and_need_no_ending(repo):
    repo.commit({"wiki/a-1.md": "", "wiki/c.md": "[[a-1]]\n"})
    assert repo.run("mv", "a-1", "b-1", cwd="wiki").out.startswith("Moved a-1.md to b-1.md\n")
    assert repo.run("mv", "a-1", "b-1", cwd="wiki").code == 0
    assert repo.read("wiki/c.md") == "[[b-1]]\n"


def test_protected_files_are_listed_and_not_edited(repo):
    link = "[[a-1]]\n"
    kept = {
        "raw/talk.md": link,
        "wiki/fixed.md": link,
        "wiki/history.md": link,
        "wiki/locked.md": f"---\nlocked: true\n---\n{link}",
    }
    settings = 'immutable = ["wiki/fixed.md"]\nappend-only = ["wiki/history.md"]\n'
    repo.commit({**kept, "kbcheck.toml": settings, "wiki/a-1.md": "", "wiki/log.md": link})
    assert mv(repo, "wiki/a-1.md", "wiki/b-1.md").splitlines()[2:] == [
        "Left alone:",
        "  raw/talk.md:1: 1 link, a source",
        "  wiki/fixed.md:1: 1 link, immutable",
        "  wiki/history.md:1: 1 link, append-only",
        "  wiki/locked.md:4: 1 link, locked",
    ]
    assert {path: repo.read(path) for path in kept} == kept
    assert repo.read("wiki/log.md") == "[[b-1]]\n"


def test_an_immutable_file_moves_with_its_bytes(repo):
    repo.commit(
        {
            "kbcheck.toml": 'immutable = ["wiki/a.md"]\n',
            "wiki/a.md": "[b](b.md)\n",
            "wiki/b.md": "[a](a.md)\n",
        }
    )
    assert "wiki/x/a.md:1: 1 link, immutable" in mv(repo, "wiki/a.md", "wiki/x/")
    assert (repo.read("wiki/x/a.md"), repo.read("wiki/b.md")) == ("[b](b.md)\n", "[a](x/a.md)\n")


@pytest.mark.parametrize("is_committed", [False, True])
def test_after_git_mv_only_the_links_are_mended(repo, is_committed):
    pages = {
        "wiki/a-1.md": "[c](c.md)\n",
        "raw/a-1.md": "A talk.\n",
        "wiki/c.md": "[[a-1]]\n",
        "wiki/x/y.md": "",
    }
    repo.commit(pages)
    repo.git("mv", "wiki/a-1.md", "wiki/x/b-1.md")
    if is_committed:
        repo.commit()
    mv(repo, "wiki/a-1.md", "wiki/x/b-1.md")
    assert (repo.read("wiki/x/b-1.md"), repo.read("wiki/c.md")) == ("[c](../c.md)\n", "[[b-1]]\n")


def test_the_links_of_a_deleted_page_go_to_another(repo):
    repo.commit({"wiki/a-1.md": "", "wiki/x/b-1.md": "[c](c.md)\n", "wiki/c.md": "[[a-1]] [[b-1]]\n"})
    mv(repo.write({"wiki/a-1.md": None}), "wiki/a-1.md", "wiki/x/b-1.md")
    assert (repo.read("wiki/x/b-1.md"), repo.read("wiki/c.md")) == ("[c](c.md)\n", "[[b-1]] [[b-1]]\n")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("wiki/a.md", "wiki/b.md"), "wiki/b.md: it exists"),
        (("wiki/a.md", "wiki/"), "the same"),
        (("wiki/none.md", "wiki/c.md"), "wiki/none.md: no such file"),
        (("wiki", "wiki/inner"), "into itself"),
        (("wiki/a.md", "wiki/b.md/c.md"), "a file, not a folder"),
        (("wiki/a.md", "../out.md"), "one repository"),
        (("wiki/a.md", ".git/a.md"), "git's own"),
        (("wiki/a.md", "wiki/a.txt"), "must end in .md"),
        (("wiki/a.md", "wiki/c|d.md"), "wiki/b.md:1: the link to `a` cannot follow"),
        (("wiki/a.md", "wiki/c`d.md"), "read as markup"),
        (("wiki/a.md", "wiki/c.md", "--merge"), "no such file to merge into"),
        (("wiki/a.md",), "one OLD and one NEW"),
    ],
)
def test_a_refusal_names_the_cause_and_writes_nothing(repo, arguments, cause):
    repo.commit({"wiki/a.md": "", "wiki/b.md": "[[a]] and [[b]] `code`\n"})
    assert cause in refusal(repo, *arguments)


@posix_only
def test_nothing_is_written_through_a_symlink_or_to_a_read_only_file(repo):
    repo.write({"wiki/a-1.md": "", "wiki/b.md": "[[a-1]]\n", "other/c.md": ""})
    (repo / "wiki/linked").symlink_to("../other")
    (repo / "wiki/twin.md").symlink_to("b.md")
    (repo / "wiki/pointer.md").symlink_to("a-1.md")
    for arguments in (
        ("wiki/a-1.md", "wiki/linked/"),
        ("wiki/a-1.md", "wiki/linked"),
        ("wiki/linked/c.md", "c.md"),
    ):
        assert "symlink" in refusal(repo, *arguments)
    assert "symlink" in refusal(repo, "wiki/twin.md", "wiki/d.md")
    assert "symlink" in refusal(repo, "--merge", "wiki/a-1.md", "wiki/pointer.md")
    (repo / "wiki/b.md").chmod(0o444)
    assert "wiki/b.md: it is read-only" in refusal(repo, "wiki/a-1.md", "wiki/b-1.md")
    (repo / "wiki/b.md").chmod(0o644)
    out = repo.run("mv", "wiki/a-1.md", "wiki/b-1.md").out
    assert "wiki/pointer.md: a symlink" in out
    assert "wiki/twin.md:1: 1 link, a symlink" in out
    assert (repo / "wiki/twin.md").is_symlink()


def judged_topic(repo):
    body = "Lift the [[Queen excluder]], as [this](Queen%20excluder.md) says.\n\n- [[Queen excluder]]\n"
    kb_topic(repo, "Text.\n", "concepts:\n    - '[[Queen excluder]]'\n")
    repo.write({SMOKER: article("Smoker", body, "concepts:\n    - '[[Queen excluder]]'\n")}).judge(SMOKER)
    repo.commit()
    return repo


def test_in_a_kb_topic_rows_follow_and_judgments_stand(repo):
    before, notes = faults(judged_topic(repo)), repo.read(NOTES)
    out = mv(repo, EXCLUDER, "wiki/concepts/grid-1.md")
    link = "[[grid-1|Queen excluder]]"
    body = f"Lift the {link}, as [this](grid-1.md) says.\n\n- {link}\n"
    assert repo.read(SMOKER) == article("Smoker", body, "concepts:\n    - '[[grid-1]]'\n")
    assert repo.read(NOTES) == notes.replace("Queen excluder", "grid-1") != notes
    assert "Left alone" not in out
    assert repo.found("renamed-document") == []
    assert not faults(repo) - before


def test_a_source_moves_with_its_row_and_its_citations(repo):
    cites = article("Smoker", "A tin.\n").replace("[https://bees.test/]", "['[[notes]]', raw/notes.md]")
    kb_topic(repo, "Text.\n").write({SMOKER: cites}).judge(SMOKER).commit()
    before = faults(repo)
    mv(repo, NOTES, "raw/2026/spring.md")
    assert "['[[spring]]', raw/2026/spring.md]" in repo.read(SMOKER)
    assert repo.rows()["raw/2026/spring.md"].banks == repo.rows()[NOTES].banks
    assert not faults(repo) - before


def test_a_row_follows_into_another_topic_and_a_topic_moves_whole(repo):
    for topic in ("bees/", "wasps/"):
        repo.write({f"{topic}topic.yaml": CONTRACT, f"{topic}raw/{topic[0]}.md": source(f"{topic}\n")})
        repo.judge(f"raw/{topic[0]}.md", topic=topic)
    repo.write({f"bees/{SMOKER}": article("Smoker", "See [[wasps/raw/w|it]].\n")}).judge(SMOKER, topic="bees")
    repo.commit()
    before = faults(repo)
    mv(repo, "wasps", "hornets")
    assert "[[hornets/raw/w|it]]" in repo.read(f"bees/{SMOKER}")
    mv(repo, f"bees/{SMOKER}", f"hornets/{SMOKER}")
    assert SMOKER in repo.rows("hornets")
    assert not faults(repo) - before


def test_an_unreadable_log_stops_the_move(repo):
    judged_topic(repo).write({STATE_LOG: "<<<<<<< HEAD\n"})
    assert "no row could follow" in refusal(repo, EXCLUDER, "wiki/concepts/Grid.md")


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("Text.\r\n", '---\r\naliases: ["a-1"]\r\n---\r\nText.\r\n'),
        ("---\ntitle: B\n---\n", '---\ntitle: B\naliases: ["a-1"]\n---\n'),
        ("---\naliases:\n  - Bee # kept\n---\n", "---\naliases:\n  - Bee # kept\n  - a-1\n---\n"),
        ("---\naliases: Bee\n---\n", '---\naliases: ["Bee", "a-1"]\n---\n'),
        ("---\naliases:\ntitle: B\n---\n", '---\naliases: ["a-1"]\ntitle: B\n---\n'),
        ("---\naliases: [A-1]\n---\n", "---\naliases: [A-1]\n---\n"),
        ("+++\n[extra]\na = 1\n+++\n", '+++\naliases = ["a-1"]\n[extra]\na = 1\n+++\n'),
    ],
)
def test_a_merge_sends_the_links_and_adds_the_alias(repo, page, expected):
    repo.commit({"wiki/a-1.md": "# A\n", "wiki/b-1.md": page, "wiki/c.md": "[[a-1]] [a](a-1.md)\n"})
    mv(repo, "--merge", "wiki/a-1.md", "wiki/b-1.md")
    assert (repo.read("wiki/b-1.md"), repo.read("wiki/c.md")) == (expected, "[[b-1]] [a](b-1.md)\n")
    assert not (repo / "wiki/a-1.md").exists()


@pytest.mark.parametrize(
    ("marker", "page"),
    [
        ("a.txt", "---\naliases: 1984\n---\n"),
        ("a.txt", "---\naliases: {de: Biene}\n---\n"),
        ("hugo.toml", '{\n  "title": "B"\n}\nText.\n'),
    ],
)
def test_an_alias_displaces_nothing(repo, marker, page):
    folder = "content" if marker == "hugo.toml" else "wiki"
    repo.commit({marker: 'baseURL = "/"\n', f"{folder}/a.md": "", f"{folder}/b.md": page})
    assert "does not get the alias `a`" in mv(repo, "--merge", f"{folder}/a.md", f"{folder}/b.md")
    assert repo.read(f"{folder}/b.md") == page


def test_a_merge_carries_the_aliases_of_a_page_that_it_removes(repo):
    old = "---\naliases: [Apis, B, Bee]\n---\n"
    repo.commit({"wiki/a.md": old, "wiki/b.md": "---\naliases: [Bee]\n---\n"})
    mv(repo.stage({"wiki/a.md": f"{old}\n"}), "--merge", "wiki/a.md", "wiki/b.md")
    assert repo.read("wiki/b.md") == "---\naliases: [Bee, a]\n---\n"
    mv(repo.stage({"wiki/a.md": old}), "--merge", "wiki/a.md", "wiki/b.md")
    assert repo.read("wiki/b.md") == "---\naliases: [Bee, a, Apis]\n---\n"


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("- title:: Bee\n  alias:: Imme\n- Text\n", "- title:: Bee\n  alias:: Imme, a, Apis\n- Text\n"),
        ("- title:: Bee\r\n- Text\r\n", "- alias:: a, Apis\r\n  title:: Bee\r\n- Text\r\n"),
        ("\ntitle:: Bee\n", "\nalias:: a, Apis\ntitle:: Bee\n"),
    ],
)
def test_a_merge_keeps_logseqs_properties_in_one_block(repo, page, expected):
    pages = {"pages/a.md": "alias:: Apis\n", "pages/b.md": page, "pages/c.md": "- [[a]]\n"}
    repo.commit({"logseq/config.edn": "{}", **pages})
    mv(repo, "--merge", "pages/a.md", "pages/b.md")
    assert (repo.read("pages/b.md"), repo.read("pages/c.md")) == (expected, "- [[Bee]]\n")


def test_a_merge_keeps_a_page_that_git_does_not_hold(repo):
    repo.commit({"wiki/a-1.md": "Old.\n", "wiki/b-1.md": "New.\n", "wiki/c.md": "[[a-1#Use]]\n"})
    out = mv(repo.stage({"wiki/a-1.md": "## Use\n"}), "--merge", "wiki/a-1.md", "wiki/b-1.md")
    assert "wiki/a-1.md is kept" in out
    assert repo.read("wiki/b-1.md").endswith("New.\n\n## Use\n")
    assert (repo.read("wiki/a-1.md"), repo.read("wiki/c.md")) == ("## Use\n", "[[b-1#Use]]\n")


def test_a_merge_in_a_kb_topic_leaves_no_conflict_and_vouches_for_no_new_text(repo):
    judged_topic(repo)
    before = faults(repo)
    mv(repo, "--merge", SMOKER, EXCLUDER)
    assert 'aliases: ["Smoker"]' in repo.read(EXCLUDER)
    assert faults(repo) - before == {"stale-judgment": 1}


def test_a_page_outside_every_topic_follows_and_an_unread_one_is_listed(repo):
    for topic in ("bees/", "wasps/"):
        repo.write({f"{topic}topic.yaml": CONTRACT, f"{topic}wiki/concepts/fog-net.md": "Text.\n"})
    link = "[n](bees/wiki/concepts/{}.md#a) [w](wasps/)\n"
    unread = {"bees/wiki/draft.md": "[[fog-net]]\n", "bees/wiki/latin.md": b"\xe9 [[fog-net]]\n"}
    repo.commit({**unread, "README.md": link.format("fog-net"), "kbcheck.toml": 'exclude = ["draft.md"]\n'})
    out = mv(repo, "bees/wiki/concepts/fog-net.md", "bees/wiki/concepts/mist net.md")
    assert repo.read("README.md") == link.format("mist%20net")
    assert [line.partition(":")[0].strip() for line in out.splitlines()[3:]] == list(unread)


def test_a_page_keeps_its_paths_where_it_is_no_longer_read(repo):
    repo.commit(
        {"kbcheck.toml": 'exclude = ["old/"]\n', "wiki/a.md": "[[b]] [b](b.md)\n", "wiki/b.md": "[a](a.md)\n"}
    )
    mv(repo, "wiki/a.md", "wiki/old/")
    assert (repo.read("wiki/old/a.md"), repo.read("wiki/b.md")) == ("[[b]] [b](../b.md)\n", "[a](old/a.md)\n")


def test_on_a_site_the_nav_follows_and_a_url_is_listed(repo):
    nav = "nav:\n  - index.md\n  - 'On: a.md': \"{0}\" # why\n  - More:\n    - {0}\n"
    settings = f"site_name: a.md\n{nav}extra:\n  - a.md\n"
    repo.commit(
        {"mkdocs.yml": settings.format("a.md"), "docs/a.md": "", "docs/index.md": "[a](a.md)\n[u](a/)\n"}
    )
    out = mv(repo, "docs/a.md", "docs/x/b.md")
    assert repo.read("mkdocs.yml") == settings.format("x/b.md")
    assert repo.read("docs/index.md") == "[a](x/b.md)\n[u](a/)\n"
    assert out.splitlines()[2:] == [
        "Left alone:",
        "  docs/index.md:2: 1 link, a URL, which only its host can judge",
    ]


def test_source_keys_and_inline_citations_follow(repo):
    page = (
        "---\nsource_file: raw/{0}.md\nsources: [{0}.md]\n---\nBees dance. ^[{0}.md:3-9] So. ^[raw/{0}.md]\n"
    )
    repo.commit({"raw/talk.md": "A talk.\n", "wiki/index.md": "[[a]]\n", "wiki/a.md": page.format("talk")})
    mv(repo, "raw/talk.md", "raw/lecture.md")
    assert repo.read("wiki/a.md") == page.format("lecture")


@pytest.mark.parametrize(("new", "tag"), [("wasp", "wasp"), ("paper wasp", "[[paper wasp]]")])
def test_logseqs_tags_follow(repo, new, tag):
    page = "tags:: a, {0}\n\n- #{0} and [[hive]] and [[{1}]]\n"
    pages = {"pages/bee.md": "- A bee.\n", "pages/hive.md": page.format("bee", "bee")}
    repo.commit({"logseq/config.edn": "{}", **pages})
    mv(repo, "pages/bee.md", f"pages/{new}.md")
    assert repo.read("pages/hive.md") == page.format(tag, new)
    mv(repo.stage(), "--merge", f"pages/{new}.md", "pages/hive.md")
    assert repo.read("pages/hive.md").startswith(f"alias:: {new}\ntags:: a, ")


def test_a_note_says_when_the_move_changes_what_is_checked(repo):
    repo.commit({".gitignore": "private/\n", "raw/a.md": "", "wiki/index.md": "", "wiki/b.md": ""})
    assert "note: git ignores private/b.md" in repo.run("mv", "wiki/b.md", "private/", "--diff").err
    assert "note: the move changes a topic's layout" in repo.run("mv", "wiki", "x/y/z", "--diff").err


def test_a_url_is_listed_although_its_page_is_still_guessed(repo):
    pages = {"docs/x/a.md": "[b](../b/) [c](/c/)\n", "docs/x/b.md": "", "docs/c.md": "[a](/x/a/)\n"}
    repo.commit({"mkdocs.yml": "site_name: x\n", **pages})
    listed = mv(repo, "docs/x/a.md", "docs/y/z/").splitlines()[2:]
    assert [line.partition(", ")[0] for line in listed] == [
        "  docs/c.md:1: 1 link",
        "  docs/y/z/a.md:1: 1 link",
    ]


def test_a_link_to_a_folders_listing_follows_or_is_listed(repo):
    pages = {
        "content/index.md": "[[bees/|all]] [w](wasps/)\n",
        "content/bees/a.md": "",
        "content/wasps/b.md": "",
    }
    repo.commit({"quartz.config.ts": "", **pages})
    mv(repo, "content/bees", "content/x/honey bees")
    assert repo.read("content/index.md") == "[[x/honey bees/|all]] [w](wasps/)\n"
    out = repo.run("mv", "content/wasps/b.md", "content/").out
    assert "content/index.md:1: 1 link, to a folder that is no longer there" in out


def test_a_second_run_leaves_a_path_from_the_root_as_the_first_wrote_it(repo):
    repo.commit({"quartz.config.ts": "", "content/a.md": "[me](a.md)\n", "content/y/b.md": ""})
    mv(repo, "content/a.md", "content/x/b.md")
    assert repo.read("content/x/b.md") == "[me](x/b.md)\n"


def test_a_link_to_a_folder_follows_its_readme(repo):
    repo.commit({"wiki/a/README.md": "Text.\n", "wiki/a/b.md": "Text.\n", "wiki/Hive.md": "[a](a/) [a](a)\n"})
    mv(repo, "wiki/a/README.md", "wiki/a/guide.md")
    assert repo.read("wiki/Hive.md") == "[a](a/guide.md) [a](a/guide.md)\n"


def test_a_page_that_becomes_a_source_keeps_its_own_links(repo):
    repo.commit(
        {"wiki/old.md": "[b](b.md) [[../wiki/b|it]]\n", "wiki/b.md": "Text.\n", "wiki/index.md": "[[b]]\n"}
    )
    assert "Left alone" not in mv(repo, "wiki/old.md", "archive/a/old.md")
    assert repo.read("archive/a/old.md") == "[b](../../wiki/b.md) [[../../wiki/b|it]]\n"


@pytest.mark.parametrize(
    ("listed", "expected"),
    [
        ('["[[old]]", "[[a]]", "[[new]]"]', '["[[a]]", "[[new]]"]'),
        ("[a, a, new, old]", "[a, a, new]"),
        ('\n  - "[[new]]"\n  - "[[old]]"\n  - a', '\n  - "[[new]]"\n  - a'),
        ("\n  - new\n  - old # why", "\n  - new\n  - new # why"),
        ("[old, a, old]", "[new, a, new]"),
        (
            "\n  - to: old.md # why\n    by: a\n  - to: new.md\n    by: a",
            "\n  - to: new.md # why\n    by: a\n  - to: new.md\n    by: a",
        ),
    ],
)
def test_a_merge_does_not_repeat_an_item_of_a_frontmatter_list(repo, listed, expected):
    page = "---\nrelated: {}\n---\nText.\n"
    repo.commit({"wiki/old.md": "A.\n", "wiki/new.md": "B.\n", "wiki/a.md": page.format(listed)})
    mv(repo, "--merge", "wiki/old.md", "wiki/new.md")
    assert repo.read("wiki/a.md") == page.format(expected)


def test_a_link_to_a_heading_follows_the_link_in_that_heading(repo):
    heading, links = "## Comb ([[{}|made of this]])\n", "[[Hive#Comb ( {0} made of this )|comb]] [[{0}|it]]\n"
    pages = {"Wax.md": "Text.\n", "Hive.md": heading.format("Wax"), "Bee.md": links.format("Wax")}
    repo.commit({".obsidian/app.json": "{}", **pages})
    assert "Rewrote 3 links in 2 files" in mv(repo, "Wax.md", "Beeswax.md")
    assert (repo.read("Hive.md"), repo.read("Bee.md")) == (heading.format("Beeswax"), links.format("Beeswax"))
