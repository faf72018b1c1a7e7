"""The guard, handed trees that no planner made."""

from contextlib import chdir

import pytest

from kbcheck.edit.guard import Licence, harms
from kbcheck.repo.tree import EditedTree, MovedTree
from kbcheck.topics.workspace import Workspace
from kbcheck.vault.session import in_session

KILN = "## Gas\n\n### Care\n\n## Wood\n\n### Care\n"
MOVE = {"wiki/kiln.md": "wiki/oven.md"}


def causes(folder, edits, licence, moves=None):
    def judge(session):
        before = session.disk_vault()
        tree = MovedTree(before.tree, licence.moves if moves is None else moves)
        after = before.with_tree(EditedTree(tree, {path: text.encode() for path, text in edits.items()}))
        return [harm.cause for harm in harms(before, after, licence)]

    with chdir(folder.path):
        return in_session(Workspace([]), judge, use_cache=False)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("[a](kiln.md#gas) [[kiln]]", "[a](oven.md#gas) [[oven|kiln]]", None),
        ("[a](kiln.md)", "[a](kiln.md)", "would not reach wiki/oven.md"),
        ("[a](kiln.md)", "[a](shed.md)", "would not reach wiki/oven.md"),
        ("[a](kiln.md#gas)", "[a](oven.md#wood)", "would not reach `#gas`"),
        ("[a](kiln.md#gas)", "[a](oven.md)", "would not reach `#gas`"),
        ("[a](kiln.md)", "[b](oven.md)", "text that is no link's address"),
        ("[[kiln|a]]", "[[oven]]", "text that is no link's address"),
        ("[[kiln]] `[[kiln]]`", "[[oven]] `[[oven]]`", "text that is no link's address"),
        ("[[kiln]]\r", "[[oven]]", "text that is no link's address"),
        ("[[kiln]]", "[[oven]]\n", "gain or lose a line"),
        ("\ufeff[[kiln]]", "[[oven]]", "byte order mark"),
        ("[Home](/)", "[Home](/wiki/oven.md/)", "for no reason"),
        ("[up](../)", "[up](oven.md/)", "for no reason"),
        ("[a](shed.md)", "[a](./shed.md)", "for no reason"),
        ("[a](gone.md)", "[a](oven.md)", "for no reason"),
        ("---\ncover: kiln.md\n---", "---\ncover: kiln.md\n---", "would not reach wiki/oven.md"),
    ],
)
def test_a_move_may_change_only_what_it_must(folder, old, new, cause):
    folder.write({"wiki/kiln.md": KILN, "wiki/shed.md": "Text.\n", "wiki/a.md": f"{old}\n"})
    found = causes(folder, {"wiki/a.md": f"{new}\n"} if old != new else {}, Licence(moves=MOVE))
    assert [cause in one for one in found] == ([True] if cause else [])


def test_a_link_that_the_new_name_captures_is_harm(folder):
    folder.write({"wiki/x/oven.md": "A.\n", "wiki/kiln.md": "B.\n", "wiki/a.md": "[[oven]]\n"})
    assert "would not reach wiki/x/oven.md" in causes(folder, {}, Licence(moves=MOVE))[0]
    assert causes(folder, {}, Licence(moves=MOVE, excused={("wiki/a.md", 1)})) == []


@pytest.mark.parametrize(
    ("jobs", "count"),
    [("[[Kiln#Gas#Upkeep]] [[Kiln#Wood#Care]]", 0), ("[[Kiln#Gas#Upkeep]] [[Kiln#Wood#Upkeep]]", 1)],
)
def test_a_heading_is_told_from_its_namesake(folder, jobs, count):
    folder.write(
        {".obsidian/app.json": "{}", "Kiln.md": KILN, "Jobs.md": "[[Kiln#Gas#Care]] [[Kiln#Wood#Care]]"}
    )
    edits = {"Kiln.md": KILN.replace("Care", "Upkeep", 1), "Jobs.md": jobs}
    assert len(causes(folder, edits, Licence(lines={"Kiln.md": [3]}))) == count


@pytest.mark.parametrize(
    ("new", "cause"),
    [
        ("A [[kiln]] and a [[shed]].\n- [[shed]]\n- [[Kiln]]\n", None),
        ("A kiln and a shed.\n- [[Kiln]]\n", "would be lost"),
        ("A kiln and a [[shed]].\n- [[shed]]\n", "would not reach wiki/kiln.md"),
        ("A kiln and a [[shed]].\n[[Kiln]]\n", "hide or make a link"),
    ],
)
def test_a_fix_may_rewrite_its_lines_and_retarget_its_links(folder, new, cause):
    folder.write(
        {"wiki/kiln.md": KILN, "wiki/shed.md": "A.\n", "wiki/a.md": "A kiln and a [[shed]].\n- [[Kilm]]\n"}
    )
    licence = Licence(lines={"wiki/a.md": [1]}, retargets={("wiki/a.md", (2, 3, 2, 11)): "wiki/kiln.md"})
    new = new.replace("- [[shed]]\n- ", "More.\n- ")
    assert [cause in one for one in causes(folder, {"wiki/a.md": new}, licence)] == ([True] if cause else [])


def test_a_file_goes_only_with_a_licence_and_its_words(folder):
    folder.write({"wiki/a.md": "Fires slowly.\n", "wiki/b.md": "Fires.\n"})
    gone, merge = {"wiki/a.md": None}, Licence(merges={"wiki/a.md": "wiki/b.md"}, lines={"wiki/b.md": []})
    assert causes(folder, {}, Licence(), gone) == ["it would be deleted"]
    assert causes(folder, {}, Licence(removals=["wiki/a.md"]), gone) == []
    assert causes(folder, {}, merge, gone) == ["some of its text would be lost, such as `slowly`"]
    assert causes(folder, {"wiki/b.md": "Fires.\n\nFires slowly.\n"}, merge, gone) == []
    assert causes(folder, {}, Licence(moves={"wiki/a.md": "wiki/b.md"})) == ["it would be overwritten"]
    assert causes(folder, {"wiki/c.md": ""}, Licence()) == ["it would be created"]
