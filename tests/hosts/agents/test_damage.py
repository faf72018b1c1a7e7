"""When the agent hears of the damage that agents do."""

import re
from pathlib import Path

import pytest

from kbcheck.rules.registry import RULES
from kbcheck.setup.agent_files import SKILL
from tests.hosts.agents.agent import Agent

TEXT = RULES["lost-content"].committed["wiki/Hive.md"]
STUB = "# Hive\n\nSee above.\n"


@pytest.fixture
def claude(repo, monkeypatch):
    repo.commit({"wiki/Gloves.md": "Of leather.\n"})
    return Agent("claude", repo, monkeypatch)


@pytest.mark.parametrize(
    ("name", "after_edit", "at_stop"),
    [
        *((name, True, True) for name in ("lost-content", "conflict-marker", "stray-frontmatter")),
        *((name, True, True) for name in ("tool-residue", "garbled-text")),
        *((name, True, False) for name in ("empty-page", "dead-footnote", "page-date", "misquotation")),
        *((name, True, False) for name in ("duplicate-title", "duplicate-document", "relaxed-check")),
        ("unlogged-change", False, True),
        ("orphan", False, False),
    ],
)
def test_when_a_rules_finding_is_told_even_as_a_notice(claude, repo, name, after_edit, at_stop):
    rule = RULES[name]
    for files, save in ((rule.committed, repo.commit), ({**rule.committed, **rule.bad}, repo.write)):
        save({**files, "kbcheck.toml": f'severity.{name} = "notice"\n{files.get("kbcheck.toml", "")}'})
    assert repo.found(name, "--changed", fields="severity")[0] == "notice"
    assert (f" {name} at" in claude.after(), f" {name} at" in claude.stop()) == (after_edit, at_stop)
    assert (claude.after(), claude.stop()) == ("", "")


def test_a_date_that_was_left_waits_for_the_stop(claude, repo):
    head = "---\ncreated: 2020-01-01\nupdated: 2020-01-02\n---\n"
    repo.commit({"wiki/Hive.md": f"{head}A box.\n"})
    repo.write({"wiki/Hive.md": head + TEXT})
    assert ("page-date" in claude.after("wiki/Hive.md"), "page-date" in claude.stop()) == (False, True)


@pytest.mark.parametrize("committed", [{}, {"wiki/Hive.md": "# Hive\n\nA box.\n"}], ids=["new", "grown"])
def test_text_that_no_commit_holds_can_be_brought_back(claude, repo, committed):
    repo.commit(committed)
    repo.write({"wiki/Hive.md": TEXT})
    claude.after("wiki/Hive.md")
    repo.write({"wiki/Hive.md": STUB})
    assert repo.found("lost-content", "--changed") == []
    copy = Path(re.search(r'lost-content at "wiki/Hive.md:1".* is in (.*)"', claude.after("wiki/Hive.md"))[1])
    repo.write({"wiki/Hive.md": f"{STUB}And below.\n"})
    assert "lost-content" not in claude.after("wiki/Hive.md")
    assert "lost-content" in claude.stop()
    assert copy.read_text() == TEXT


def test_uncommitted_text_that_moves_or_comes_back_is_not_lost(claude, repo):
    for files in (
        {"wiki/Hive.md": TEXT},
        {"wiki/Hive.md": STUB, "wiki/Box.md": TEXT.replace("# Hive", "# Box")},
    ):
        repo.write(files)
        assert "lost-content" not in claude.after()
    kept = repo.read("wiki/Box.md")
    repo.write({"wiki/Box.md": "# Box\n\nWood.\n"})
    assert "lost-content" in claude.after()
    repo.write({"wiki/Box.md": kept})
    assert (claude.after(), claude.stop()) == ("", "")


def test_a_rule_that_is_off_guards_no_uncommitted_text(claude, repo):
    repo.commit({"kbcheck.toml": 'ignore = ["lost-content"]\n'})
    for text in (TEXT, STUB):
        repo.write({"wiki/Hive.md": text})
        assert "lost-content" not in claude.after()


def test_the_skill_names_only_rules_that_exist():
    named = set(re.findall(r"`([a-z]+-[a-z]+)`", SKILL)) - {"append-only", "kbcheck-ignore"}
    assert {"lost-content", "tool-residue"} <= named <= RULES.keys()


def test_lost_text_is_not_crowded_out_by_errors(claude, repo):
    repo.commit({"wiki/Hive.md": TEXT})
    repo.write({"wiki/Hive.md": STUB, **{f"wiki/{n}.md": f"[it](gone/{n}.md)\n" for n in range(40)}})
    text = claude.after()
    assert ("more)" in text, "git checkout" in text.splitlines()[1]) == (True, True)


def test_the_owners_draft_is_guarded_from_the_sessions_first_edit(claude, repo):
    repo.write({"wiki/Hive.md": TEXT})
    assert claude.before("wiki/Hive.md") == ""
    repo.write({"wiki/Hive.md": STUB})
    copy = Path(re.search(r'lost-content at "wiki/Hive.md:1".* is in (.*)"', claude.after("wiki/Hive.md"))[1])
    claude.before("wiki/Hive.md")
    assert copy.read_text() == TEXT


def test_a_committed_page_is_brought_back_from_git_and_not_copied(claude, repo):
    repo.commit({"wiki/Hive.md": TEXT})
    claude.before("wiki/Hive.md")
    repo.write({"wiki/Hive.md": STUB})
    assert "git checkout" in claude.after("wiki/Hive.md")


def test_an_agent_that_breaks_the_settings_hears_that_nothing_is_checked(claude, repo):
    for _ in range(2):
        repo.write({"kbcheck.toml": "not toml"})
        assert 'nothing can be checked until this is mended: "kbcheck.toml:1' in claude.after("kbcheck.toml")
        assert claude.send(claude.tool(1, None)) is claude.send(claude.payload(2)) is None
        repo.write({"kbcheck.toml": ""})
        assert claude.after("kbcheck.toml") == ""


def copy_named_in(text):
    return Path(re.search(r'no commit holds, is in (.*)"', text)[1])


def test_writing_the_committed_text_over_a_draft_is_a_loss_and_the_copy_stays(claude, repo):
    repo.commit({"wiki/Hive.md": STUB})
    repo.write({"wiki/Hive.md": TEXT})
    claude.before("wiki/Hive.md")
    repo.write({"wiki/Hive.md": STUB})
    copy = copy_named_in(claude.after("wiki/Hive.md"))
    for text in (STUB, f"{STUB}More.\n"):
        repo.write({"wiki/Hive.md": text, "wiki/Gloves.md": text})
        claude.after()
    assert copy.read_text() == TEXT


def test_a_draft_that_is_gutted_in_steps_is_compared_with_its_full_text(claude, repo):
    lines = [f"Frame {at} holds comb{at} and brood{at} and honey{at}.\n" for at in range(20)]
    told = []
    for count in (20, 15, 11, 8):
        repo.write({"wiki/Hive.md": f"{count} frames.\n" + "".join(lines[:count])})
        told.append(claude.after("wiki/Hive.md"))
    assert told[:3] == ["", "", ""]
    assert copy_named_in(told[3]).read_text() == "20 frames.\n" + "".join(lines)


def test_an_elision_of_uncommitted_text_names_the_copy(claude, repo):
    repo.commit({"wiki/Hive.md": TEXT})
    draft = f"{TEXT}\nPaint it white, and weigh it in the autumn.\n"
    repo.write({"wiki/Hive.md": draft})
    claude.before("wiki/Hive.md")
    repo.write({"wiki/Hive.md": f"{TEXT}\n[... rest unchanged ...]\n"})
    assert copy_named_in(claude.after("wiki/Hive.md")).read_text() == draft


def test_new_text_on_a_trimmed_page_is_copied_too(claude, repo):
    repo.write({"wiki/Hive.md": f"{TEXT}\nPaint it white, and weigh it in the autumn.\n"})
    claude.after("wiki/Hive.md")
    repo.write({"wiki/Hive.md": TEXT})
    claude.after("wiki/Hive.md")
    rewritten = TEXT.replace("twenty kilos", "thirty pounds")
    repo.write({"wiki/Hive.md": rewritten})
    claude.before("wiki/Hive.md")
    repo.write({"wiki/Hive.md": STUB})
    assert copy_named_in(claude.after("wiki/Hive.md")).read_text() == rewritten
