"""Whatever interrupts a move, each file is its old or its new self, and a rerun finishes it."""

import errno
import os
import shutil
import signal
from itertools import count

import pytest

from kbcheck.edit.saving import Saver
from tests.edit.fix import test_faults
from tests.edit.fix.vaults import EXCLUDER, SMOKER, kb_topic
from tests.edit.move.support import state
from tests.support import Repo, article

OTHER = "wiki/concepts/old/Grid.md"
MOVES = {
    "a page": (EXCLUDER, "wiki/concepts/new/Grid.md"),
    "a folder": ("wiki/concepts/old", "wiki/concepts/a/b"),
    "a merge": ("--merge", EXCLUDER, OTHER),
    "a heading": (f"{EXCLUDER}#Use", "#Fitting"),
}


def tangled(folder):
    """The new name captures a link, so that a half-done move could not be planned again."""
    links = "[[Queen excluder#Use]], [[Grid]], [g](old/Grid.md).\n"
    kb_topic(folder, "Text.\n").write(
        {
            EXCLUDER: article("Queen excluder", "## Use\n\n[s](Smoker.md)\n"),
            OTHER: article("Grid", "[s](../Smoker.md)\n"),
            SMOKER: article("Smoker", links, "concepts:\n    - '[[Queen excluder]]'\n"),
            "wiki/index.md": "[[Queen excluder#Use]] [[Grid]] [g](concepts/old/Grid.md)\n",
        }
    )
    return folder.judge(EXCLUDER, OTHER, SMOKER)


def copy_of(folder):
    place = folder.path.parent / "copy" / folder.path.name
    shutil.rmtree(place, ignore_errors=True)
    return Repo(shutil.copytree(folder.path, place))


def break_call(patch, number, fault):
    patch.setattr(test_faults, "WRITING_CALLS", ("write", "replace", "remove", "rename"))
    return test_faults.break_call(patch, number, fault)


def killed(folder, number, command):
    if (child := os.fork()) == 0:
        try:
            break_call(pytest.MonkeyPatch(), number, lambda: os.kill(os.getpid(), signal.SIGKILL))
            folder.run(*command)
        finally:
            os._exit(0)
    return os.WIFSIGNALED(os.waitpid(child, 0)[1])


def pages(files):
    return {data for path, data in files.items() if path.endswith(".md")}


@pytest.mark.parametrize(("move", "place"), [*((move, "repo") for move in MOVES), ("a page", "folder")])
def test_a_rerun_finishes_after_a_kill_at_any_point(request, move, place):
    start, command = tangled(request.getfixturevalue(place)), ("mv", "--no-cache", *MOVES[move])
    if place == "repo":
        start.commit()
    reference = copy_of(start)
    assert reference.run(*command).code == 0
    finished = state(reference)
    for number in count():
        folder = copy_of(start)
        if not killed(folder, number, command):
            break
        assert pages(folder.files()) <= pages(start.files()) | pages(finished)
        assert folder.run(*command).code == 0
        assert state(folder) == finished
    assert number > 10


def test_a_full_disk_is_reported_and_a_rerun_finishes(folder):
    def fill():
        raise OSError(errno.ENOSPC, "No space left on device")

    start, command = tangled(folder), ("mv", "--no-cache", *MOVES["a page"])
    reference = copy_of(start)
    reference.run(*command)
    finished = state(reference)
    for number in count():
        copy = copy_of(start)
        with pytest.MonkeyPatch.context() as patch:
            struck = break_call(patch, number, fill)
            result = copy.run(*command)
        if not struck:
            break
        assert struck == ["remove"] or (result.code == 2 and "space left" in result.err)
        assert copy.run(*command).code == 0
        assert state(copy) == finished


@pytest.mark.parametrize("command", [("mv", SMOKER, "wiki/concepts/Tin.md"), ("--fix",)])
def test_another_write_waits_for_the_unfinished_move(repo, command):
    assert killed(tangled(repo), 5, ("mv", "--no-cache", *MOVES["a page"]))
    result = repo.run(*command)
    assert result.code == 2
    assert "Grid.md` was interrupted" in result.err


def test_a_page_saved_meanwhile_is_not_overwritten(repo, monkeypatch):
    repo.commit({"wiki/a-1.md": "", "wiki/c.md": "[[a-1]]\n"})
    with monkeypatch.context() as patch:
        patch.setattr(Saver, "_check_access", lambda saver: repo.write({"wiki/c.md": "New. [[a-1]]\n"}))
        result = repo.run("mv", "wiki/a-1.md", "wiki/b-1.md")
    assert result.code == 2
    assert "wiki/c.md: not written" in result.err
    assert repo.run("mv", "wiki/a-1.md", "wiki/b-1.md").code == 0
    assert repo.read("wiki/c.md") == "New. [[b-1]]\n"
