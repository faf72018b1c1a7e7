"""Small repositories in other tools' layouts and dialects, with model-labelled findings.

A row's `files` are committed, and kbcheck runs with its `args`, if it has any. In a check after that, each entry
of `expect` matches a finding on all its fields, no entry of `absent` does, and each file of `after` has that text.
"""

import json
from pathlib import Path

import pytest

from tests.support import GOLDEN

CASES = [json.loads(line) for line in (GOLDEN / "cases.jsonl").read_bytes().splitlines()]
PENDING = Path(__file__).with_name("cases_pending.txt").read_text().split()


def marks_of(case):
    return [pytest.mark.xfail(reason="not built yet")] if case["name"] in PENDING else []


@pytest.mark.parametrize(
    "case", [pytest.param(case, id=case["name"], marks=marks_of(case)) for case in CASES]
)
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
