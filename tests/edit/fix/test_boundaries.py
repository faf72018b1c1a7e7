"""Nothing is written through a symlink, or outside the tree."""

import json
from hashlib import sha256

import pytest

from kbcheck.edit.journal import RELEASED_FIX_JOURNAL
from kbcheck.edit.saving import Saver
from kbcheck.kb.log import STATE_LOG
from kbcheck.kb.rows import Row
from tests.edit.fix.vaults import (
    JOURNAL,
    LINKED,
    LOCK,
    MENTION,
    NOTES,
    UNSAFE,
    changed_by_fix,
    fix,
    kb_topic,
    wiki,
)
from tests.support import Repo, source


@pytest.fixture
def outside(tmp_path):
    return Repo(tmp_path / "outside").write({"keep.txt": "Mine.\n"})


def move_behind_symlink(folder, path, place):
    """A path that does not exist becomes a symlink to nothing."""
    if (folder / path).exists():
        (folder / path).rename(place / "moved")
    (folder / path).symlink_to(place / "moved")


def test_a_symlink_stays_one_when_its_target_is_fixed(folder):
    (wiki(folder, MENTION) / "wiki/Box.md").symlink_to("Hive.md")
    assert fix(folder, *UNSAFE) == {"written": 1}
    assert (folder / "wiki/Box.md").is_symlink()
    assert folder.read("wiki/Hive.md") == LINKED


def test_a_symlink_that_is_named_is_not_written_through(folder):
    (wiki(folder, MENTION) / "wiki/Box.md").symlink_to("Hive.md")
    assert changed_by_fix(folder, *UNSAFE, "wiki/Box.md") == []


def test_a_fix_does_not_make_a_symlinks_judgment_stale(folder):
    (kb_topic(folder) / "raw/twin.md").symlink_to("notes.md")
    fix(folder.judge("raw/twin.md"), *UNSAFE)
    assert folder.found("stale-judgment") == []


@pytest.mark.parametrize("scope", [(), ("--staged",)])
@pytest.mark.parametrize("path", [NOTES, "raw", ".decisions", STATE_LOG, LOCK, JOURNAL])
@pytest.mark.parametrize("is_inside", [False, True])
def test_nothing_is_written_through_a_symlink(repo, outside, path, scope, is_inside):
    place = Repo(repo / ".attic") if is_inside else outside
    move_behind_symlink(kb_topic(repo).stage(), path, place)
    before = place.files()
    assert "Traceback" not in repo.run("--fix", *UNSAFE, *scope).err
    assert place.files() == before
    assert (repo / path).is_symlink()
    assert repo.read(NOTES) == source(MENTION)


@pytest.mark.parametrize("path", [NOTES, "raw", ".decisions", STATE_LOG])
def test_nor_through_one_that_appears_during_the_run(folder, outside, monkeypatch, path):
    save, before = Saver.save, {}

    def swap_then_save(saver):
        move_behind_symlink(folder, path, outside)
        before.update(outside.files())
        save(saver)

    monkeypatch.setattr(Saver, "save", swap_then_save)
    result = kb_topic(folder).run("--fix")
    assert result.code == 2
    assert "not written: kbcheck does not write through a symlink" in result.err
    assert outside.files() == before


def test_a_temporarys_name_on_a_symlink_does_not_cost_its_target(folder, outside):
    (kb_topic(folder) / "raw/.kbcheck-0123456789ab.tmp").symlink_to(outside / "keep.txt")
    folder.run("--fix")
    assert outside.files() == {"keep.txt": b"Mine.\n"}


def test_a_row_whose_path_leaves_the_tree_is_only_a_name(folder, outside):
    row = kb_topic(folder, judged=False).judge(NOTES).rows()[NOTES]
    log = folder.read(STATE_LOG).replace(f'"{NOTES}"', '"../outside/notes.md"')
    before = outside.write({"notes.md": source(MENTION)}).files()
    fix(folder.write({STATE_LOG: log}))
    assert outside.files() == before
    assert folder.rows()[NOTES].banks == row.banks


@pytest.mark.parametrize(
    "path", ["../outside/keep.txt", "{outside}/keep.txt", "link/keep.txt", "a\0b", "copy.txt"]
)
def test_a_journal_reaches_no_file_outside(folder, outside, path):
    path = path.format(outside=outside.path)
    (kb_topic(folder, "Text.\n") / "link").symlink_to(outside.path)
    entry = {"row": Row(path).encode(), "replaces": "", "sha256": sha256(b"Mine.\n").hexdigest(), "owned": {}}
    junk = 'junk\n[]\n{"row": 1, "replaces": 2, "sha256": 3, "owned": 4}\n'
    folder.write({RELEASED_FIX_JOURNAL: f"{junk}{json.dumps(entry)}\n", "copy.txt": "Mine.\n"})
    assert folder.run("--fix").code == 0
    assert (path in folder.rows()) == (path == "copy.txt")
    assert not (folder / RELEASED_FIX_JOURNAL).exists()
