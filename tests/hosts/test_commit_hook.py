"""The `kbcheck` hook on real commits: under pre-commit, under prek, and as a plain git hook."""

import json
import sys

import pytest

from tests.hosts.runner import annotations_in
from tests.hosts.scenes import WIKI, broken, commit, commit_unchecked, page, shell
from tests.support import BAD_IBAN, Repo

MANAGERS = ("pre-commit", "prek")


def install(repo, host, hook_config, **settings):
    if host == "git":
        assert repo.run("init", "--hooks", "git").code == 0
    else:
        repo.write(hook_config("kbcheck", **settings))
        assert shell(repo, host, "install", "-t", "pre-commit", "-t", "pre-merge-commit").code == 0


@pytest.fixture(params=[*MANAGERS, "git"])
def unborn(request, repo, hook_config):
    install(repo.write(WIKI), request.param, hook_config)
    return repo


@pytest.fixture
def hooked(unborn):
    commit_unchecked(unborn)
    return unborn


def assert_refused(done, *places):
    assert done.code == 1, done.said
    for place in places:
        assert f"{place}: error dead-link" in done.said


def test_first_commit(unborn):
    assert_refused(commit(unborn.stage({"wiki/Bad.md": broken()})), "wiki/Bad.md:4:5")
    done = commit(unborn.stage({"wiki/Bad.md": None}))
    assert done.code == 0
    assert "finding" not in done.said


def test_commit_all(hooked):
    assert_refused(commit(hooked.write({"wiki/Frame.md": broken()}), "-a"), "wiki/Frame.md:4:5")


def test_commit_of_a_path_leaves_other_staged_files_out(hooked):
    hooked.stage({"wiki/Bad.md": broken()}).write({"wiki/Frame.md": page("Frame")})
    assert commit(hooked, "wiki/Frame.md").code == 0
    done = commit(hooked.write({"wiki/Frame.md": broken()}), "wiki/Frame.md")
    assert_refused(done, "wiki/Frame.md:4:5")
    assert "Bad.md" not in done.said


def test_partly_staged_file_is_read_from_the_index(hooked):
    hooked.stage({"wiki/Frame.md": broken()}).write({"wiki/Frame.md": page("Frame")})
    assert_refused(commit(hooked), "wiki/Frame.md:4:5")
    hooked.stage().write({"wiki/Frame.md": broken()})
    assert commit(hooked).code == 0
    assert hooked.read("wiki/Frame.md") == broken()


def test_untracked_page_does_not_satisfy_a_link(hooked):
    hooked.stage({"wiki/Frame.md": broken()}).write({"wiki/Nowhere.md": page("Nowhere")})
    assert_refused(commit(hooked), "wiki/Frame.md:4:5")


def test_deletion_only(hooked):
    assert_refused(commit(hooked.stage({"wiki/Frame.md": None})), "wiki/Hive.md:4:12")


def test_rename(hooked):
    hooked.git("mv", "wiki/Frame.md", "wiki/Comb.md")
    assert_refused(commit(hooked), "wiki/Hive.md:4:12")


def test_clean_merge_fails_only_on_what_neither_side_had(hooked):
    hooked.git("checkout", "-q", "-b", "side")
    commit_unchecked(hooked, {"wiki/Debt.md": broken("Debt"), "wiki/Super.md": broken("Super", "Hive")})
    hooked.git("checkout", "-q", "main")
    commit_unchecked(hooked, {"wiki/Hive.md": None})
    done = shell(hooked, "git", "merge", "side")
    assert done.code != 0
    assert "wiki/Super.md:4:5: error dead-link" in done.said
    assert "wiki/Debt.md:4" not in done.said
    assert commit(hooked.stage({"wiki/Hive.md": page("Hive")})).code == 0
    assert len(hooked.git("log", "-1", "--format=%p").split()) == 2


def test_linked_worktree(hooked, tmp_path):
    hooked.git("worktree", "add", "-q", "-b", "side", str(tmp_path / "linked"))
    linked = Repo(tmp_path / "linked").stage({"wiki/Bad.md": broken()})
    done = commit(linked, cwd="wiki")
    assert_refused(done, "wiki/Bad.md:4:5")
    assert "1 finding, 1 new" in done.said


def test_topic_in_a_subfolder(hooked):
    hooked.stage({"docs/bees/wiki/Bad.md": broken()})
    assert_refused(commit(hooked, cwd="docs/bees"), "docs/bees/wiki/Bad.md:4:5")


def test_autocrlf(hooked):
    hooked.git("config", "core.autocrlf", "true")
    hooked.stage({"wiki/Frame.md": broken().replace("\n", "\r\n")})
    assert_refused(commit(hooked), "wiki/Frame.md:4:5")


def test_awkward_names(hooked, monkeypatch):
    monkeypatch.setenv("PYTHONUTF8", "1")
    names = ["wiki/Bienenstöcke 蜂.md", "-x/wiki/-y.md", "wiki/[a].md"]
    done = commit(hooked.stage({name: broken(f"Page {n}", f"Gone {n}") for n, name in enumerate(names)}))
    assert_refused(done, *(f"{name}:4:5" for name in names))


@pytest.mark.parametrize("manager", MANAGERS)
def test_run_all_files_checks_everything_and_refs_narrow_it(repo, hook_config, manager, monkeypatch):
    commit_unchecked(repo, {**WIKI, **hook_config("kbcheck"), "wiki/Debt.md": broken()})
    commit_unchecked(repo, {"wiki/Frame.md": page("Frame")})
    assert_refused(shell(repo, manager, "run", "--all-files"), "wiki/Debt.md:4:5")
    assert shell(repo, manager, "run", "--from-ref", "HEAD~", "--to-ref", "HEAD").code == 0
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    done = shell(repo, manager, "run", "--all-files", "--hook-stage", "manual")
    assert [found.place for found in annotations_in(done.said)] == [("wiki/Debt.md", "4", "5")]


@pytest.mark.parametrize("manager", MANAGERS)
def test_users_arguments(repo, hook_config, manager):
    install(repo.write(WIKI), manager, hook_config, args=["--fail-on", "never", "--format", "concise"])
    done = commit(repo.stage({"wiki/Bad.md": page("Bad", f"Pay to IBAN {BAD_IBAN}.\n")}))
    assert done.code == 0
    assert "error invalid-fact" in done.said
    assert "help:" not in done.said


def test_nested_prek_project_checks_its_own_folder(repo, hook_config):
    (config,) = hook_config("kbcheck").values()
    commit_unchecked(repo, {".pre-commit-config.yaml": "repos: []\n", "bees/.pre-commit-config.yaml": config})
    shell(repo, "prek", "install")
    done = commit(repo.stage({"bees/wiki/Bad.md": broken(), "ants/wiki/Other.md": broken()}))
    assert_refused(done, " wiki/Bad.md:4:5")
    assert "Other.md:4" not in done.said


@pytest.mark.parametrize("stage", ["pre-commit", "pre-merge-commit", "manual"])
@pytest.mark.parametrize("files", [{}, {"main.py": "pass\n"}, WIKI])
def test_silent_with_nothing_to_say(repo, stage, files):
    assert repo.stage(files).run("hook", stage) == (0, "", "")


def test_old_findings_are_counted_and_do_not_block(repo):
    repo.commit({**WIKI, "wiki/Debt.md": broken()})
    result = repo.stage({"wiki/Debt.md": broken() + "More.\n"}).run("hook", "pre-commit")
    assert result.code == 0
    assert result.out == "No new findings; 1 old finding in the changed files (see `kbcheck --staged`)\n"


def test_commit_made_inside_a_workflow_gets_no_annotations(repo, monkeypatch):
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    result = repo.stage({**WIKI, "wiki/Bad.md": broken()}).run("hook", "pre-commit")
    assert (result.code, annotations_in(result.out)) == (1, [])


def test_machine_formats_are_written_even_when_empty(repo):
    assert json.loads(repo.stage(WIKI).run("hook", "pre-commit", "--format", "json").out)["findings"] == []


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "required: STAGE"),
        (["commit-msg"], "invalid choice: 'commit-msg'"),
        (["pre-commit", "--stagd"], "unknown option --stagd"),
        (["pre-push", "--fix"], "--fix cannot change commits"),
    ],
)
def test_bad_usage(repo, arguments, cause):
    result = repo.run("hook", *arguments)
    assert result.code == 2
    assert cause in result.err


def test_a_plain_wikis_hook_imports_no_family_of_rules_that_does_not_apply(repo):
    repo.commit(WIKI)
    repo.stage({"wiki/Frame.md": page("Frame")})
    code = "import sys; from kbcheck.cli.main import main; main(['hook', 'pre-commit']); print(*sys.modules)"
    imported = set(shell(repo, sys.executable, "-c", code).said.splitlines()[-1].split())
    assert "kbcheck.rules.links.dead_link" in imported
    idle = ("kbcheck.rules.kb.", "kbcheck.rules.conventions", "kbcheck.rules.packs", "argparse")
    assert {name for name in imported if name.startswith(idle)} <= {"kbcheck.rules.kb.commands"}


def test_hook_imports_nothing_beyond_a_staged_check(repo):
    repo.commit(WIKI)
    repo.stage({"wiki/Frame.md": page("Frame")})

    def imported(*arguments):
        code = "import sys; from kbcheck.cli.main import main; main(sys.argv[1:]); print(*sys.modules)"
        return set(
            shell(repo, sys.executable, "-c", code, *arguments, "--no-cache").said.splitlines()[-1].split()
        )

    extra = imported("hook", "pre-commit") - imported("--staged")
    assert extra == {
        "kbcheck.cli.git_hook",
        "kbcheck.cli.hook",
        "kbcheck.hosts",
        "kbcheck.hosts.git_hooks",
        "kbcheck.hosts.git_hooks.idle",
        "kbcheck.hosts.git_hooks.scope",
    }
