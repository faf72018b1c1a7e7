"""Plurals and near copies, the page that they stand on, and the advice."""

import re
import shlex
import unicodedata

import pytest

from kbcheck.text.wording import sketch_of

TEXT = """A hive is a box in which a colony of honey bees is kept. Its frames can be lifted out one at a time,
so that the keeper sees the brood without tearing the comb. The queen lays in the lowest box, and the workers
store their honey in the boxes above it. A grid between the two keeps her from climbing. In autumn the upper
boxes are taken off and spun, and the colony is fed with syrup until it is heavy enough for the winter.
"""
NEARLY = TEXT.replace("autumn", "September") + "Mice must be kept out.\n"
CHINESE = (
    "蜂箱是饲养蜜蜂群体所用的木制箱子。巢框可以一张一张地提出来，养蜂人不必撕开巢脾就能看到幼虫。"
    "蜂王在最下面的箱子里产卵，工蜂把蜂蜜储存在上面的箱子里。秋天取下上面的箱子摇出蜂蜜，再用糖浆喂养蜂群。\n"
)
BOTH = ("--select", "duplicate-title,duplicate-document")


def found(repo, *scope):
    return repo.found(None, *BOTH, *scope, fields=("path", "reason"))


def dated(day, body):
    return f"---\ncreated: {day}\n---\n{body}"


@pytest.mark.parametrize(
    ("one", "other", "is_plural"),
    [
        ("hive", "hives", True),
        ("Nest box", "nest-boxes", True),
        ("Colony", "Colonies", True),
        ("Rule of thumb", "Rules of thumb", True),
        ("Analysis", "Analyses", True),
        ("LLM", "LLMs", True),
        ("Context window", "Context windows", True),
        ("Window", "Windows", False),
        ("HTTP", "HTTPS", False),
        ("http", "https", False),
        ("Economic", "Economics", False),
        ("Bas", "Bass", False),
        ("O", "Os", False),
    ],
)
def test_a_plural_in_either_order(repo, one, other, is_plural):
    for older, newer in ((one, other), (other, one)):
        repo.write(
            {f"wiki/{older}.md": dated("2026-01-01", "A."), f"wiki/{newer}.md": dated("2026-02-01", "B.")}
        )
        assert found(repo) == [(f"wiki/{newer}.md", "similar")] * is_plural


def test_a_plural_title_under_another_name(repo):
    repo.write({"wiki/a.md": "# Queen cell\n\nA.\n", "wiki/b.md": "# Queen Cells\n\nB.\n"})
    assert found(repo) == [("wiki/b.md", "similar")]


@pytest.mark.parametrize(
    ("text", "copy"),
    [
        (TEXT, NEARLY),
        (TEXT, "\ufeff" + NEARLY.replace("\n", " ").replace(". ", ".\r\n").replace("queen", "**Queen**")),
        (CHINESE, CHINESE.replace("秋天", "九月")),
    ],
)
def test_a_near_copy(repo, text, copy):
    assert found(repo.write({"wiki/hive.md": text, "wiki/hive-copy.md": copy})) == [
        ("wiki/hive-copy.md", "similar")
    ]


def test_a_sketch_is_the_same_everywhere():
    text = "Die Königin legt ihre Eier unten. Short."
    assert sketch_of(text) == sketch_of(unicodedata.normalize("NFD", text)) == [215954363]


@pytest.mark.parametrize(
    "files",
    [
        {"wiki/Hive.md": TEXT, "wiki/Skep.md": TEXT[:150] + " ".join(f"straw{n}" for n in range(60))},
        {"wiki/Hive.md": TEXT, "wiki/Skep.md": f"{NEARLY}Unlike a [[Hive]].\n"},
        {"wiki/Season 2025.md": TEXT, "wiki/Season 2026.md": NEARLY},
        {"wiki/people/Ann.md": TEXT, "wiki/people/Ben.md": NEARLY},
        {"wiki/Hive.md": TEXT, "wiki/sources/talk.md": NEARLY, "raw/talk.md": f"{TEXT}Thanks.\n"},
        {f"wiki/{name}.md": f"{TEXT}{name}.\n" for name in "ABCDE"},
        {f"wiki/{name}.md": f"Deprecated. {TEXT}{name}.\n" for name in "AB"},
    ],
    ids=["a little", "linked", "series", "people", "roles", "template", "moved"],
)
def test_pages_that_are_alike_by_design(repo, files):
    assert found(repo.write(files)) == []


@pytest.mark.parametrize(
    ("old", "new", "body"), [("Skep", "Box", TEXT), ("Skep", "Box", NEARLY), ("Hives", "Hive", "A box.\n")]
)
def test_a_change_reports_the_page_that_it_adds_and_an_ignore_there_holds(repo, old, new, body):
    repo.commit({f"wiki/{old}.md": TEXT})
    repo.stage({f"wiki/{new}.md": body})
    (finding,) = repo.findings(None, *BOTH, "--staged")
    assert (finding["path"], finding["new"]) == (f"wiki/{new}.md", True)
    assert f"wiki/{new}.md wiki/{old}.md`" in finding["help"]
    repo.commit()
    assert found(repo, "--from-ref", "HEAD~1") == [(f"wiki/{new}.md", finding["reason"])]
    assert found(repo) == found(repo.clone("shallow", "--depth=1")) == [(f"wiki/{old}.md", finding["reason"])]
    repo.stage({f"wiki/{new}.md": f"---\nkbcheck-ignore: [{finding['rule']}]\n---\n{body}"})
    assert found(repo) == found(repo, "--staged") == repo.findings("unused-ignore") == []


def test_an_edit_to_the_older_page_reaches_the_newer(repo):
    repo.commit({"wiki/Hive.md": TEXT + " ".join(f"w{n}" for n in range(200)), "wiki/Skep.md": NEARLY})
    assert found(repo) == []
    assert (
        found(repo.stage({"wiki/Hive.md": TEXT}), "--staged") == found(repo) == [("wiki/Skep.md", "similar")]
    )


@pytest.mark.parametrize("cwd", [".", "bees/wiki"])
def test_the_command_works_as_printed(repo, cwd):
    repo.commit({"bees/wiki/Bee box.md": TEXT, "bees/wiki/Keeper's hive.md": NEARLY, "bees/raw/a.md": "A.\n"})
    (advice,) = repo.found(None, *BOTH, fields="help", cwd=cwd)
    assert repo.run(*shlex.split(re.search("`kbcheck (.*)`", advice)[1]), cwd=cwd).code == 0
    assert found(repo) == []
    assert "Mice" in repo.read("bees/wiki/Bee box.md")


@pytest.mark.parametrize(
    "files",
    [
        {"raw/a.md": TEXT, "raw/b.md": TEXT},
        {"raw/a.md": TEXT, "wiki/b.md": TEXT},
        {"wiki/a.md": TEXT, "wiki/b.md": NEARLY, "kbcheck.toml": 'immutable = ["b.md"]\n'},
        {"wiki/a.md": f"---\nlocked: true\n---\n{TEXT}", "wiki/b.md": NEARLY},
        {"wiki/a.md": TEXT, "wiki/b.md": f"---\nprivate: true\n---\n{NEARLY}"},
    ],
)
def test_no_merge_is_advised_that_would_be_refused(repo, files):
    (advice,) = repo.write(files).found(None, *BOTH, fields="help")
    assert not re.search("merge|delete|keep one", advice)


def test_a_source_that_was_summarised_twice(repo):
    titled = "---\ntitle: On hives\n---\n{}\n".format
    repo.write(
        {
            "raw/talk.md": "A talk.\n",
            "wiki/concepts/hives.md": titled("A."),
            "wiki/sources/a.md": titled("B."),
        }
    )
    assert found(repo) == []
    assert found(repo.write({"wiki/sources/b.md": titled("C.")})) == [("wiki/sources/b.md", "title")]
