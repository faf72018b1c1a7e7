"""The `kbcheck-push` hook on real pushes to a local remote."""

import json

import pytest

from tests.hosts.scenes import WIKI, broken, commit_unchecked, page, posix_only, shell


def push(repo, *arguments):
    return shell(repo, "git", "push", "-q", *arguments)


def set_up(repo, host, hook_config):
    repo.write(WIKI)
    if host == "git":
        assert repo.run("init", "--hooks", "git", "--push").code == 0
    else:
        repo.write(hook_config("kbcheck-push"))
        assert shell(repo, host, "install", "-t", "pre-push").code == 0
    remote = str(repo.path.parent / "remote.git")
    repo.git("init", "-q", "--bare", remote)
    repo.git("remote", "add", "origin", remote)
    commit_unchecked(repo, {"wiki/Debt.md": broken("Debt")})
    return repo


@pytest.fixture(params=["pre-commit", "prek", "git"])
def unpushed(request, repo, hook_config):
    return set_up(repo, request.param, hook_config)


@pytest.fixture
def pushed(unpushed):
    unpushed.git("push", "-q", "--no-verify", "origin", "main")
    return unpushed


@pytest.fixture
def plain(repo, hook_config):
    set_up(repo, "git", hook_config).git("push", "-q", "--no-verify", "origin", "main")
    return repo


def branch(repo, name, files):
    repo.git("checkout", "-q", "-b", name, "main")
    commit_unchecked(repo, files)


def assert_refused_for(done, *paths):
    assert done.code == 1, done.said
    assert [word.split(":")[0] for word in done.said.split() if word.endswith(":4:5:")] == list(paths)


def test_push_with_the_root_commit(unpushed):
    unpushed.git("checkout", "-q", "-b", "mended")
    commit_unchecked(unpushed, {"wiki/Debt.md": None})
    assert_refused_for(push(unpushed, "origin", "main"), "wiki/Debt.md")
    assert push(unpushed, "origin", "mended").code == 0


def test_new_branch_answers_only_for_its_own_commits(pushed):
    branch(pushed, "side", {"wiki/Bad.md": broken()})
    commit_unchecked(pushed, {"wiki/Frame.md": page("Frame")})
    assert_refused_for(push(pushed, "origin", "side"), "wiki/Bad.md")
    commit_unchecked(pushed, {"wiki/Bad.md": None})
    assert push(pushed, "origin", "side").code == 0


def test_branch_that_is_not_checked_out(pushed):
    branch(pushed, "good", {"wiki/Frame.md": page("Frame")})
    branch(pushed, "bad", {"wiki/Bad.md": broken()})
    assert push(pushed, "origin", "good").code == 0
    pushed.git("checkout", "-q", "main")
    assert_refused_for(push(pushed, "origin", "bad"), "wiki/Bad.md")


@pytest.mark.parametrize("update", ["merge", "rebase"])
def test_debt_that_comes_from_main_blocks_nobody(pushed, update):
    branch(pushed, "side", {"wiki/Own.md": broken("Own")})
    pushed.git("checkout", "-q", "main")
    commit_unchecked(pushed, {"wiki/Theirs.md": broken("Theirs")})
    pushed.git("push", "-q", "--no-verify", "origin", "main", "side")
    pushed.git("checkout", "-q", "side")
    pushed.git(update, "-q", "--no-verify", "main")
    done = push(pushed, "--force", "origin", "side")
    # A rebase makes the branch's own commits anew.
    assert done.code == (update == "rebase"), done.said
    assert "Theirs.md" not in done.said


def test_plain_hook_checks_every_ref_once(plain):
    branch(plain, "one", {"wiki/One.md": broken("One")})
    branch(plain, "two", {"wiki/Two.md": broken("Two")})
    plain.git("tag", "-a", "-m", "Tag", "v2")
    done = push(plain, "origin", "one", "two", "v2")
    assert_refused_for(done, "wiki/One.md", "wiki/Two.md")
    assert "in the commits pushed for refs/heads/one" in done.said


def test_plain_hook_is_silent_when_no_commit_is_sent(plain):
    plain.git("tag", "blob", "HEAD:kbcheck.toml")
    for refs in (["main"], ["main:copy"], [":copy"], ["blob"]):
        assert push(plain, "origin", *refs) == (0, "")


def test_push_to_a_url_of_a_ref_with_spaces(plain):
    plain.stage({"wiki/Bad.md": broken()}).git("commit", "-q", "--no-verify", "-m", "Add a bad page")
    done = push(plain, plain.git("remote", "get-url", "origin"), "HEAD^{/a bad page}:refs/heads/new")
    assert_refused_for(done, "wiki/Bad.md")


def test_force_push_over_a_commit_that_was_never_fetched(plain):
    line = (
        f"refs/heads/main {commit_unchecked(plain, {'wiki/Bad.md': broken()})} refs/heads/main {'1' * 40}\n"
    )
    assert_refused_for(
        shell(plain, "kbcheck", "hook", "pre-push", "origin", "url", stdin=line), "wiki/Bad.md"
    )


def test_bad_line_on_standard_input(repo):
    done = shell(repo, "kbcheck", "hook", "pre-push", "origin", "url", stdin="\nmain\n")
    assert done.code == 2
    assert "standard input:2: expected" in done.said


def test_merge_of_two_pushed_branches_that_break_each_other(plain):
    branch(plain, "side", {"wiki/Super.md": broken("Super", "Hive")})
    plain.git("checkout", "-q", "main")
    commit_unchecked(plain, {"wiki/Hive.md": None})
    assert push(plain, "origin", "main", "side") == (0, "")
    plain.git("merge", "-q", "--no-verify", "side")
    assert_refused_for(push(plain, "origin", "main"), "wiki/Super.md")


def test_several_refs_give_a_program_one_report(plain):
    branch(plain, "one", {"wiki/One.md": broken("One")})
    branch(plain, "two", {"wiki/Two.md": broken("Two")})
    refs = "".join(f"{name} {plain.git('rev-parse', name)} refs/heads/{name} 0\n" for name in ("one", "two"))
    done = shell(plain, "kbcheck", "hook", "pre-push", "--format", "json", "origin", "URL", stdin=refs)
    assert [found["path"] for found in json.loads(done.said)["findings"]] == ["wiki/One.md", "wiki/Two.md"]


@posix_only
def test_the_lines_for_an_existing_hook_leave_it_its_input(plain):
    hook, rest = ".git/hooks/pre-push", "while read ref others; do echo $ref >>.git/seen; done\n"
    said = plain.write({hook: f"#!/bin/sh\n{rest}"}).run("init", "--hooks", "git", "--push").out
    lines = [
        line[4:] for line in said.partition("after its first line:\n")[2].splitlines() if line[:4] == "    "
    ]
    plain.write({hook: "\n".join(["#!/bin/sh", *lines, rest])})
    branch(plain, "one", {"wiki/One.md": broken("One")})
    assert_refused_for(push(plain, "origin", "one"), "wiki/One.md")
    branch(plain, "two", {"wiki/Two.md": page("Two")})
    assert (push(plain, "origin", "two").code, plain.read(".git/seen")) == (0, "refs/heads/two\n")
