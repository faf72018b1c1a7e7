"""Whatever interrupts a fix, each file is its old or its new self, and a rerun finishes the job."""

import errno
import os
import signal
import stat
import subprocess
import sys
import threading
from itertools import count

import pytest

from kbcheck.edit.fix.planning import FixPlanner
from kbcheck.edit.saving import Saver
from kbcheck.kb.log import STATE_LOG
from kbcheck.system import atomic
from tests.edit.fix.vaults import (
    JOURNAL,
    KB_RELATED,
    LOCK,
    MENTION,
    NOTES,
    SMOKER,
    UNSAFE,
    changed_by_fix,
    contents,
    fix,
    kb_topic,
    writes,
)
from tests.support import Repo, article, source

fcntl = pytest.importorskip("fcntl")
resource = pytest.importorskip("resource")

OTHER = "raw/other.md"
FIX = ("--fix", *UNSAFE, "--no-cache")
DEAD_CONCEPT = "concepts:\n    - '[[Tin]]'\n"
WRITING_CALLS = ("write", "fsync", "chmod", "replace", "remove", "ftruncate")


def needy(folder):
    """Without their rows, one fixed source would have a key conflict and the other a stale judgment."""
    kb_topic(folder).write({OTHER: source("Text.\n", DEAD_CONCEPT)}).judge(OTHER)
    folder.write({SMOKER: article("Smoker", "A tin.\n", "aliases: [Tin]\n")})
    return folder.write({STATE_LOG: folder.read(STATE_LOG) + '{"torn'})


def state(folder):
    files = contents(folder)
    del files[STATE_LOG]
    return files, {path: row._replace(updated="") for path, row in folder.rows().items()}


@pytest.fixture
def finished(tmp_path):
    reference = needy(Repo(tmp_path / "reference/vault"))
    reference.run(*FIX)
    return state(reference)


def break_call(patch, number, fault):
    """Has `fault` strike at the numbered call that changes the disk; in a `write`, after half of the bytes."""
    calls, struck = count(), []

    def failing(name, real):
        def call(*arguments):
            if next(calls) == number:
                struck.append(name)
                if name == "write":
                    real(arguments[0], arguments[1][: len(arguments[1]) // 2])
                fault()
            return real(*arguments)

        return call

    for name in WRITING_CALLS:
        patch.setattr(os, name, failing(name, getattr(os, name)))
    return struck


def killed(folder, number):
    if (child := os.fork()) == 0:
        try:
            break_call(pytest.MonkeyPatch(), number, lambda: os.kill(os.getpid(), signal.SIGKILL))
            folder.run(*FIX)
        finally:
            os._exit(0)
    return os.WIFSIGNALED(os.waitpid(child, 0)[1])


def raising(error, code):
    def fault():
        raise error

    def run(folder, number):
        with pytest.MonkeyPatch.context() as patch:
            struck = break_call(patch, number, fault)
            result = folder.run(*FIX)
        # Removing a temporary file that has been renamed fails anyway.
        if struck and struck != ["remove"]:
            assert result.code == code
            assert "Traceback" not in result.err
        return bool(struck)

    return run


FAULTS = {
    "killed": killed,
    "full disk": raising(OSError(errno.ENOSPC, "No space left on device"), 2),
    "Ctrl-C": raising(KeyboardInterrupt(), 130),
}


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_at_any_point_loses_nothing(tmp_path, finished, fault):
    for number in count():
        folder = needy(Repo(tmp_path / f"{number}/vault"))
        old_files, old_rows = state(folder)
        if not FAULTS[fault](folder, number):
            break
        files, rows = state(folder)
        assert all(files[path] in (old_files[path], finished[0][path]) for path in old_files), number
        assert all(rows[path] in (old_rows[path], finished[1][path]) for path in old_rows), number
        assert folder.run(*FIX).code == 0
        assert state(folder) == finished, number
    assert number > 15


def cut_off_before_the_rows(folder):
    def stop(*_):
        raise KeyboardInterrupt

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "ftruncate", stop)
        assert folder.run(*FIX).code == 130
    assert folder.found("key-conflict") == [(OTHER, "concepts")]
    return folder


def test_an_edit_between_the_fault_and_the_rerun_leaves_no_conflict(folder):
    cut_off_before_the_rows(needy(folder)).write({OTHER: folder.read(OTHER) + "More.\n"})
    folder.run("--fix")
    assert folder.found("key-conflict") == []
    assert folder.found("stale-judgment", fields="path") == [OTHER]


def test_a_write_that_was_undone_gets_no_row(folder):
    old = needy(folder).read(OTHER), folder.rows()[OTHER]
    cut_off_before_the_rows(folder).write({OTHER: old[0]})
    folder.run("--fix", "--select", "orphan")
    assert folder.rows()[OTHER] == old[1]
    assert not (folder / JOURNAL).exists()


def test_a_row_that_kb_has_written_since_wins_over_the_journal(folder):
    row = cut_off_before_the_rows(needy(folder)).judge(OTHER, facts={"primary_concept": "none"}).rows()[OTHER]
    folder.run("--fix")
    assert folder.rows()[OTHER] == row


def test_the_journal_outlasts_a_log_that_needs_mending(folder):
    cut_off_before_the_rows(needy(folder)).write({"raw/more.md": source(f"More. {MENTION}")})
    folder.judge("raw/more.md").write({STATE_LOG: f"\ufeff{folder.read(STATE_LOG)}"})
    folder.run("--fix")
    assert folder.found("key-conflict") == []


def test_a_limit_on_file_size_leaves_the_old_file_whole(folder):
    before = contents(kb_topic(folder, MENTION + "Text.\n" * 2000))
    process = folder.spawn(
        "--fix",
        "--no-cache",
        env={"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (8000, 8000)),
    )
    assert f"{NOTES}: not written: file too large" in process.communicate()[1].decode()
    assert process.returncode == 2
    assert contents(folder) == before


def test_a_closed_pipe_does_not_stop_the_fixes(folder, finished):
    reading, writing = os.pipe()
    os.close(reading)
    process = needy(folder).spawn(*FIX, stdout=writing)
    os.close(writing)
    assert (process.communicate()[1], process.returncode) == (b"", 141)
    assert state(folder) == finished


def test_a_read_only_file_is_named_and_the_others_are_fixed(folder):
    needy(folder)
    (folder / NOTES).chmod(0o444)
    row = folder.rows()[NOTES]
    result = folder.run(*FIX)
    assert (result.code, result.err) == (2, f"kbcheck: {NOTES}: not written: it is read-only\n")
    assert (folder.read(NOTES), folder.rows()[NOTES]) == (source(MENTION), row)
    assert folder.read(OTHER) == source("Text.\n", DEAD_CONCEPT.replace("Tin", "Smoker"))


def test_no_document_is_written_whose_row_could_not_be(folder):
    before = contents(kb_topic(folder))
    (folder / STATE_LOG).chmod(0o444)
    result = folder.run(*FIX)
    assert (result.code, result.err) == (2, f"kbcheck: {STATE_LOG}: not written: it is read-only\n")
    assert contents(folder) == before


@pytest.mark.parametrize("mode", [0o640, 0o755, 0o600])
def test_modes_are_kept(folder, mode):
    needy(folder)
    for path in (NOTES, STATE_LOG):
        (folder / path).chmod(mode)
    assert fix(folder, *UNSAFE) == {"written": 3}
    assert [stat.S_IMODE((folder / path).stat().st_mode) for path in (NOTES, STATE_LOG)] == [mode, mode]


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
def test_root_leaves_a_file_to_its_owner(folder):
    os.chown(kb_topic(folder) / NOTES, 1234, 5678)
    assert fix(folder) == {"written": 1}
    assert ((folder / NOTES).stat().st_uid, (folder / NOTES).stat().st_gid) == (1234, 5678)


def before_call(monkeypatch, owner, name, action):
    real = getattr(owner, name)

    def call(*arguments):
        action()
        return real(*arguments)

    monkeypatch.setattr(owner, name, call)


@pytest.mark.parametrize("moment", [(FixPlanner, "plan"), (Saver, "save"), (atomic, "_copy_attributes")])
@pytest.mark.parametrize("saved", [source(f"First, this.\n{MENTION}"), source(MENTION, "locked: true\n")])
def test_an_editors_save_wins(folder, monkeypatch, moment, saved):
    expected = contents(kb_topic(folder)) | {NOTES: saved.encode()}
    before_call(monkeypatch, *moment, lambda: folder.write({NOTES: saved}))
    assert writes(folder.json(*FIX)) == {"skipped:changed": 1}
    assert contents(folder) == expected


def test_a_file_that_is_deleted_meanwhile_is_not_brought_back(folder, monkeypatch):
    before_call(monkeypatch, Saver, "save", (kb_topic(folder) / NOTES).unlink)
    assert writes(folder.json(*FIX)) == {"skipped:changed": 1}
    assert not (folder / NOTES).exists()


def test_a_row_that_is_appended_while_a_repair_is_planned_is_kept(folder, monkeypatch):
    log = kb_topic(folder).read(STATE_LOG)
    folder.write({STATE_LOG: f"\ufeff{log}"})
    before_call(monkeypatch, Saver, "save", lambda: folder.judge(NOTES))
    assert writes(folder.json(*FIX)) == {"skipped:changed": 2}
    assert folder.read(STATE_LOG).count("\n") == log.count("\n") + 1


@pytest.mark.parametrize(
    ("judged", "status", "keys"), [(NOTES, "skipped:changed", ""), (OTHER, "written", KB_RELATED)]
)
def test_the_fix_waits_for_kb_and_keeps_its_row(folder, monkeypatch, judged, status, keys):
    kb_topic(folder).write({OTHER: source("Text.\n")})
    flock, is_waited_for = fcntl.flock, threading.Event()
    held = os.open(folder / LOCK, os.O_RDWR | os.O_CREAT)
    flock(held, fcntl.LOCK_EX)

    def noticed(descriptor, operation):
        try:
            flock(descriptor, operation | fcntl.LOCK_NB)
        except BlockingIOError:
            is_waited_for.set()
            flock(descriptor, operation)

    def kb():
        is_waited_for.wait()
        folder.judge(judged, facts={"primary_concept": "none"})
        os.close(held)

    monkeypatch.setattr(fcntl, "flock", noticed)
    thread = threading.Thread(target=kb, daemon=True)
    thread.start()
    report = folder.json("--fix")
    assert is_waited_for.is_set()
    thread.join()
    assert writes(report) == {status: 1}
    assert folder.read(NOTES) == source(MENTION, keys)
    assert folder.rows()[judged].facts == {"primary_concept": "none"}


def test_a_second_run_cannot_start_while_the_first_is_at_work(folder, monkeypatch):
    probe = "import fcntl, os; fcntl.flock(os.open('.', os.O_RDONLY), fcntl.LOCK_EX | fcntl.LOCK_NB)"
    errors = []

    def try_lock():
        errors.append(
            subprocess.run([sys.executable, "-Sc", probe], cwd=folder.path, capture_output=True).stderr
        )

    before_call(monkeypatch, FixPlanner, "plan", try_lock)
    before_call(monkeypatch, Saver, "save", try_lock)
    kb_topic(folder).run("--fix")
    try_lock()
    assert [b"BlockingIOError" in error for error in errors] == [True, True, False]


def test_two_runs_at_once_do_the_work_of_one(folder, finished):
    lines = needy(folder).read(STATE_LOG).count("\n")
    processes = [folder.spawn(*FIX) for _ in range(2)]
    assert [(process.communicate()[1], process.returncode) for process in processes] == [(b"", 0)] * 2
    assert state(folder) == finished
    assert folder.read(STATE_LOG).count("\n") == lines + 2


def test_only_kbchecks_own_temporaries_are_cleared(folder):
    kb_topic(folder, "Text.\n").write({"raw/.kbcheck-0123456789ab.tmp": "", "raw/.kbcheck-mine.tmp": ""})
    assert changed_by_fix(folder) == ["raw/.kbcheck-0123456789ab.tmp"]


def test_a_move_first_appends_the_rows_that_a_fix_owes(repo):
    cut_off_before_the_rows(needy(repo))
    assert (repo / ".git/kbcheck-move").exists()
    assert repo.run("mv", OTHER, "raw/moved.md").code == 0
    assert repo.found("key-conflict") == []
    assert not (repo / ".git/kbcheck-move").exists()


def test_the_journal_lies_in_the_tree_where_gits_folder_is_read_only(repo, monkeypatch):
    access = os.access
    with monkeypatch.context() as patch:
        patch.setattr(os, "access", lambda name, mode: not name.endswith(".git") and access(name, mode))
        cut_off_before_the_rows(needy(repo))
    assert (repo / JOURNAL).exists()
    repo.run("--fix")
    assert repo.found("key-conflict") == []
    assert not (repo / JOURNAL).exists()


def test_owed_rows_are_kept_while_the_log_cannot_be_read(folder):
    log = cut_off_before_the_rows(needy(folder)).read(STATE_LOG)
    result = folder.write({STATE_LOG: f"junk\n{log}"}).run("--fix")
    assert result.code == 2
    assert "an interrupted fix has rows to add" in result.err
    folder.write({STATE_LOG: log}).run("--fix")
    assert folder.found("key-conflict") == []
