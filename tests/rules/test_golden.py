"""Each file of golden/rules is one rule's case: `files`, and perhaps what was `committed` and `judged` before."""

import pytest


@pytest.mark.golden_test("../../golden/rules/*.yml")
def test_rule(golden, repo, monkeypatch):
    # Help may name a commit, whose id depends on its time.
    for name in ("GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"):
        monkeypatch.setenv(name, "2026-06-01T12:00:00Z")
    rule = golden.path.stem
    repo.write(golden.get("committed") or {})
    if judged := golden.get("judged"):
        repo.judge(*judged)
    repo.commit()
    repo.stage(golden["files"])
    result = repo.run("--select", rule, *(golden.get("arguments") or ()))
    assert result.out + result.err == golden.out["output"]
    assert result.code == golden.out["exit"]
    assert f" {rule} " in result.out
