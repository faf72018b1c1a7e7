"""`--diff` prints what `--fix` would write."""

import sys
import time

import pytest

from kbcheck.kb.log import STATE_LOG
from tests.edit.fix.vaults import MENTION, NOTES, UNSAFE, contents, kb_topic
from tests.support import GOLDEN, source


@pytest.fixture(autouse=True)
def still_clock(monkeypatch):
    now = time.gmtime()
    monkeypatch.setattr(time, "gmtime", lambda *_: now)


def odd_names(repo):
    names = ["raw/a b.md", "raw/蜂.md"]
    if sys.platform != "win32":
        names += ['raw/say "hi".md', "raw/tab\t.md", "raw/back\\slash.md"]
    return kb_topic(repo).write({name: source(f"{at}. {MENTION}") for at, name in enumerate(names)})


def odd_line_ends(repo):
    crlf = source(MENTION).replace("\n", "\r\n")
    return kb_topic(repo).write(
        {NOTES: crlf, "raw/a.md": MENTION.strip(), "raw/b.md": f"\ufeffA\rb\f{MENTION}"}
    )


def long_torn_log(repo):
    return kb_topic(repo).write({STATE_LOG: repo.read(STATE_LOG) * 9 + '{"pa'})


def merged_log(repo):
    log = kb_topic(repo).read(STATE_LOG)
    return repo.write({STATE_LOG: f"{log * 3}<<<<<<< a\n{log}=======\n>>>>>>> b\n{log * 3}"})


def conformance_topic(repo):
    return repo.copy(GOLDEN / "kb/topic")


@pytest.mark.parametrize("flags", [(), UNSAFE])
@pytest.mark.parametrize("fill", [odd_names, odd_line_ends, long_torn_log, merged_log, conformance_topic])
def test_the_patch_applies_and_gives_what_fix_writes(repo, tmp_path, fill, flags):
    fill(repo).commit()
    before, patch = repo.files(), tmp_path / "patch"
    assert repo.run("--diff", *flags, "--output", patch).code == 1
    assert repo.files() == before
    repo.git("apply", str(patch))
    patched = contents(repo)
    repo.write(before).json("--fix", *flags)
    assert contents(repo) == patched != before
    assert repo.run("--diff", *flags)[:2] == (0, "")


def test_a_patch_made_in_a_topics_folder_applies_there(repo, tmp_path):
    topic = kb_topic(type(repo)(repo / "bees"))
    (tmp_path / "patch").write_bytes(topic.run("--diff").out.encode())
    topic.git("apply", str(tmp_path / "patch"))
    assert "related" in topic.rows()[NOTES].written
    assert topic.found("unlinked-mention") == []


def test_diff_wins_over_fix(folder):
    before = kb_topic(folder).files()
    assert folder.run("--fix", "--diff").code == 1
    assert folder.files() == before
