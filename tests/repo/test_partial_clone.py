"""What a sparse partial clone fetches."""

import pytest

from tests.edit.fix.vaults import prose


@pytest.fixture
def sparse(repo):
    far = {f"wiki/far/p{number}.md": f"{prose(number)}[[Near]]\n" for number in range(70)}
    repo.write({**far, "wiki/near/Near.md": "# Near\n\n## Fuel\n", "wiki/far/q.md": "[[Near#Fuel]]\n"})
    repo.write({"raw/big.pdf": "PDF", "README.md": "Top.\n", "wiki/far/.gitignore": "*.tmp\n"})
    (repo / "wiki/far/twin.md").symlink_to("q.md")
    repo.commit()
    clone = repo.clone("sparse", "--filter=blob:none", "--sparse")
    clone.git("sparse-checkout", "set", "wiki/near")
    return clone


def fetches(clone):
    return len(list((clone / ".git/objects/pack").glob("*.promisor")))


@pytest.mark.parametrize("also_moves", [False, True])
def test_a_staged_run_fetches_once_and_only_what_it_reads(sparse, also_moves):
    sparse.stage({"wiki/near/Near.md": "# Near\n\n[[Nowhere]]\n"})
    if also_moves:
        sparse.git("update-index", "--force-remove", "wiki/far/p1.md")
        sparse.write({"wiki/near/New.md": prose("new")}).git("add", "wiki/near/New.md")
    before = fetches(sparse)
    found = {(one["rule"], one["path"]) for one in sparse.findings(None, "--staged")}
    assert {("dead-link", "wiki/near/Near.md"), ("dead-anchor", "wiki/far/q.md")} <= found
    assert fetches(sparse) == before + 1
    missing = sparse.git("rev-list", "--objects", "--missing=print", "HEAD")
    assert f"?{sparse.git('rev-parse', 'HEAD:raw/big.pdf')}" in missing
    sparse.run("--staged", "--no-cache")
    assert fetches(sparse) == before + 1


def test_a_remote_that_is_gone_is_a_clear_error(sparse, repo):
    sparse.stage({"wiki/near/Near.md": "# Near\n"})
    repo.path.rename(repo.path.with_name("gone"))
    result = sparse.run("--staged")
    assert (result.code, "partial clone" in result.err) == (2, True)
