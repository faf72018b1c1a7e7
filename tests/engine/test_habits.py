"""A habit lowers warnings and folds them. It hides nothing, and a change cannot make one for itself."""

import random
from collections import Counter

import pytest

PAGES = {f"wiki/concepts/p{n}.md": f"Page {n} tells of the bees. [[p{(n + 1) % 50}]]\n" for n in range(50)}


def index(count):
    return {"wiki/index.md": "# Index\n" + "".join(f"- [[p{n}]]\n" for n in range(count))}


def severities(repo, rule, *scope):
    return Counter(repo.found(rule, *scope, fields="severity"))


@pytest.mark.parametrize(
    ("kept", "severity"), [(40, "warning"), (25, "warning"), (24, "notice"), (0, "notice")]
)
def test_every_page_cut_from_an_index_is_reported(repo, kept, severity):
    repo.commit(PAGES | index(50))
    repo.stage(index(kept))
    assert severities(repo, "unindexed-page", "--staged") == {"warning": 50 - kept}
    assert severities(repo, "unindexed-page") == {severity: 50 - kept}
    out = repo.run().out
    assert (out.count(f"{severity} unindexed-page"), "`per-path-ignores`" in out) == (1, True)


def test_a_change_keeps_to_the_habit_of_its_base(repo):
    repo.commit(PAGES | index(10))
    repo.stage({"wiki/concepts/new.md": "One more page.\n"})
    assert severities(repo, "unindexed-page", "--staged") == {"notice": 1}


def test_a_folder_has_habits_of_its_own(repo):
    repo.write(PAGES | index(49) | {f"wiki/queries/q{n}.md": f"Why {n}?\n" for n in range(3)})
    assert severities(repo, "unindexed-page") == {"warning": 1, "notice": 3}


@pytest.mark.parametrize("setting", ['severity = { unindexed-page = "warning" }', 'index = "wiki/index.md"'])
def test_what_the_user_set_stands(repo, setting):
    repo.write(PAGES | index(10) | {"kbcheck.toml": setting})
    assert severities(repo, "unindexed-page") == {"warning": 40}


@pytest.mark.parametrize(
    ("folder_name", "setting", "severity"),
    [("notes", "", "notice"), ("notes", 'unwritten-links = "warning"', "warning"), ("wiki", "", "error")],
)
def test_unwritten_links_on_most_pages(repo, folder_name, setting, severity):
    repo.write({f"{folder_name}/p{n}.md": f"[[Plan {n}]]\n" for n in range(6)} | {"kbcheck.toml": setting})
    assert severities(repo, "dead-link") == {severity: 6}
    assert "unwritten-links" in repo.run().out


def test_breakage_is_never_a_habit(repo):
    repo.write({f"notes/p{n}.md": f"![[gone{n}.png]]\n\n```\nopen\n" for n in range(6)})
    assert severities(repo, "dead-link") == severities(repo, "unclosed-fence") == {"warning": 6}


DAMAGE = {
    "unindexed-page": lambda files, n: {"wiki/index.md": files["wiki/index.md"].replace(f"- [[p{n}]]\n", "")},
    "uningested-source": lambda files, n: {f"raw/talks/extra{n}.md": f"Talk {n}.\n"},
    "missing-source": lambda files, n: {f"raw/s{n}.md": None},
    "dead-link": lambda files, n: {
        f"wiki/concepts/p{n}.md": files[f"wiki/concepts/p{n}.md"] + f"[[Gone {n}]]\n"
    },
    "orphan": lambda files, n: {f"wiki/people/x{n}.md": f"Person {n} keeps bees.\n"},
}


@pytest.mark.parametrize("rule", DAMAGE)
def test_more_damage_never_gives_fewer_findings(repo, rule):
    files = {
        path: f"---\nsources: [raw/s{n}.md]\n---\n{text}" for n, (path, text) in enumerate(PAGES.items())
    }
    files |= index(50) | {f"raw/s{n}.md": f"Source {n}.\n" for n in range(50)}
    repo.commit(files)
    for count, number in enumerate(random.Random(rule).sample(range(50), 50), 1):
        damage = DAMAGE[rule](files, number)
        files |= damage
        repo.write(damage)
        if count in (1, 2, 3, 9, 10, 11, 26, 31, 50):
            assert len(repo.findings(rule, "--select", rule)) == count
            assert len(repo.findings(rule, "--select", rule, "--changed")) == count


def test_a_folder_of_captured_notes_beside_the_wiki_is_one_notice(folder):
    captures = {f"out/page-{n}.md": f"[up](../site/{n}.html) [next](next-{n}.html)\n" for n in range(4)}
    folder.write({".obsidian/app.json": "{}", "wiki/index.md": "", "raw/a.md": "", **captures})
    assert folder.found("dead-link", fields="severity") == ["notice"] * 8
    (entry,) = (line for line in folder.run().out.splitlines() if "notice dead-link" in line)
    assert "8 links are broken in the notes of out/" in entry


def test_no_link_of_a_note_beside_the_wiki_is_an_error(folder):
    pages = {"wiki/a.md": "[b](gone.md)\n", "docs/map.md": "[b](gone.md)\n"}
    folder.write({".obsidian/app.json": "{}", **pages})
    assert folder.found("dead-link", fields=("path", "severity")) == [
        ("docs/map.md", "warning"),
        ("wiki/a.md", "error"),
    ]


def test_a_page_keeps_its_folders_habit_in_a_new_subfolder(folder):
    notes = {f"plans/{name}.md": "[[Unwritten]]\n" for name in ("a", "b", "c", "new/d")}
    folder.write({**notes, **{f"bees/{number}.md": "Text.\n" for number in range(6)}})
    assert folder.found("dead-link", fields="severity") == ["notice"] * 4


def test_text_lost_from_notes_beside_the_wiki_is_no_broken_link(repo):
    notes = {f"out/{n}.md": " ".join(f"w{n}x{word}" for word in range(90)) + ".\n" for n in range(3)}
    repo.commit({".obsidian/app.json": "{}", "wiki/index.md": "", "raw/a.md": "", **notes})
    said = repo.stage(dict.fromkeys(notes, "Gone.\n")).run("--staged").out
    assert "takes most of the text of 3 pages" in said
