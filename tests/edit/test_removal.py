"""`kbcheck rm`."""

import pytest

from kbcheck.edit.removal.unlinking import Unlinking
from kbcheck.edit.saving import Saver
from tests.edit.move.support import faults, patched, state
from tests.support import CONTRACT, article

WIKI = {
    "raw/talk.md": "A talk.\n",
    "wiki/index.md": "# Index\n\n- [[kiln]] fires pots ([[talk]])\n- [[shed]]: tools\n- [[yard]]\n",
    "wiki/kiln.md": "# Kiln\n\n## Use\n\nHot.\n",
    "wiki/shed.md": "# Shed\n\nBehind the [[kiln]].\n",
    "wiki/yard.md": "# Yard\n",
}
INDEX_AFTER = "# Index\n\n- [[shed]]: tools\n- [[yard]]\n"


def rm(repo, name):
    """Removes, and gives the output. The patch must do the same."""
    expected = state(patched(repo, name, command="rm"))
    result = repo.run("rm", name)
    assert result.code == 0, result.err
    assert state(repo) == expected
    return result.out


def refusal(repo, name):
    before = repo.files()
    result = repo.run("rm", name)
    assert (result.code, result.out, repo.files()) == (2, "", before)
    return result.err


PAGES = [
    ("A [[kiln|hot box]], [[wiki/kiln#Use]] or [big *kiln*](kiln.md 'x').", "A hot box, kiln or big *kiln*."),
    ("A [wrapped\nlabel](kiln.md) and <a href='kiln.md'>a tag</a>.", "A wrapped\nlabel and a tag."),
    ("[![Pic](../raw/talk.md)](kiln.md) too", "![Pic](../raw/talk.md) too"),
    ("The [oven][k] and [K].\n\n[k]: kiln.md 'Kiln'\n\nEnd.", "The oven and K.\n\nEnd."),
    ("The [oven][k].\n\n[k]:\n  kiln.md\n  'Kiln'\n\nEnd.", "The oven.\n\nEnd."),
    ("| A |\n|-|\n| [[kiln\\|Oven]] |\n\n[kiln]: kiln.md", "| A |\n|-|\n| Oven |"),
    ("- [k]: kiln.md\n  The [k].", "- [k]: kiln.md\n  The [k]."),
    ("`[[kiln]]` <!-- [[kiln]] --> [[kiln]]", "`[[kiln]]` <!-- [[kiln]] --> kiln"),
    ("Start.\n\n![[kiln#Use]]\n\nEnd.", "Start.\n\nEnd."),
    ("Light the\n[[kiln]]", "Light the\nkiln"),
    ("[[kiln|1. Firing]] is first.", "1\\. Firing is first."),
    ("- [[yard]]\n- **[[kiln]]**: fires\n  pots\n- [[kiln]]\n- End", "- [[yard]]\n- End"),
    ("- A\n\n- [[kiln]] (gas)\n\n- B", "- A\n\n- B"),
    ("- [[kiln]] fires pots\n- [ ] [[kiln]]", "- kiln fires pots\n- [ ] kiln"),
    ("- [[kiln]] ([Kiln](kiln.md)): hot\n- A [[kiln]] ([Kiln](kiln.md))", "- A kiln"),
    ("- [[kiln]] · [[yard]] (big) ·\n  [[index]] · [[kiln]] ·", "- [[yard]] (big) ·\n  [[index]] ·"),
    (f"- [[kiln]]:{' A finding.' * 20}", f"- kiln:{' A finding.' * 20}"),
    ("- [[kiln]]: hot ^b1\n\nSee [[#^b1]].", "- kiln: hot ^b1\n\nSee [[#^b1]]."),
    ("- [[kiln]]\n  fires pots", "- kiln\n  fires pots"),
    ("- [[kiln]]\n  - Oil it", "- kiln\n  - Oil it"),
    ("- [[kiln]]: see https://a.test", "- kiln: see https://a.test"),
    ("- [[kiln]]: like a [[clamp]]", "- kiln: like a [[clamp]]"),
    ("- [[kiln]]: hot[^1]\n\n[^1]: Very.", "- kiln: hot[^1]\n\n[^1]: Very."),
    ("- [![Pic](https://a.test/p.png)](kiln.md)", "- ![Pic](https://a.test/p.png)"),
    ("- [Kiln](kiln.md): hot\n- B", "- B"),
    ("Tools:\n- [[kiln]]\n---\nEnd.", "Tools:\n\n---\nEnd."),
    ("Steps:\n1. [[kiln]]: light it\n2. Wait", "Steps:\n1. kiln: light it\n2. Wait"),
    ("Ratio: [[yard]]/[[kiln]]\n\nSee: [[yard]] / [[kiln]]", "Ratio: [[yard]]/kiln\n\nSee: [[yard]]"),
    ("It held 40[1](kiln.md) in 2019[[kiln|2]].", "It held 40[1](kiln.md) in 2019[[kiln|2]]."),
    ("It held 40[1].\n\n[1]: kiln.md", "It held 40[1].\n\n[1]: kiln.md"),
    ("- [[kiln]]: in the [[yard]]", "- kiln: in the [[yard]]"),
    ("See: [[kiln]], [[yard]], [x](kiln.md), [[index]], [[kiln]]", "See: [[yard]], [[index]]"),
    ("| A | B |\n|-|-|\n| [[kiln\\|Oven]] | 900 |", "| A | B |\n|-|-|\n| Oven | 900 |"),
    ("---\nrelated: [kiln, yard]\nup: '[[kiln]]'\n---", '---\nrelated: [yard]\nup: ""\n---'),
    ("---\nsee:\n  - '[[kiln]]'\nnote: By the [[kiln]]\n---", "---\nsee: []\nnote: By the kiln\n---"),
]
INDEXES = [
    ("Pages:\n1. [[kiln]]\n2. Wait\n3. [[kiln]]\n4. Go", "Pages:\n\n2. Wait\n4. Go"),
    ("| No | Page |\n|-|-|\n| 1 | [[kiln]] |\n| 2 | [[yard]] |", "| No | Page |\n|-|-|\n| 2 | [[yard]] |"),
    ("- 2026-05-01 [[kiln]] by the [[yard]]\n  Hot\n- [[yard]]", "- [[yard]]"),
    ("- [Kiln](../kiln.md) by the [Yard](../yard.md)\n- [[yard]]", "- [[yard]]"),
    ("- [[kiln]]\n  - Oil it\n  - [[clamp]]", "- kiln\n  - Oil it\n  - [[clamp]]"),
    (
        "| A | B |\n|-|-|\n| [[kiln]] | [x](https://a.test) |",
        "| A | B |\n|-|-|\n| kiln | [x](https://a.test) |",
    ),
    ("- [[kiln]]\n  - [[yard]]", "- kiln\n  - [[yard]]"),
    ("## Pots\n[[kiln]] — hot\n[[yard]] — cold", "## Pots\n[[yard]] — cold"),
]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_what_becomes_of_each_link(repo, newline):
    pages = {f"wiki/page{at}.md": pair for at, pair in enumerate(PAGES)}
    pages |= {f"wiki/part{at}/index.md": pair for at, pair in enumerate(INDEXES)}
    before, after = (
        {path: f"{pair[at]}\n".replace("\n", newline) for path, pair in pages.items()} for at in (0, 1)
    )
    repo.commit(WIKI | before)
    rm(repo, "wiki/kiln.md")
    assert {path: repo.read(path) for path in pages} == after


@pytest.mark.parametrize("name", ["wiki/kiln.md", "wiki/kiln", "Kiln"])
@pytest.mark.parametrize("page", ["there", "deleted", "never written"])
def test_the_page_need_not_be_there(repo, name, page):
    repo.commit({path: text for path, text in WIKI.items() if page != "never written" or "kiln" not in path})
    repo.write({"wiki/kiln.md": None} if page == "deleted" else {})
    assert "Took out 2 links in 2 files" in rm(repo, name)
    assert (repo.read("wiki/index.md"), repo.read("wiki/shed.md")) == (
        INDEX_AFTER,
        "# Shed\n\nBehind the kiln.\n",
    )
    assert not (repo / "wiki/kiln.md").exists()
    assert repo.findings("dead-link") == []


@pytest.mark.parametrize(
    ("files", "name", "cause"),
    [
        ({"wiki/kiln.md": "New words.\n"}, "wiki/kiln.md", "would be lost"),
        ({"wiki/new.md": "New words.\n"}, "new", "would be lost"),
        ({"raw/kiln.md": "A source.\n"}, "kiln", "several files"),
        ({"wiki/a.md": "[x](gone/kiln.md)\n"}, "kiln", "names both"),
        ({"kbcheck.toml": 'immutable = ["wiki/kiln.md"]\n'}, "kiln", "immutable"),
        ({}, "wiki", "a folder"),
        ({}, "klin", "no such page"),
        ({}, "../elsewhere.md", "outside"),
    ],
)
def test_refusals(repo, files, name, cause):
    repo.commit(WIKI)
    assert cause in refusal(repo.write(files), name)


@pytest.mark.parametrize(
    ("files", "before", "after"),
    [
        ({"logseq/config.edn": "{}"}, "- A #kiln, #[[kiln]], [box]([[kiln]])\n", "- A kiln, kiln, box\n"),
        ({".foam/x": ""}, "A [[kiln]].\n\n[kiln]: kiln.md\n", "A kiln.\n"),
        ({"pages/_Sidebar.md": "", "pages/Home.md": ""}, "A [[box|kiln]].\n", "A box.\n"),
    ],
)
def test_each_dialect_keeps_its_words(repo, files, before, after):
    repo.commit(files | {"pages/kiln.md": "- Hot.\n", "pages/shed.md": before})
    rm(repo, "kiln")
    assert repo.read("pages/shed.md") == after


def test_outside_git_no_file_is_deleted(folder):
    assert "would be lost" in refusal(folder.write(WIKI), "wiki/kiln.md")


def test_words_that_no_commit_holds_stay(repo):
    repo.commit(WIKI)
    repo.write({"wiki/yard.md": "- [[kiln]]: my new thought\n- [[kiln]]\n"})
    assert "wiki/yard.md:1 stays as plain words" in rm(repo, "kiln")
    assert repo.read("wiki/yard.md") == "- kiln: my new thought\n"


@pytest.mark.parametrize(
    ("written", "left"),
    [
        ("- [[kiln|my new thought]]\n", "- my new thought\n"),
        ("- [my new thought](kiln.md)\n", "- my new thought\n"),
        ("- [[kiln]]: 1280\n", "- kiln: 1280\n"),
        ("- [[kiln]]: tools\n", "- kiln: tools\n"),
        ("See: [[kiln|a thought]], [[kiln]], [[shed]]\n", "See: a thought, [[shed]]\n"),
        ("- [Kiln](kiln.md)\n", ""),
    ],
)
def test_a_label_or_a_figure_that_no_commit_holds_stays(repo, written, left):
    held = "# Yard\n- [[shed]]: tools\n"
    repo.commit(WIKI | {"wiki/yard.md": held})
    repo.write({"wiki/yard.md": held + written})
    rm(repo, "kiln")
    assert repo.read("wiki/yard.md") == held + left


def test_sources_logs_and_links_to_a_namesake_stay(repo):
    kept = {
        "raw/talk.md": "On the [[wiki/kiln]].\n",
        "wiki/log.md": "- [[wiki/kiln]]: written\n",
        "wiki/gas/kiln.md": "# Gas kiln\n",
        "wiki/gas/valve.md": "[x](kiln.md) [[gas/kiln]]\n",
    }
    repo.commit(WIKI | kept)
    output = rm(repo, "wiki/kiln.md")
    assert {path: repo.read(path) for path in kept} == kept
    assert "raw/talk.md:1: 1 link, a source" in output
    assert "wiki/log.md:1: 1 link, a log" in output


def test_kb_keeps_its_judgment_where_the_text_reads_the_same(repo):
    pages = {
        "kiln": "Hot.\n",
        "shed": "By the [[kiln]] and [[yard]].\n",
        "yard": "[[shed]] too.\n\n- [[kiln]]: hot\n",
    }
    files = {f"wiki/concepts/{name}.md": article(name, body) for name, body in pages.items()}
    repo.write({"topic.yaml": CONTRACT} | files).judge(*files).commit()
    before = faults(repo)
    rm(repo, "kiln")
    assert repo.found("stale-judgment", fields="path") == ["wiki/concepts/yard.md"]
    assert set(faults(repo) - before) <= {"stale-judgment"}


def test_the_guard_stops_a_removal_that_takes_more(repo, monkeypatch):
    unlinked = Unlinking.unlinked
    monkeypatch.setattr(Unlinking, "unlinked", lambda self: unlinked(self).replace("tools", ""))
    repo.commit(WIKI)
    assert "wiki/index.md:4" in refusal(repo, "kiln")


def test_the_same_command_finishes_an_interrupted_removal(repo, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    repo.commit(WIKI)
    with monkeypatch.context() as patch:
        patch.setattr(Saver, "_remove", interrupt)
        assert repo.run("rm", "kiln").code == 130
    assert "`kbcheck rm kiln` was interrupted" in refusal(repo, "shed")
    assert repo.run("rm", "kiln").code == 0
    assert repo.read("wiki/index.md") == INDEX_AFTER
    assert not (repo / "wiki/kiln.md").exists()


def test_a_page_that_was_only_moved_since_the_commit_is_removed(repo):
    repo.commit({"wiki/Skep.md": "A basket.\n", "wiki/Hive.md": "Once a [[Skep]].\n"})
    assert repo.run("mv", "wiki/Skep.md", "wiki/old/Skep.md").code == 0
    assert repo.run("rm", "Skep").code == 0
    assert (repo.read("wiki/Hive.md"), (repo / "wiki/old/Skep.md").exists()) == ("Once a Skep.\n", False)


def test_a_committed_entry_goes_from_a_page_whose_lines_end_in_cr(repo):
    repo.commit({"wiki/Skep.md": "A basket.\n", "wiki/Hive.md": b"A box.\r\r- [[Skep]] - older\r- Wax\r"})
    assert repo.run("rm", "Skep").code == 0
    assert (repo / "wiki/Hive.md").read_bytes() == b"A box.\r\r- Wax\r"


def test_a_page_that_is_written_meanwhile_stays_and_is_not_called_removed(repo, monkeypatch):
    repo.commit({"wiki/Skep.md": "A basket.\n", "wiki/Hive.md": "Once a [[Skep]].\n"})
    save = Saver.save_whole

    def save_after_an_edit(saver, errand):
        repo.write({"wiki/Skep.md": "A basket of straw.\n"})
        save(saver, errand)

    monkeypatch.setattr(Saver, "save_whole", save_after_an_edit)
    result = repo.run("rm", "Skep")
    assert (result.code, result.out.splitlines()[0]) == (2, "wiki/Skep.md is not removed yet")
    assert repo.read("wiki/Skep.md") == "A basket of straw.\n"


@pytest.mark.parametrize(
    "command",
    [
        ("rm", "wiki/staff/index.md"),
        ("mv", "wiki/staff/index.md", "wiki/people.md"),
        ("mv", "--merge", "wiki/staff/index.md", "wiki/staff/about.md"),
    ],
)
def test_a_folder_does_not_lose_the_index_that_withholds_it(repo, command):
    private = "---\nprivate: true\n---\nOur people.\n"
    repo.commit(WIKI | {"wiki/staff/index.md": private, "wiki/staff/about.md": private})
    repo.commit({"wiki/staff/pay.md": "Salaries.\n"})
    before, result = repo.files(), repo.run(*command)
    assert (result.code, repo.files()) == (2, before)
    assert "nothing withholds wiki/staff/pay.md;" in result.err
    repo.commit({"wiki/staff/pay.md": private})
    assert repo.run(*command).code == 0


def test_the_pages_that_named_a_private_page_are_listed(repo):
    repo.commit(WIKI | {"wiki/kiln.md": "---\nprivate: true\n---\nHot.\n"})
    assert "was withheld; look for its name in wiki/index.md, wiki/shed.md" in rm(repo, "kiln")


def test_a_page_in_utf16_that_links_to_the_page_is_listed(repo):
    repo.commit(WIKI | {"wiki/wide.md": "See the [[kiln]].\n".encode("utf-16")})
    assert "wiki/wide.md" in rm(repo, "kiln")


def test_an_articles_entry_that_goes_with_its_own_words_is_listed(repo):
    repo.commit(WIKI | {"wiki/yard.md": "# Yard\n\n- [[kiln]]: fire it in August\n- [[kiln]]\n"})
    assert "the entry's own words go too, at wiki/yard.md:3\n" in rm(repo, "kiln")
