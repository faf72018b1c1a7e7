"""What `--merge` carries over, and what it takes out."""

import pytest

from tests.edit.move.support import faults, mv, refusal

MERGE = ("--merge", "wiki/a/old.md", "wiki/new.md")


def merged(repo, old, new, others=None):
    repo.commit({"wiki/a/old.md": old, "wiki/new.md": new, **(others or {})})
    mv(repo, *MERGE)
    return repo.read("wiki/new.md").replace('aliases: ["old"]\n', "").removeprefix("---\n---\n")


def test_text_and_sources_are_carried_and_nothing_is_doubled(repo):
    old = (
        "---\nsources: [raw/b.md, raw/a.md]\ntags: [gas]\nrelated: ['[[new]]', '[[shed]]']\n---\n"
        "# Old kiln\n\nLike the [[new|oven]], by the [shed](../shed.md).[^1]\n\n"
        "## Use\n\nSee [use](#use).\n\n[^1]: Ours.\n"
    )
    new = "---\nsources:\n  - raw/a.md\nrelated:\n  - '[[old]]'\n---\n"
    new += "# New\n\n## Use\n\nHot.[^1]\n\n- [[old]]\n\n[^1]: Very.\n"
    others = {
        "raw/a.md": "A.\n",
        "raw/b.md": "B.\n",
        "wiki/shed.md": "[[old#Use]] [x](a/old.md#use)\n\n- [[old]]\n- [[new]]\n\n- [[old]]: why\n",
        "wiki/index.md": "- [[old]]: the old one\n- [[shed]]\n\n## Ovens\n\n- [[new]]: the new one\n",
    }
    assert merged(repo, old, new, others) == (
        "---\nsources:\n  - raw/a.md\n  - raw/b.md\nrelated:\n  - '[[shed]]'\ntags: [gas]\n---\n"
        "# New\n\n## Use\n\nHot.[^1]\n\n\n[^1]: Very.\n\n"
        "## Old kiln\n\nLike the oven, by the [shed](shed.md).[^1b]\n\n### Use\n\nSee [use](#use-1).\n\n[^1b]: Ours.\n"
    )
    assert repo.read("wiki/index.md") == "- [[shed]]\n\n## Ovens\n\n- [[new]]: the new one\n"
    assert (
        repo.read("wiki/shed.md") == "[[new#Old kiln#Use]] [x](new.md#use-1)\n\n- [[new]]\n\n- [[new]]: why\n"
    )
    assert not (repo / "wiki/a/old.md").exists()
    assert not faults(repo)


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("# Old\n\nHot, *very*.\n", "# New\n\nHot, very.\nMore.\n", "# New\n\nHot, very.\nMore.\n"),
        ("Hot.\n\n# Use\n\n# Care\n", "New.", "New.\n\n## old\n\nHot.\n\n### Use\n\n### Care\n"),
        ("\ufeffOld\r\n===\r\nHot.\r\n", "New.\n", "New.\n\n## Old\nHot.\n"),
        ("![](p.png)\n", "![](p.png)\n", "![](p.png)\n\n## old\n\n![](a/p.png)\n"),
        ("Safe:\nwater\n", "water\nSafe:\nlye\n", "water\nSafe:\nlye\n\n## old\n\nSafe:\nwater\n"),
        ("2*3\n", "23, 2, 3\n23\n", "23, 2, 3\n23\n\n## old\n\n2*3\n"),
        ("Hot.\n", "<!--\nHot.\n-->\n", "<!--\nHot.\n-->\n\n## old\n\nHot.\n"),
        ("- a\n  - b\n", "- a\n- b\n", "- a\n- b\n\n## old\n\n- a\n  - b\n"),
        ("A [[x|pot]].\n", "A [[y|pot]].\n", "A [[y|pot]].\n\n## old\n\nA [[x|pot]].\n"),
        ("A[^1]\n\n[^1]: S\n", "A[^1b]\n\n[^1b]: S\n", "A[^1b]\n\n[^1b]: S\n"),
        ("A[^1]\n\n[^1]: S\n", "A\n\n[^2]: S\n", "A\n\n[^2]: S\n\n## old\n\nA[^1]\n\n[^1]: S\n"),
        ("Hot.\n", "New.\n![[old]]\n", "New.\n\n## old\n\nHot.\n"),
        ("# Gas ovens\nHot.\n", "Hot.\n", '---\naliases: ["old", "Gas ovens"]\n---\nHot.\n'),
        ("---\ntype: concept\nurl: https://a.test\n---\n", "", '---\nsources:\n  - "https://a.test"\n---\n'),
        ("---\ndoi: 10.1/x\nsource:\n  by: Ada\n---\n", "", "---\ndoi: 10.1/x\nsource:\n  by: Ada\n---\n"),
        ("5 > 3\n", "5 < 3\n", "5 < 3\n\n## old\n\n5 > 3\n"),
        (
            "---\nsources:\n- file: raw/b.md\n  size: 2\n---\n",
            "---\nsources:\n  - file: raw/a.md\n    size: 1\n---\n",
            "---\nsources:\n  - file: raw/a.md\n    size: 1\n  - file: raw/b.md\n    size: 2\n---\n",
        ),
        ("---\nsource_file: raw/b.md\n---\n", "New.\n", "---\nsource_file: raw/b.md\n---\nNew.\n"),
        ("---\ntags: [a]\n---\n", "---\ntags:\nb: 1\n---\n", "---\ntags: [a]\nb: 1\n---\n"),
        ("", "---\nrelated:\n  - old\n---\n", "---\nrelated: []\n---\n"),
    ],
)
def test_what_the_new_page_gains(repo, old, new, expected):
    assert merged(repo, old, new, {"wiki/p.png": b"\0", "wiki/a/p.png": b"\0\0"}) == expected


def test_added_text_takes_the_new_pages_line_ends(repo):
    text = merged(repo, "---\ntags: [a]\n---\nOld.\n", "New.\r\n")
    assert text == '---\r\ntags: [a]\r\naliases: ["old"]\r\n---\r\nNew.\r\n\r\n## old\r\n\r\nOld.\r\n'


def test_a_second_source_file_goes_under_sources(repo):
    pages = {
        "raw/talk.md": "A talk.\n",
        "raw/book.md": "A book.\n",
        "wiki/a/old.md": "---\nsource_file: raw/talk.md\nsource_kind: talk\n---\nOld.\n",
        "wiki/new.md": "---\nsource_file: raw/book.md\nsource_kind: book\n---\n",
    }
    repo.commit(pages)
    assert "does not get the other page's `source_kind`" in mv(repo, *MERGE)
    assert 'source_file: raw/book.md\nsource_kind: book\nsources:\n  - "raw/talk.md"\n' in repo.read(
        "wiki/new.md"
    )
    assert not (repo / "wiki/a/old.md").exists()


def test_a_page_whose_sources_cannot_be_joined_is_kept(repo):
    pages = {
        "wiki/a/old.md": "---\nsources: a talk\nby: Ann\n---\nOld.\n",
        "wiki/new.md": "---\nsources: a book\n---\n",
    }
    repo.commit(pages)
    out = mv(repo, *MERGE)
    assert "wiki/a/old.md is kept, since its `sources` cannot be added" in out
    assert "does not get the other page's `by`" in out
    assert repo.read("wiki/new.md").endswith("Old.\n")


@pytest.mark.parametrize(("data", "is_kept"), [(b"\0a", False), (b"\0b", True)])
def test_an_attachment_goes_only_if_it_is_a_copy(repo, data, is_kept):
    repo.commit({"wiki/a.png": b"\0a", "wiki/b.png": data, "wiki/c.md": "![](a.png)\n"})
    mv(repo, "--merge", "wiki/a.png", "wiki/b.png")
    assert (repo.read("wiki/c.md"), (repo / "wiki/a.png").exists()) == ("![](b.png)\n", is_kept)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("---\nprivate: true\n---\nSecret.\n", "New.\n", "would show its text"),
        ("---\nprivate: true\n---\nSecret.\n", "---\nhidden: true\n---\n", "would show its text"),
        ("---\nprivate: true\n---\nSecret.\n", "---\ndraft: true\n---\n", "would show its text"),
        ("---\npassword: x\n---\nSecret.\n", "---\npublish: false\n---\n", "would show its text"),
        ("---\npublish: false\n---\nSecret.\n", "---\nunlisted: true\n---\n", "would show its text"),
        ("---\npublish: no\nshare: no\n---\nSecret.\n", "---\nunlisted: true\n---\n", "would show its text"),
        ("---\ndraft: true\n---\nSecret.\n", "---\nshare: false\n---\n", "would show its text"),
        ("5 mg. ^dose\n\n[[#^dose]]\n", "50 mg. ^dose\n", "both pages have the id `^dose`"),
        ("## A {#go}\n\n[A](old.md#go)\n", "## B {#go}\n", "both pages have the id `go`"),
        ("Old.\n", "---\nlocked: true\n---\n", "it is locked"),
        ("Old.\n", "```\ncode\n", "ends inside a fence"),
        ("[a]\n\n[a]: https://a.test\n", "[a]\n\n[a]: https://b.test\n", "both pages define `[a]`"),
        ("---\na: [\n---\nOld.\n", "New.\n", "cannot be read in full"),
    ],
)
def test_a_merge_that_would_do_harm_is_refused(repo, old, new, cause):
    repo.commit({"wiki/a/old.md": old, "wiki/new.md": new})
    assert cause in refusal(repo, *MERGE)


def test_logseq_gets_the_text_as_blocks(repo):
    repo.commit(
        {"logseq/config.edn": "{}", "pages/a.md": "alias:: Apis\n\n- Old.\n", "pages/b.md": "- New.\n"}
    )
    mv(repo, "--merge", "pages/a.md", "pages/b.md")
    assert repo.read("pages/b.md") == "alias:: a, Apis\n\n- New.\n- ## a\n- Old.\n"


def test_an_index_entry_that_no_commit_holds_stays(repo):
    repo.commit({"wiki/a/old.md": "Old.\n", "wiki/new.md": "New.\n", "wiki/index.md": "- [[new]]\n"})
    repo.write({"wiki/index.md": "- [[new]]\n- [[old]]: a fresh thought\n"})
    mv(repo, *MERGE)
    assert repo.read("wiki/index.md") == "- [[new]]\n- [[new]]: a fresh thought\n"


@pytest.mark.parametrize(
    ("held", "entry"),
    [
        ("- [[old]]: https://a.test\n", "- [[old]]: https://a.test\n"),
        ("- [[old]]: hot pots\n", "- [[old]]: hot\n"),
        ("", "- [[old|a fresh thought]]\n"),
    ],
)
def test_an_index_entry_with_a_source_or_fresh_words_stays(repo, held, entry):
    repo.commit({"wiki/a/old.md": "Old.\n", "wiki/new.md": "New.\n", "wiki/index.md": f"- [[new]]\n{held}"})
    repo.write({"wiki/index.md": f"- [[new]]\n{entry}"})
    mv(repo, *MERGE)
    assert repo.read("wiki/index.md") == f"- [[new]]\n{entry.replace('old', 'new')}"


@pytest.mark.parametrize(
    "others",
    [
        {"kbcheck.toml": '[pack]\nexclude = ["wiki/a"]\n'},
        {"wiki/a/index.md": "---\nprivate: true\n---\n"},
        {"wiki/a/index.md": "---\nprivate: true\n---\n", "wiki/new.md": "---\nunlisted: true\n---\n"},
        {
            "wiki/a/old.md": "---\npublished: false\n---\nSecret.\n",
            "kbcheck.toml": 'pack.exclude = ["wiki/new.md"]\n',
        },
        {".obsidian/app.json": "{}", "wiki/new.md": "---\npublish: true\n---\nNew.\n"},
    ],
)
def test_text_that_a_setting_withholds_goes_to_no_published_page(repo, others):
    repo.commit({"wiki/a/old.md": "Secret.\n", "wiki/new.md": "New.\n"} | others)
    assert "would show its text" in refusal(repo, *MERGE)


def test_a_private_copy_leaves_no_name_on_the_public_page(repo):
    merged(repo, "---\nprivate: true\naliases: [Plot]\n---\nHot.\n", "Hot.\n")
    assert repo.read("wiki/new.md") == "Hot.\n"


def test_a_blocks_properties_are_its_text(repo):
    book = "- Book\n  title:: Dune\n"
    repo.commit({"logseq/config.edn": "{}", "pages/a.md": book, "pages/b.md": "- New.\n"})
    mv(repo, "--merge", "pages/a.md", "pages/b.md")
    assert repo.read("pages/b.md").endswith(book)


def test_tags_between_commas_are_joined_one_by_one(repo):
    page = merged(repo, "---\ntags: honey, bees, wax\n---\nHot.\n", "---\ntags: [bees]\n---\nHot.\n")
    assert page == "---\ntags: [bees, honey, wax]\n---\nHot.\n"
