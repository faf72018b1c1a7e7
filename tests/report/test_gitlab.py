import json

import pytest


def items(repo, *arguments, cwd="."):
    return json.loads(repo.run("--format", "gitlab", *arguments, cwd=cwd).out)


@pytest.mark.golden_test("../../golden/formats/gitlab*.yml")
def test_golden(golden, repo):
    found = items(repo.write(golden["files"]), *golden["arguments"], cwd=golden["cwd"])
    assert all(item.pop("content") == {"body": repo.run("rule", item["check_name"]).out} for item in found)
    assert found == golden.out["items"]


def test_fingerprints_tell_repeats_apart_and_survive_moved_lines(repo):
    def fingerprints(text):
        return [item["fingerprint"] for item in items(repo.write({"a.md": text}), "--select", "dead-link")]

    before = fingerprints("[[Gone]]\n\n[[Gone]]\n")
    assert len(set(before)) == 2
    assert fingerprints("New.\n\n[[Gone]]\n\n[[Gone]]\n") == before


def test_no_findings_is_an_empty_array(repo):
    assert items(repo.write({"a.md": "A.\n"}), "--select", "dead-link") == []
