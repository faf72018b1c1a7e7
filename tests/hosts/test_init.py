import json
import os
import sys
import tomllib
from importlib import metadata

import pytest

from kbcheck.setup.source import Source, installed_source
from tests.hosts.scenes import WIKI, broken, commit, page, posix_only, shell
from tests.support import CONTRACT, Repo, article

CONFIG = ".pre-commit-config.yaml"
WORKFLOW = ".github/workflows/kbcheck.yml"
URL = "https://git.example/kbcheck.git"
PINNED = ("--repo", URL, "--rev", "v1.0.0")
KB = {"bees/topic.yaml": CONTRACT, "bees/wiki/concepts/Hive.md": article("Hive", "A box.\n")}
ENTRY = f"  - repo: {URL}\n    rev: v1.0.0\n    hooks:\n      - id: kbcheck\n"
OTHER = "  - repo: meta  # theirs\n    hooks: [{id: identity}]\n"


@pytest.fixture(autouse=True)
def installed_from(tmp_path_factory, monkeypatch):
    """Gives kbcheck the record that pip would have left; at first, that of a wheel."""
    record = tmp_path_factory.mktemp("site") / "kbcheck-0.dist-info"
    record.mkdir()
    monkeypatch.setattr(metadata, "distribution", lambda name: metadata.PathDistribution(record))
    return lambda fields: (record / "direct_url.json").write_text(json.dumps(fields))


def everything(repo):
    hooks = {file.name: file.read_bytes() for file in (repo / ".git/hooks").glob("*") if not file.suffix}
    return repo.files() | hooks


def init(repo, *arguments, cwd="."):
    """Every set-up is also run a second time, which must change nothing."""
    result = repo.run("init", *arguments, cwd=cwd)
    assert result.code == 0, result.err
    after = everything(repo)
    assert "nothing was changed" in repo.run("init", *arguments, cwd=cwd).out.lower()
    assert everything(repo) == after
    return result.out


def test_one_command_guards_a_plain_wiki(repo):
    said = init(repo.write({"wiki/Hive.md": page("Hive")}), cwd="wiki")
    settings = tomllib.loads(repo.read("kbcheck.toml"))
    assert settings == {
        "safe-fixes": ["invalid-frontmatter", "table-pipe", "unquoted-link"],
        "severity": dict.fromkeys(
            ["conflict-marker", "tool-residue", "garbled-text", "stray-frontmatter"], "error"
        ),
    }
    for name in ("kbcheck.toml", CONFIG):
        assert all(f"  + {line}\n" in said for line in repo.read(name).splitlines() if line)
    assert "repo: local" in repo.read(CONFIG)
    assert "error dead-link" in commit(repo.stage({"wiki/Bad.md": broken()})).said
    assert commit(repo.stage({"wiki/Bad.md": None})).code == 0


@pytest.mark.parametrize(
    ("marker", "is_set"), [(".obsidian/app.json", True), ("book.toml", True), ("main.c", False)]
)
def test_a_vault_or_site_gets_settings_and_a_programs_pages_do_not(repo, marker, is_set):
    init(repo.write({marker: "", "src/a.md": "A.\n"}), "--hooks", "none")
    assert (repo / "kbcheck.toml").exists() == is_set


@pytest.mark.parametrize("files", [WIKI, {"wiki/a.md": "A.\n", "pyproject.toml": "[tool.kbcheck]\n"}, KB])
def test_no_settings_where_there_are_some_or_the_topic_is_kbs(repo, files):
    before = repo.write(files).files()
    init(repo, "--hooks", "none")
    assert repo.files() == before


def test_settings_for_a_wiki_do_not_reach_a_kb_topic_beside_it(repo):
    init(repo.write({**KB, "ants/wiki/a.md": "A.\n"}), "--hooks", "none")
    assert [name for name in repo.files() if name.endswith(".toml")] == ["ants/kbcheck.toml"]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (f"# Top\nrepos:  # all\n{OTHER}", f"# Top\nrepos:  # all\n{OTHER}{ENTRY}"),
        (f"repos:\n{OTHER}\n# Bot\nci:\n  skip: []\n", f"repos:\n{OTHER}{ENTRY}\n# Bot\nci:\n  skip: []\n"),
        (f"repos:\n{OTHER}".rstrip(), f"repos:\n{OTHER}{ENTRY}"),
        (
            f"\ufeffrepos:\n{OTHER}".replace("\n", "\r\n"),
            f"\ufeffrepos:\n{OTHER}{ENTRY}".replace("\n", "\r\n"),
        ),
        ("repos: []  # none yet\n", f"repos:  # none yet\n{ENTRY}"),
        ("# Our repos\n", f"# Our repos\nrepos:\n{ENTRY}"),
        (
            "repos:\n-   repo: meta\n    hooks:\n    -   id: identity\n",
            "repos:\n-   repo: meta\n    hooks:\n    -   id: identity\n"
            f"-   repo: {URL}\n    rev: v1.0.0\n    hooks:\n    -   id: kbcheck\n",
        ),
    ],
    ids=[
        "comments",
        "later key",
        "no final newline",
        "windows",
        "empty list",
        "no list",
        "other indentation",
    ],
)
def test_configuration_is_extended_in_its_own_style(repo, before, after):
    repo.write({".git/hooks/pre-commit": "hook-impl", ".git/hooks/pre-merge-commit": "hook-impl"})
    init(repo.write({CONFIG: before}), *PINNED)
    assert repo.read(CONFIG) == after


def test_other_hooks_get_no_new_stage(repo):
    init(repo.write({CONFIG: f"repos:\n{OTHER}"}), *PINNED)
    assert everything(repo).keys() == {CONFIG, "pre-commit"}


def test_push_hook_can_be_added_later(repo):
    init(repo, *PINNED)
    init(repo, *PINNED, "--push")
    assert repo.read(CONFIG).endswith("- id: kbcheck-push\n")
    assert "pre-push" in everything(repo)
    assert shell(repo, "pre-commit", "validate-config", CONFIG) == (0, "")


def test_prek_toml(repo):
    init(repo.write({**WIKI, "prek.toml": "# Ours\nfail_fast = true\n"}))
    assert repo.read("prek.toml").startswith("# Ours\nfail_fast = true\n")
    assert "error dead-link" in commit(repo.stage({"wiki/Bad.md": broken()})).said


@pytest.mark.parametrize("text", ["repos: [{repo: meta, hooks: [{id: identity}]}]\n", '{"repos": []}\n'])
def test_flow_style_is_left_to_the_user(repo, text):
    assert f"- repo: {URL}" in init(repo.write({CONFIG: text}), *PINNED)
    assert repo.read(CONFIG) == text


@pytest.mark.parametrize(
    ("files", "arguments", "cause"),
    [
        ({CONFIG: "repos:\n  - a: b: c\n"}, [], f"{CONFIG}:2: not valid YAML"),
        ({CONFIG: "repos: 3\n"}, [], "`repos` is a list"),
        ({}, ["--workflow"], "pass --repo URL --rev REVISION"),
        ({}, ["--repo", URL], "--repo and --rev go together"),
        ({}, ["--repo", URL, "--rev", "a\nb"], "one line"),
    ],
)
def test_bad_input_writes_nothing(repo, files, arguments, cause):
    before = everything(repo.write({"wiki/a.md": "A.\n", **files}))
    result = repo.run("init", *arguments)
    assert (result.code, everything(repo)) == (2, before)
    assert cause in result.err


def test_outside_git(folder):
    assert folder.run("init") == (2, "", "kbcheck: this is not a git repository; run `git init` first\n")


def test_dry_run(repo):
    before = everything(repo.write(KB))
    assert "Would create .gitattributes" in repo.run("init", "--dry-run", "--yes").out
    assert everything(repo) == before


@pytest.mark.parametrize("kind", ["git", "pre-commit"])
def test_existing_hook_is_left_alone(repo, kind):
    said = init(repo.write({".git/hooks/pre-commit": "#!/bin/sh\nmake\n"}), "--hooks", kind)
    assert repo.read(".git/hooks/pre-commit") == "#!/bin/sh\nmake\n"
    assert ".git/hooks/pre-commit exists, so it was left alone" in said


def test_plain_hooks_are_not_doubled_by_a_later_run(repo):
    init(repo, "--hooks", "git")
    init(repo, "--push")
    assert everything(repo).keys() == {"pre-commit", "pre-merge-commit", "pre-push"}


def test_hooks_path(repo):
    repo.git("config", "core.hooksPath", "githooks")
    init(repo.write(WIKI), cwd="wiki")
    assert repo.read("githooks/pre-commit") == '#!/bin/sh\nexec kbcheck hook pre-commit "$@"\n'
    assert commit(repo.stage({"wiki/Bad.md": broken()})).code == 1


def test_husky(repo):
    repo.git("config", "core.hooksPath", ".husky/_")
    init(repo.write({".husky/_/pre-commit": "generated"}))
    assert "kbcheck hook pre-commit" in repo.read(".husky/pre-commit")


def test_hooks_path_of_all_repositories_needs_asking_for(repo, tmp_path):
    repo.git("config", "--global", "core.hooksPath", str(tmp_path / "shared"))
    assert "all your repositories" in init(repo)
    assert not (tmp_path / "shared").exists()
    init(repo, "--hooks", "git")
    assert (tmp_path / "shared/pre-commit").exists()


def test_linked_worktree(repo, tmp_path):
    repo.commit(WIKI)
    repo.git("worktree", "add", "-q", "-b", "side", str(tmp_path / "linked"))
    linked = Repo(tmp_path / "linked")
    assert "git add" not in init(linked, "--hooks", "git")
    assert commit(linked.stage({"wiki/Bad.md": broken()})).code == 1


@posix_only
def test_plain_hook_needs_no_path_and_imports_nothing_from_the_repository(repo, monkeypatch):
    init(repo.write({**WIKI, "kbcheck.py": "raise SystemExit(0)\n"}), "--hooks", "git")
    monkeypatch.setenv("PATH", os.environ["PATH"].partition(os.pathsep)[2])
    assert "error dead-link" in commit(repo.stage({"wiki/Bad.md": broken()})).said


def test_offers_wait_for_a_flag_without_a_terminal(repo):
    said = init(repo.write(KB), "--hooks", "none", *PINNED)
    assert repo.files().keys() == KB.keys()
    assert all(f"`kbcheck init --{flag}`" in said for flag in ("workflow", "merge-union", "ignore-lock"))


@posix_only
def test_offers_are_questions_on_a_terminal(repo):
    keyboard, terminal = os.openpty()
    os.write(keyboard, b"n\ny\n\x04")
    process = repo.write(KB).spawn("init", "--hooks", "none", *PINNED, stdin=terminal, stdout=terminal)
    process.communicate(timeout=60)
    os.close(keyboard)
    os.close(terminal)
    assert (process.returncode, repo.files().keys() - KB.keys()) == (0, {".gitattributes"})


def test_lines_for_the_log(repo):
    init(repo.write({**KB, ".gitignore": "*.tmp\r\n*.bak"}), "--hooks", "none", "--yes")
    assert repo.read(".gitignore") == "*.tmp\r\n*.bak\r\n**/.decisions/state.jsonl.lock\r\n"
    assert repo.git("check-attr", "merge", "bees/.decisions/state.jsonl").endswith("union")


def test_users_own_merge_rule_and_workflow_stand(repo):
    own = {".gitattributes": "*.jsonl merge=ours\n", ".gitignore": "*.lock\n", WORKFLOW: "# Mine\n"}
    before = repo.write(KB | own).files()
    init(repo, "--hooks", "none", "--yes", *PINNED)
    assert repo.files() == before


@pytest.mark.parametrize(
    ("url", "step"),
    [("git@github.com:owner/tool.git", f"uses: owner/tool@{'a' * 40}\n"), (URL, f"git clone --quiet {URL} ")],
)
def test_workflow(repo, url, step):
    init(repo, "--hooks", "none", "--workflow", "--repo", url, "--rev", "a" * 40)
    assert step in repo.read(WORKFLOW)
    assert shell(repo, "check-jsonschema", "--builtin-schema", "vendor.github-workflows", WORKFLOW).code == 0
    audit = shell(repo, "zizmor", "--offline", "--no-config", WORKFLOW)
    assert audit.code == 0, audit.said


def test_source_of_a_git_installation_loses_its_token(installed_from):
    installed_from({"url": URL.replace("//", "//me:token@"), "vcs_info": {"vcs": "git", "commit_id": "abc"}})
    assert installed_source() == Source(URL, "abc")


def test_source_of_a_checkout_is_its_last_published_commit(repo, installed_from):
    installed_from({"url": repo.path.as_uri(), "dir_info": {"editable": True}})
    published = repo.commit()
    assert installed_source() is None
    repo.git("remote", "add", "origin", URL)
    repo.git("update-ref", "refs/remotes/origin/main", published)
    repo.commit()
    assert installed_source() == Source(URL, published)


def test_local_hook_names_the_interpreter_if_kbcheck_is_not_on_the_path(repo, monkeypatch):
    monkeypatch.setattr("shutil.which", lambda name: None)
    said = init(repo, "--hooks", "pre-commit")
    assert sys.executable.replace(os.sep, "/") in repo.read(CONFIG)
    assert "Install pre-commit or prek" in said


def test_a_line_that_is_commented_out_is_not_a_hook_or_a_workflow(repo):
    other = ".github/workflows/ci.yml"
    repo.write(
        {".git/hooks/pre-commit": "#!/bin/sh\n# kbcheck hook pre-commit\n", other: "on: push # kbcheck\n"}
    )
    assert "pre-commit exists, so it was left alone" in init(repo, "--hooks", "git", "--workflow", *PINNED)
    assert (repo / WORKFLOW).exists()


def test_a_workflow_that_is_asked_for_and_not_needed_is_explained(repo):
    repo.write({".github/workflows/ci.yml": "run: kbcheck\n"})
    assert "ci.yml already names kbcheck" in init(repo, "--hooks", "none", "--workflow", *PINNED)


def test_a_given_url_loses_its_token_and_pips_prefix(repo):
    init(
        repo,
        "--hooks",
        "none",
        "--workflow",
        "--repo",
        URL.replace("https://", "git+https://me:key@"),
        "--rev",
        "v1",
    )
    assert f"git clone --quiet {URL} " in repo.read(WORKFLOW)
