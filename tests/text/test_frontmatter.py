import tomllib

import pytest

from kbcheck.edit.fix import lists
from kbcheck.text.frontmatter import read_frontmatter
from kbcheck.text.scalars import Time
from tests.support import article

TOML = """+++
# title = "Not this"
note = '''
title = "Nor this"
'''
"title" = "Hive"
updated = 2026-05-04
aliases = ["Box", 'Skep']
draft = true
[params]
title = "Nor this"
[[menu.main]]
weight = 2
+++
Body.
"""


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_toml_keys_are_read_with_their_places(newline):
    text = TOML.replace("\n", newline)
    read = read_frontmatter(text)
    block = text[read.start :]
    assert text[read.body_start :] == f"Body.{newline}"
    assert [read.get(key) for key in ("title", "updated", "draft", "menu")] == [
        "Hive",
        Time("2026-05-04"),
        True,
        {"main": [{"weight": 2}]},
    ]
    nodes = [*read.pairs["title"], *read.pairs["aliases"][1].items, read.pairs["params"][0]]
    assert [block[node.start : node.end] for node in nodes] == [
        '"title"',
        '"Hive"',
        '"Box"',
        "'Skep'",
        "params",
    ]


def test_broken_toml_is_a_finding_on_its_line_that_no_fix_touches(folder):
    files = {"wiki/a.md": '+++\ntitle = "A"\nnote: a: b\n+++\n'}
    ((line, message),) = folder.write(files).found("invalid-frontmatter", fields=("line", "message"))
    assert (line, "TOML" in message) == (3, True)
    folder.run("--fix", "--unsafe-fixes")
    assert folder.read("wiki/a.md") == files["wiki/a.md"]


@pytest.mark.parametrize("block", ["a = " + "[" * 5000, "a." * 5000 + "a = 1"])
def test_toml_has_limits(block):
    assert read_frontmatter(f"+++\n{block}\n+++\n").error.past_limit


@pytest.mark.parametrize("text", ["+++\nGood news.\n+++\n", "+++\ntitle = 1\n", "---\nWell\n...\nProse.\n"])
def test_ornaments_are_no_frontmatter(text):
    assert read_frontmatter(text) == (None, {}, None)


@pytest.mark.parametrize(
    ("text", "body"),
    [
        ("---\ntitle: A\n...\nOne.\n\n---\nTwo.\n", "One.\n\n---\nTwo.\n"),
        ("---\r\ntitle: A\r\n...", ""),
        ("---\ntitle: A\n...\n---\nOne.\n", "One.\n"),
        ("---\ntitle: A\n---\nOne.\n...\n", "One.\n...\n"),
    ],
)
def test_three_dots_end_the_block(text, body):
    read = read_frontmatter(text)
    assert (read.get("title"), text[read.body_start :]) == ("A", body)


def test_kb_knows_neither_toml_nor_the_dots():
    assert read_frontmatter(TOML, like_kb=True) == (None, {}, None)
    assert "no closing" in str(read_frontmatter("---\ntitle: A\n...\n", like_kb=True).error)


@pytest.mark.parametrize("listed", ['["[[Frame]]"]', "['[[Frame]]',]", "[]"])
def test_adding_to_a_toml_list_keeps_it_toml(listed):
    edited = lists.appended(f"+++\nrelated = {listed}\n+++\n".encode(), "related", ["[[Smoker]]"])
    assert tomllib.loads(edited.decode().split("+++")[1])["related"][-1] == "[[Smoker]]"


def test_an_item_that_only_yaml_could_quote_so_is_refused():
    with pytest.raises(lists.UserKeyError):
        lists.appended(b"+++\nrelated = ['[[Frame]]']\n+++\n", "related", ["[[Queen's cell]]"])


def test_in_a_kb_topic_no_fix_puts_yaml_before_toml(folder):
    page = '+++\ntitle = "Notes"\n+++\nLight the bee smoker first.\n'
    smoker = article("Bee smoker", "A tin.\n")
    folder.write({"topic.yaml": "", "wiki/concepts/Notes.md": page, "wiki/concepts/Bee smoker.md": smoker})
    assert folder.found("unlinked-mention", fields="path") == ["wiki/concepts/Notes.md"]
    folder.run("--fix")
    assert folder.read("wiki/concepts/Notes.md") == page
