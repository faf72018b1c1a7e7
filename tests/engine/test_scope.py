import pytest

from kbcheck.kb.log import STATE_LOG
from tests.support import BAD_IBAN, CONTRACT, article, source

BAD = f"IBAN {BAD_IBAN}\n"
PROSE = "".join(f"Line {number} of a page that git can follow.\n" for number in range(9))


def staged(repo, rule=None):
    return repo.found(rule, "--staged", "--ignore", "orphan", fields=("path", "rule", "new"))


def test_old_debt_is_shown_in_a_changed_file_and_fails_nothing(repo):
    repo.commit({"wiki/a.md": BAD, "wiki/b.md": f"B. {BAD}"})
    repo.stage({"wiki/a.md": f"Moved down.\n\n{BAD}"})
    assert staged(repo) == [("wiki/a.md", "invalid-fact", False)]
    assert (repo.run("--staged").code, repo.run().code) == (0, 1)


def test_one_more_of_the_same_is_new_and_it_is_the_one_that_was_added(repo):
    repo.commit({"wiki/a.md": "Old [[gone]].\n"})
    repo.stage({"wiki/a.md": "New [[gone]].\nOld [[gone]].\n"})
    assert repo.found("dead-link", "--staged", fields=("line", "new")) == [(1, True), (2, False)]


def test_the_index_is_read_and_not_the_disk(repo):
    repo.stage({"wiki/a.md": "[[b]]\n"}).write(
        {"wiki/a.md": "Fine.\n", "wiki/b.md": "Untracked.\n", "wiki/c.md": BAD}
    )
    repo.git("add", "-N", "wiki/b.md")
    assert staged(repo) == [("wiki/a.md", "dead-link", True)]


def test_an_empty_change_passes(repo):
    assert repo.run("--staged").code == 0
    repo.commit({"wiki/a.md": BAD})
    assert repo.run("--staged") == (0, "No findings\n", "")
    assert repo.run("--from-ref", "HEAD").code == 0


def test_deleting_an_article_reports_the_links_it_breaks(repo):
    repo.commit(
        {
            "one/wiki/a.md": "[[b]] [[older]]\n",
            "one/wiki/b.md": "B.\n",
            "two/wiki/c.md": "[x](../../one/wiki/b.md)\n",
        }
    )
    repo.stage({"one/wiki/b.md": None})
    assert repo.found("dead-link", "--staged") == [
        ("one/wiki/a.md", "b"),
        ("two/wiki/c.md", "../../one/wiki/b.md"),
    ]


def test_a_rename_keeps_old_findings_old_and_is_offered_as_the_fix(repo):
    repo.commit(
        {"wiki/a.md": "[[Old]]\n", "wiki/Old.md": f"# Fog net\n{PROSE}{BAD}", "wiki/m.md": "A fog net.\n"}
    )
    repo.git("mv", "wiki/Old.md", "wiki/New.md")
    assert staged(repo) == [("wiki/New.md", "invalid-fact", False), ("wiki/a.md", "dead-link", True)]
    assert repo.found("dead-link", "--staged", fields=("help", "fix")) == [
        ("it was renamed to wiki/New.md", "unsafe")
    ]


def test_editing_the_contract_reports_the_stale_sources(repo):
    repo.write({"topic.yaml": CONTRACT, "raw/a.md": source("A.\n")}).judge("raw/a.md").commit()
    repo.stage({"topic.yaml": CONTRACT.replace("Hives", "Honey")})
    assert staged(repo, "stale-judgment") == [("raw/a.md", "stale-judgment", True)]


def test_a_range_is_judged_from_the_merge_base_and_need_not_be_checked_out(repo):
    repo.commit({"wiki/a.md": "A.\n"})
    repo.git("switch", "-qc", "topic")
    repo.commit({"wiki/b.md": BAD})
    repo.git("switch", "-q", "main")
    repo.commit({"wiki/a.md": "[[gone]]\n"})
    assert repo.found(
        None, "--from-ref", "main", "--to-ref", "topic", "--ignore", "orphan", fields="path"
    ) == ["wiki/b.md"]


def test_in_a_merge_new_means_absent_from_both_parents(repo):
    repo.commit({"wiki/a.md": "A.\n", "wiki/b.md": "B.\n"})
    repo.git("switch", "-qc", "topic")
    repo.commit({"wiki/c.md": f"[[b]] {BAD}"})
    repo.git("switch", "-q", "main")
    repo.commit({"wiki/b.md": None})
    repo.git("merge", "--no-commit", "topic")
    assert staged(repo) == [("wiki/c.md", "dead-link", True)]


def test_both_sides_use_the_heads_configuration(repo):
    repo.commit({"kbcheck.toml": 'ignore = ["invalid-fact"]\n', "wiki/a.md": BAD})
    repo.stage({"kbcheck.toml": "", "wiki/a.md": f"{BAD}More.\n"}).write({"kbcheck.toml": "not toml"})
    assert staged(repo) == [("wiki/a.md", "invalid-fact", False)]


def test_repairing_frontmatter_is_not_punished_but_new_mistakes_are(repo):
    repo.commit(
        {
            "wiki/a.md": "---\ntitle: Fog net: a study\nsee: '[[gone]]'\naliases: [mesh screen]\n---\nA net.\n",
            "wiki/b.md": "A mesh screen.\n",
        }
    )
    repo.stage({"wiki/a.md": repo.read("wiki/a.md").replace(": a study", "")})
    assert staged(repo) == [("wiki/a.md", "dead-link", False)]
    repo.stage({"wiki/a.md": repo.read("wiki/a.md") + BAD})
    assert ("wiki/a.md", "invalid-fact", True) in staged(repo)


def test_repairing_the_log_is_not_punished(repo):
    repo.commit({"topic.yaml": CONTRACT, "raw/a.md": source("A.\n"), STATE_LOG: "<<<<<<< HEAD\n"})
    assert repo.stage({STATE_LOG: ""}).run("--staged", "--fail-on", "notice").code == 0


def test_a_log_that_is_not_staged_gets_the_advice_to_add_it(repo):
    repo.commit({"topic.yaml": CONTRACT, "wiki/concepts/Hive.md": article("Hive", "A box.\n")})
    repo.stage({"raw/a.md": source("A.\n"), "raw/b.md": source("B.\n")}).judge("raw/a.md")
    advice = repo.found("unclassified", "--staged", fields="help")
    assert advice[0].endswith("run `git add .decisions/state.jsonl`")
    assert advice[1].startswith("run `kb classify vault`")


def test_an_ignored_log_turns_the_state_rules_off_and_says_so(repo):
    repo.stage({".gitignore": ".decisions/\n", "topic.yaml": CONTRACT, "raw/a.md": source("A.\n")})
    assert repo.findings("unclassified", "--staged") == []
    assert "the state rules are off: git ignores .decisions/state.jsonl" in repo.run("--staged").out


def test_paths_narrow_a_change(repo):
    repo.stage({"wiki/a.md": BAD, "wiki/b.md": f"B. {BAD}"})
    assert repo.found("invalid-fact", "--staged", "wiki/b.md", fields="path") == ["wiki/b.md"]
    assert repo.run("--staged", "wikki") == (2, "", "kbcheck: wikki: no such file or folder\n")


def test_a_source_edited_together_with_its_article_is_fine(repo):
    repo.commit({"raw/a.md": "Old.\n", "wiki/b.md": "[[a]]\n", "wiki/log.md": "[[a]]\n"})
    assert len(repo.stage({"raw/a.md": "New.\n"}).findings("source-changed", "--staged")) == 1
    assert repo.stage({"wiki/b.md": "Now [[a]]\n"}).findings("source-changed", "--staged") == []


def test_a_sha256_repository(folder):
    folder.git("init", "-q", "--object-format=sha256")
    folder.stage({"wiki/a.md": BAD})
    assert [len(folder.findings("invalid-fact", *scope)) for scope in ([], ["--staged"], [])] == [1, 1, 1]


@pytest.mark.parametrize("ref", ["nowhere", "--output=pwned", "-h"])
def test_a_bad_ref_is_an_error_and_never_an_option(repo, ref):
    repo.commit({"wiki/a.md": "A.\n"})
    before = repo.files()
    for arguments in ([f"--from-ref={ref}"], ["--from-ref=HEAD", f"--to-ref={ref}"]):
        code, out, err = repo.run(*arguments)
        assert (code, out) == (2, "")
        assert err.startswith(f"kbcheck: `{ref}` is not a commit")
    assert repo.files() == before


def test_a_targets_broken_frontmatter_excuses_nothing(repo):
    repo.commit({"wiki/a.md": "A.\n", "wiki/b.md": "---\na: b: c\n---\n## Part\n"})
    assert staged(repo.stage({"wiki/a.md": "[[b#Nope]]\n"})) == [("wiki/a.md", "dead-anchor", True)]


def test_a_change_in_a_subfolder_is_judged_in_its_whole_topic(repo):
    pages = {
        "bees/wiki/people/b.md": "# B\n",
        "bees/wiki/people/c.md": "# C\n",
        "bees/wiki/index.md": "[[b]] [[c]]\n",
    }
    repo.commit(pages | {"wasps/wiki/a.md": "[b](../../bees/wiki/people/b.md)\n"})
    repo.write({"bees/wiki/people/b.md": None})
    assert repo.found("dead-link", "--changed", cwd="bees/wiki/people") == [("../index.md", "b")]
    assert (
        "outside this folder: 1 new finding in ../../../wasps/wiki/a.md"
        in repo.run("--changed", cwd="bees/wiki/people").out
    )
    assert repo.found("dead-link", "--changed", ".", cwd="bees/wiki/people") == []


@pytest.mark.parametrize("headings", [("# Apple\n", "# Cherry\n"), ("", "")])
def test_a_page_that_takes_over_a_path_shifts_its_links(repo, headings):
    apple, cherry = f"{headings[0]}They grow on trees.\n", f"{headings[1]}Birds eat them.\n"
    repo.commit({"wiki/a.md": apple, "wiki/c.md": cherry, "wiki/p.md": "See [[a]].\n"})
    repo.stage({"wiki/b.md": apple})
    assert repo.found("shifted-link", "--staged") == []
    repo.stage({"wiki/a.md": cherry, "wiki/c.md": None})
    (found,) = repo.findings("shifted-link", "--staged")
    assert (found["path"], "now wiki/b.md" in found["message"]) == ("wiki/p.md", True)
