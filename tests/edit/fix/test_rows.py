"""Fixes that change only the state log."""

import pytest

from kbcheck.kb.log import STATE_LOG
from tests.edit.fix.vaults import KB_RELATED, MENTION, NOTES, changed_by_fix, fix, hash_of_body, kb_topic
from tests.support import source

PLAIN = "Light the Smoker.\n"
SMOKER_LISTED = "related: ['[[Smoker]]']\n"


def test_a_value_that_an_earlier_row_shows_to_be_kbs_is_restored(folder):
    kb_topic(folder, "Text.\n", "summary: First.\n", written_body={"summary": "earlier"})
    first = folder.rows()[NOTES]
    folder.write({NOTES: source("Text.\n", "summary: Second.\n")}).judge(NOTES)
    folder.write({NOTES: source("Text.\n", "summary: First.\n")})
    log = folder.read(STATE_LOG)
    assert fix(folder) == {"unchanged": 1}
    row = folder.rows()[NOTES]
    assert row == first._replace(updated=row.updated)
    assert folder.read(STATE_LOG) == f"{log}{row.encode()}\n"


def test_a_value_that_kb_never_wrote_stays_a_conflict(folder):
    kb_topic(folder, "Text.\n", "summary: First.\n").write({NOTES: source("Text.\n", "summary: Mine.\n")})
    assert changed_by_fix(folder) == []
    assert folder.found("key-conflict") == [(NOTES, "summary")]


def test_a_renamed_document_gets_its_row_under_the_new_path(folder):
    old = kb_topic(folder, "Text.\n", "summary: First.\n").rows()[NOTES]
    (folder / NOTES).rename(folder / "raw/spring.md")
    assert changed_by_fix(folder) == [STATE_LOG]
    new = folder.rows()["raw/spring.md"]
    assert new == old._replace(path="raw/spring.md", updated=new.updated)
    assert new.updated > old.updated


@pytest.mark.parametrize("then", ["write", "stage", "commit"])
def test_judgments_are_carried_over_link_markup(repo, then):
    kb_topic(repo, PLAIN, "summary: First.\ngenre: other\n", written_body={"genre": "earlier"}).commit()
    getattr(repo, then)({NOTES: source("Light the [[Smoker]].\n", "summary: First.\ngenre: other\n")})
    assert changed_by_fix(repo) == [STATE_LOG]
    row, body = repo.rows()[NOTES], hash_of_body(repo)
    assert {row.body_hash, *row.bank_body.values()} == {body}
    assert row.written_body == {"summary": body, "genre": "earlier"}


@pytest.mark.parametrize(
    "body", ["Light a [[Smoker]].\n", "Light the [[Smoker|tin]].\n", "Light the [Smoker](Smoker.md).\n"]
)
def test_judgments_are_not_carried_over_other_edits(repo, body):
    kb_topic(repo, PLAIN, SMOKER_LISTED).commit()
    assert changed_by_fix(repo.write({NOTES: source(body, SMOKER_LISTED)})) == []
    assert repo.found("stale-judgment", fields="reason") == ["body changed"]


def test_judgments_are_not_carried_without_git(folder):
    kb_topic(folder, PLAIN).write({NOTES: source("Light the [[Smoker]].\n")})
    assert changed_by_fix(folder) == []


@pytest.mark.parametrize(
    "damage",
    [
        '{log}{{"path":"raw/no',
        "\ufeff{log}",
        '\ufeff{log}{{"pa',
        "<<<<<<< HEAD\n{log}=======\n{log}>>>>>>> b\n",
    ],
)
def test_a_damaged_log_is_mended(folder, damage):
    log = kb_topic(folder, "Text.\n").read(STATE_LOG)
    assert fix(folder.write({STATE_LOG: damage.format(log=log)})) == {"written": 1}
    assert folder.read(STATE_LOG) == log


def test_a_merge_keeps_both_sides_rows_with_the_newest_last(folder):
    log = kb_topic(folder, "Text.\n").read(STATE_LOG)
    ancestor, older, newer = (
        f"{folder.rows()[NOTES]._replace(updated=f'2026-06-0{day}T00:00:00Z').encode()}\n" for day in "123"
    )
    folder.write(
        {STATE_LOG: f"{log}<<<<<<< HEAD\n{newer}||||||| base\n{ancestor}=======\n{older}>>>>>>> b\n"}
    )
    fix(folder)
    assert folder.read(STATE_LOG) == log + older + newer


def test_a_real_merge_is_settled_in_one_run(repo):
    kb_topic(repo, "Text.\n", "summary: First.\n").commit()
    repo.git("switch", "-qc", "other")
    repo.judge(NOTES, updated="2026-07-01T00:00:00Z").commit()
    repo.git("switch", "-q", "main")
    repo.write({NOTES: source("Text.\n", "summary: Second.\n")}).judge(NOTES).commit()
    repo.git("merge", "other", check=False)
    assert repo.found("state-log", fields="reason") == ["merge marker"]
    assert fix(repo) == {"written": 1, "unchanged": 1}
    assert {finding["rule"] for finding in repo.findings()} <= {"orphan", "topic-setup"}


def test_documents_are_fixed_in_the_run_that_mends_the_log(folder):
    kb_topic(folder).write({STATE_LOG: f"\ufeff{folder.read(STATE_LOG)}"})
    assert fix(folder) == {"written": 2}
    assert folder.read(NOTES) == source(MENTION, KB_RELATED)
    assert "related" in folder.rows()[NOTES].written


@pytest.mark.parametrize("damage", ["not json\n{log}", "\ufeff{log}not json\n", "<<<<<<< HEAD\n{log}"])
def test_nothing_is_fixed_while_the_log_cannot_be_mended(folder, damage):
    log = kb_topic(folder).read(STATE_LOG)
    assert changed_by_fix(folder.write({STATE_LOG: damage.format(log=log)}), "--unsafe-fixes") == []


def test_a_row_follows_a_last_line_that_has_no_line_end(folder):
    log = kb_topic(folder).read(STATE_LOG)
    fix(folder.write({STATE_LOG: log.rstrip()}))
    assert folder.read(STATE_LOG) == f"{log}{folder.rows()[NOTES].encode()}\n"


def test_each_topic_gets_its_own_rows(folder):
    for name in ("bees", "wasps"):
        kb_topic(type(folder)(folder / name))
    assert fix(folder) == {"written": 2}
    assert [list(folder.rows(name)[NOTES].written) for name in ("bees", "wasps")] == [["related"]] * 2


@pytest.mark.parametrize(
    "damage",
    [
        lambda log: log.replace("\n", ""),
        lambda log: log + '{"path":"raw/cut' + log.split("\n")[0],
        lambda log: log + '{"path":"raw/a.md","banks":1}',
        lambda log: log + "A note of mine.",
        lambda log: "\0GITCRYPT\0abcdef",
    ],
)
def test_a_last_line_that_is_more_than_the_start_of_a_row_is_never_cut(folder, damage):
    kb_topic(folder).write({STATE_LOG: damage(folder.read(STATE_LOG))})
    before = folder.files()
    assert folder.found("state-log", fields="fix") == [None]
    assert folder.run("--fix").code != 2
    assert folder.files() == before


def test_nor_does_a_move_cut_it(folder):
    before = kb_topic(folder).write({STATE_LOG: folder.read(STATE_LOG) + "A note of mine."}).files()
    result = folder.run("mv", NOTES, "raw/moved.md")
    assert (result.code, folder.files()) == (2, before)
    assert "its last line is no row" in result.err
