"""Small repositories in other tools' layouts and dialects, with model-labelled findings.

A row's `files` are committed, and kbcheck runs with its `args`, if it has any. In a check after that, each entry
of `expect` matches a finding on all its fields, no entry of `absent` does, and each file of `after` has that text.
"""

import json

import pytest

from tests.support import GOLDEN

CASES = [json.loads(line) for line in (GOLDEN / "cases.jsonl").read_bytes().splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(repo, case):
    repo.commit(case["files"])
    if "args" in case:
        result = repo.run(*case["args"])
        assert result.code in (0, 1), result.err
    findings = repo.findings()

    def is_found(entry):
        return any(entry.items() <= finding.items() for finding in findings)

    assert [entry for entry in case["expect"] if not is_found(entry)] == [], case["why"]
    assert [entry for entry in case["absent"] if is_found(entry)] == [], case["why"]
    assert {path: repo.read(path) for path in case.get("after", {})} == case.get("after", {}), case["why"]
