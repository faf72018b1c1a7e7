"""One case for each fix: the files, and the lines that the fix changes."""

import re
from difflib import unified_diff

import pytest

from tests.edit.fix.vaults import contents, fix

_HASH = re.compile(r'"([0-9a-f]{6})[0-9a-f]{58}"')
_NOW = re.compile(r'"updated":"(?!2026-05-05T)[^"]*"')


def lines(data):
    return _NOW.sub('"updated":"NOW"', _HASH.sub(r'"\1"', data.decode())).splitlines(keepends=True)


@pytest.mark.golden_test("../../../golden/fixes/*.yml")
def test_fix(golden, repo):
    """`judged` gets rows, `files` is committed with them, and `then` is written over it; null deletes."""
    repo.write(golden["files"])
    if judged := golden.get("judged"):
        repo.judge(*judged)
    repo.commit()
    repo.write(golden.get("then") or {})
    if rejudged := golden.get("judged_again"):
        repo.judge(*rejudged).write(golden["finally"])
    before = contents(repo)
    statuses = fix(repo, *(golden.get("flags") or ()), reveals=bool(golden.get("reveals")))
    changes = [
        line if line.endswith("\n") else f"{line}\n\\ No newline\n"
        for path, data in sorted(contents(repo).items())
        for line in unified_diff(lines(before[path]), lines(data), path, path, n=0)
        if not line.startswith("--- ")
    ]
    assert statuses == golden.out["writes"]
    assert "".join(changes) == golden.out["changes"]
