"""Fixes in a run over a change."""

import pytest

from kbcheck.kb.log import STATE_LOG
from tests.edit.fix.vaults import (
    EXCLUDER,
    KB_RELATED,
    MENTION,
    NOTES,
    SMOKER,
    UNSAFE,
    changed_by_fix,
    fix,
    kb_topic,
    with_deleted_article,
)
from tests.support import article, source

NEW = "raw/new.md"
BODY = f"Again. {MENTION}"


@pytest.fixture
def staged(repo):
    """An old source and a staged one, each with a mention."""
    kb_topic(repo).commit()
    return repo.write({NEW: source(BODY)}).judge(NEW).stage()


def test_only_changed_files_and_the_log_are_fixed_and_nothing_is_staged(staged):
    index = staged.git("ls-files", "--stage")
    assert changed_by_fix(staged, "--staged") == [STATE_LOG, NEW]
    assert staged.read(NEW) == source(BODY, KB_RELATED)
    assert staged.git("ls-files", "--stage") == index


def test_a_range_is_fixed_on_the_disk(staged):
    head = staged.commit()
    assert changed_by_fix(staged, "--from-ref", "HEAD~") == [STATE_LOG, NEW]
    assert staged.git("rev-parse", "HEAD") == head


def test_paths_narrow_a_change(staged):
    staged.stage({"raw/more.md": source(f"More. {MENTION}")})
    assert changed_by_fix(staged, "--staged", "raw/more.md") == ["raw/more.md"]


@pytest.mark.parametrize("on_disk", [source(f"{BODY}Not staged.\n"), None])
def test_a_partly_staged_file_is_skipped(staged, on_disk):
    assert changed_by_fix(staged.write({NEW: on_disk}), "--staged") == []
    assert fix(staged, "--staged") == {"skipped:changed": 1}


def test_rows_that_are_not_staged_are_kept_and_built_on(staged):
    log = staged.judge(NEW, facts={"primary_concept": "none"}).read(STATE_LOG)
    fix(staged, "--staged")
    row = staged.rows()[NEW]
    assert staged.read(STATE_LOG) == f"{log}{row.encode()}\n"
    assert (row.facts, list(row.written)) == ({"primary_concept": "none"}, ["related"])


def test_a_log_that_git_ignores_still_gets_the_carry(repo):
    kb_topic(repo).write({".gitignore": ".decisions/\n"}).stage()
    assert changed_by_fix(repo, "--staged", *UNSAFE) == [STATE_LOG, NOTES]


def test_line_ends_that_git_converts_are_kept(repo):
    repo.git("config", "core.autocrlf", "true")
    kb_topic(repo).write({NOTES: source(MENTION).replace("\n", "\r\n")}).stage()
    assert fix(repo, "--staged") == {"written": 1}
    assert repo.read(NOTES) == source(MENTION, KB_RELATED).replace("\n", "\r\n")


def test_a_page_that_the_change_breaks_is_reported_and_not_touched(repo):
    kb_topic(repo, "Text.\n", "concepts: ['[[Smoker]]']\n").commit()
    repo.git("mv", SMOKER, "wiki/concepts/Puffer.md")
    assert changed_by_fix(repo, "--staged", *UNSAFE) == [STATE_LOG]
    assert repo.found("dead-link", "--staged", fields=("path", "fix")) == [(NOTES, "safe")]


def test_a_conflict_that_a_changed_log_causes_is_mended_in_the_log(repo):
    kb_topic(repo, "Text.\n", "summary: First.\n").commit()
    repo.judge(NOTES, written={"summary": "another"}).stage()
    assert changed_by_fix(repo, "--staged") == [STATE_LOG]
    assert repo.found("key-conflict") == []


def test_a_concept_whose_page_is_only_not_added_yet_is_kept(repo):
    kb_topic(repo, "Text.\n", "concepts: ['[[Brush]]']\n")
    with_deleted_article(repo, "Brush").stage({NOTES: repo.read(NOTES) + "More.\n"})
    assert (
        changed_by_fix(repo.write({"wiki/concepts/Brush.md": article("Brush", "Soft.\n")}), "--staged") == []
    )


def test_no_link_is_made_to_a_page_that_has_left_the_disk(staged):
    assert changed_by_fix(staged.write({EXCLUDER: None}), "--staged") == []


def test_the_patch_of_a_change_applies_to_the_disk(staged, tmp_path):
    staged.judge(SMOKER)
    assert staged.run("--staged", "--diff", "--output", tmp_path / "patch").code == 1
    staged.git("apply", str(tmp_path / "patch"))
    assert staged.read(NEW) == source(BODY, KB_RELATED)
    assert "related" in staged.rows()[NEW].written
