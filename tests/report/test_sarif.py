import json

import pytest

from kbcheck.report import sarif
from kbcheck.rules.registry import RULES
from tests.support import PROJECT


def run_of(repo, *arguments, cwd="."):
    document = json.loads(repo.run("--format", "sarif", *arguments, cwd=cwd).out)
    assert (document["version"], bool(document["$schema"])) == ("2.1.0", True)
    (run,) = document["runs"]
    return run


@pytest.mark.golden_test("../../golden/formats/sarif*.yml")
def test_golden(golden, repo):
    repo.commit(golden["committed"])
    run = run_of(repo.stage(golden["files"]), *golden["arguments"], cwd=golden["cwd"])
    rules = run["tool"]["driver"]["rules"]
    assert all(rules[result.pop("ruleIndex")]["id"] == result["ruleId"] for result in run["results"])
    assert run["results"] == golden.out["results"]


def test_rules_have_what_code_scanning_requires(repo):
    run = run_of(repo.write({"a.md": "A.\n"}))
    driver = run["tool"]["driver"]
    assert (driver["name"], run["columnKind"]) == ("kbcheck", "unicodeCodePoints")
    assert [rule["id"] for rule in driver["rules"]] == list(RULES)
    for rule in driver["rules"]:
        assert 0 < len(rule["shortDescription"]["text"]) <= 1024
        assert 0 < len(rule["fullDescription"]["text"]) <= 1024
        assert rule["help"]["text"] == repo.run("rule", rule["id"]).out


def test_over_the_limit_the_gravest_are_kept_and_the_cut_is_noted(repo, monkeypatch):
    monkeypatch.setattr(sarif, "MAX_RESULTS", 1)
    run = run_of(repo.write({"wiki/a.md": "---\nup: [[b]]\n---\nA.\n", "wiki/b.md": "[[Gone]] [[a]]\n"}))
    assert [result["level"] for result in run["results"]] == ["error"]
    assert "gravest 1 of 2" in run["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"]


def test_text_is_neither_a_link_nor_a_runner_command(repo):
    result = repo.write({"##[a](b).md": "Same.\n", "c.md": "Same.\n"}).run("--format", "sarif")
    messages = [found["message"]["text"] for found in json.loads(result.out)["runs"][0]["results"]]
    assert "##[" not in result.out
    assert any("\\[a\\](b).md" in message for message in messages)


def test_braces_in_a_message_are_doubled_so_that_none_is_a_placeholder(repo):
    (result,) = run_of(repo.write({"wiki/a.md": "[[Set {0} of x]]\n"}), "--select", "dead-link")["results"]
    assert "`Set {{0}} of x`" in result["message"]["text"]


def test_it_says_when_code_scanning_will_keep_only_some(repo, monkeypatch):
    monkeypatch.setattr(sarif, "KEPT_RESULTS", 1)
    run = run_of(repo.write({"wiki/a.md": "[[Gone]] [[Lost]]\n"}), "--select", "dead-link")
    assert len(run["results"]) == 2
    assert "top 1 of 2" in run["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"]


def test_the_recipe_has_what_a_private_repository_needs():
    recipe = (PROJECT / "docs/action.md").read_text().partition("## Code scanning")[2].partition("\n## ")[0]
    assert "actions: read" in recipe
    assert f"{sarif.KEPT_RESULTS:,}" in recipe
