"""The rarer events and inputs, under a stand-in that installs the Action once. `test_act.py` has a real runner."""

import json
import os
import re
import shutil
import sys

import pytest

from tests.hosts.runner import SEVERITIES, commands_in, markup_in, run_action
from tests.hosts.scenes import WIKI, broken, open_pull_request, page, posix_only, push_event
from tests.support import GOLDEN, Repo

pytestmark = posix_only
ZEROS = "0" * 40
GONE = "1" * 40


@pytest.fixture(scope="session")
def runner_temp(tmp_path_factory):
    """Shared, so that the Action installs itself once, as it does when one job uses it twice."""
    return tmp_path_factory.mktemp("runner temp")


@pytest.fixture
def origin(repo):
    repo.commit(WIKI)
    repo.commit({"wiki/Debt.md": broken("Debt")})
    return repo


@pytest.fixture
def clone(origin, tmp_path):
    def check_out(ref="HEAD", depth=1, folder="work"):
        """As actions/checkout does it."""
        work = Repo(tmp_path / folder)
        work.git("init", "-q")
        work.git("remote", "add", "origin", origin.path.as_uri())
        work.git("fetch", "-q", "--no-tags", *([f"--depth={depth}"] if depth else []), "origin", ref)
        work.git("checkout", "-q", "--detach", "FETCH_HEAD")
        return work

    return check_out


@pytest.fixture
def action(snapshot, runner_temp, tmp_path_factory):
    def run(work, name="workflow_dispatch", event=None, env=None, temp=runner_temp, **inputs):
        inputs = {key.replace("_", "-"): value for key, value in inputs.items()}
        env = {"GITHUB_SHA": work.git("rev-parse", "HEAD", check=False), **(env or {})}
        return run_action(
            snapshot, work.path, temp, tmp_path_factory.mktemp("step"), name, event or {}, inputs, env
        )

    return run


def test_annotations_are_on_the_pull_requests_own_lines(origin, clone, action):
    middle = "".join(f"Line {number}.\n" for number in range(9))
    origin.commit({"wiki/Frame.md": page("Frame", middle)})
    event = open_pull_request(
        origin,
        {"wiki/Frame.md": page("Frame", f"{middle}See [[Nowhere]].\n")},
        {"wiki/Frame.md": page("Frame", f"One.\nTwo.\n{middle}")},
    )
    job = action(clone("refs/pull/1/merge"), "pull_request", event)
    assert [found.place for found in job.annotations] == [("wiki/Frame.md", "13", "5")]
    assert "Frame.md?plain=1#L15" in job.summary


def test_pull_request_with_its_own_commit_checked_out(origin, clone, action):
    event = open_pull_request(origin, {"wiki/Bad.md": broken()}, {"wiki/Debt.md": None})
    event["pull_request"]["base"]["sha"] = origin.git("rev-parse", "main")
    job = action(
        clone("side"), "pull_request", event, {"GITHUB_SHA": origin.git("rev-parse", "refs/pull/1/merge")}
    )
    assert job.files == ["wiki/Bad.md"]


def test_pull_request_target_is_refused(clone, action):
    job = action(clone(), "pull_request_target")
    assert job.code == 2
    assert "Use `on: pull_request`" in job.annotations[0].message


@pytest.mark.parametrize(("before", "flags"), [(ZEROS, {"created": True}), (GONE, {"forced": True})])
def test_new_or_rewritten_branch_is_compared_with_the_default_branch(origin, clone, action, before, flags):
    open_pull_request(origin, {"wiki/Bad.md": broken()})
    job = action(clone("side"), "push", push_event(before, "side", **flags))
    assert job.files == ["wiki/Bad.md"]
    assert "where this left `main`" in job.log


def test_force_push_of_the_default_branch(origin, clone, action):
    before = origin.commit({"wiki/Frame.md": page("Frame")})
    origin.git("reset", "-q", "--hard", "HEAD~")
    origin.commit({"wiki/Bad.md": broken()})
    assert action(clone(), "push", push_event(before, forced=True)).files == ["wiki/Bad.md"]


@pytest.mark.parametrize(
    ("name", "event", "reason"),
    [
        ("push", push_event(GONE, forced=True), "can no longer be fetched"),
        ("push", push_event(ZEROS, created=True), "the ref is new"),
        ("push", push_event("--upload-pack=false"), "the ref is new"),
        ("merge_group", {"merge_group": {"base_sha": GONE}}, "the base could not be fetched"),
        ("workflow_dispatch", {}, "run has no base"),
    ],
)
def test_without_a_base_everything_is_checked_and_the_reason_given(clone, action, name, event, reason):
    job = action(clone(), name, event)
    assert (job.code, job.files) == (1, ["wiki/Debt.md"])
    assert reason in job.log
    assert reason in job.summary


def test_deleted_branch(clone, action):
    job = action(clone(), "push", push_event(GONE, "side", deleted=True))
    assert (job.code, job.outputs["errors"]) == (0, "0")


def test_merge_group(origin, clone, action):
    event = {"merge_group": {"base_sha": origin.git("rev-parse", "HEAD")}}
    origin.commit({"wiki/Bad.md": broken()})
    origin.commit()
    assert [found.place for found in action(clone(), "merge_group", event).annotations] == [
        ("wiki/Bad.md", "4", "5")
    ]


def test_full_clone_stays_full(origin, clone, action):
    open_pull_request(origin, {"wiki/Bad.md": broken()})
    work = clone("side", depth=0)
    assert action(work, "push", push_event(ZEROS, "side")).files == ["wiki/Bad.md"]
    assert work.git("rev-parse", "--is-shallow-repository") == "false"


def test_two_commits_deep_needs_no_remote(origin, clone, action):
    event = open_pull_request(origin, {"wiki/Bad.md": broken()})
    work = clone("refs/pull/1/merge", depth=2)
    work.git("remote", "remove", "origin")
    assert action(work, "pull_request", event).files == ["wiki/Bad.md"]


def test_checkout_without_git(folder, action):
    job = action(folder.write({**WIKI, "wiki/Bad.md": broken()}), "push", push_event(GONE))
    assert job.files == ["wiki/Bad.md"]
    assert "not a git repository" in job.log


def test_checkout_of_another_user(clone, action):
    assert action(clone(), env={"GIT_TEST_ASSUME_DIFFERENT_OWNER": "1"}).files == ["wiki/Debt.md"]


def test_checkout_in_a_sub_path(clone, action, tmp_path):
    clone(folder="work/inner")
    assert action(Repo(tmp_path / "work"), working_directory="inner/wiki").files == ["wiki/Debt.md"]


@pytest.mark.parametrize("paths", ["wiki/A b.md\nwiki/c.md", "'wiki/A b.md' ./wiki/c.md"])
def test_paths_and_working_directory(origin, clone, action, paths):
    origin.commit({f"kb/wiki/{name}.md": broken(name, f"No {name}") for name in ("A b", "c", "d")})
    job = action(clone(), paths=paths, working_directory="kb", scope="all", fail_on="never")
    assert (job.code, job.files) == (0, ["kb/wiki/A b.md", "kb/wiki/c.md"])
    assert "`cd kb && kbcheck --fail-on never 'wiki/A b.md' " in job.summary


def test_sarif_holds_old_findings_too_and_args_can_ask_for_more(origin, clone, action):
    event = push_event(origin.git("rev-parse", "HEAD"))
    origin.commit({"wiki/Bad.md": broken()})
    work = clone()
    job = action(work, "push", event, sarif_file="out/kb.sarif", args="--format json --output found.json")
    assert job.files == ["wiki/Bad.md"]
    assert len(json.loads(work.read("out/kb.sarif"))["runs"][0]["results"]) == 2
    assert len(json.loads(work.read("found.json"))["findings"]) == 1


@pytest.mark.parametrize(
    ("inputs", "cause"),
    [
        ({"scope": "change"}, "did you mean `changed`?"),
        ({"fail_on": "warn"}, "input `fail-on`: `warn` is not one of"),
        ({"args": "--select 'dead-link"}, "input `args`: no closing quotation"),
        ({"args": "--nonsense"}, "unknown option --nonsense"),
        ({"paths": "$(touch${IFS}made)"}, "no such file or folder"),
        ({"working_directory": "absent"}, "absent: no such folder"),
    ],
)
def test_bad_input(origin, clone, action, inputs, cause):
    work = clone()
    job = action(work, "push", push_event(origin.git("rev-parse", "HEAD~")), **inputs)
    assert job.code == 2
    assert cause in job.annotations[0].message
    assert work.git("status", "--porcelain") == ""


def test_names_and_text_stay_text(origin, clone, action):
    names = ["wiki/a,b: 100%0A é.md", "wiki/x\n::error::forged.md", "wiki/##[error]<img src=x>|`.md"]
    body = (
        "::error::forged [[##[error]forged]]\n  ::add-mask::forged [[<b>forged @forged]]\r::error::forged\n"
    )
    origin.commit(
        {"wiki/Debt.md": None, **{name: page(f"Page {n}", f"{body}{n}\n") for n, name in enumerate(names)}}
    )
    job = action(clone())
    assert {command.name for command in commands_in(job.log)} <= {"group", "endgroup", *SEVERITIES}
    assert set(job.files) == set(names)
    markup = markup_in(job.summary)
    assert "forged" not in markup["text"]
    assert [html for html in markup["html"] if "details" not in html] == []


def test_patch_cannot_issue_commands(origin, clone, action):
    origin.commit({"wiki/Frame.md": page("Frame", "::error::forged\n", "up: [[Hive]]\n")})
    job = action(clone(), args="--diff --unsafe-fixes")
    assert '+up: "[[Hive]]"' in job.log
    assert (job.code, job.annotations) == (1, [])


def test_python_files_of_the_checked_repository_are_not_run(origin, clone, action):
    origin.commit(dict.fromkeys(["kbcheck/__init__.py", "json.py", "ensurepip.py"], "raise SystemExit(9)\n"))
    assert action(clone(), env={"PYTHONPATH": "."}).files == ["wiki/Debt.md"]


def test_without_python_it_says_what_to_add(clone, action, tmp_path):
    tools = Repo(tmp_path / "tools").path
    for name in ("bash", "cksum", "cut"):
        os.symlink(shutil.which(name), tools / name)
    job = action(clone(), env={"PATH": str(tools)}, temp=tools)
    assert job.code == 2
    assert "actions/setup-python" in job.annotations[0].message


def test_python_is_taken_from_the_tool_cache(clone, action, tmp_path):
    """It stops at making the environment, which is enough to show the choice."""
    temp = Repo(tmp_path / "temp")
    for name in ("bash", "cksum", "cut"):
        os.symlink(shutil.which(name), temp / name)
    script = f'#!/bin/sh\n[ "$2" = -c ] && exec "{sys.executable}" "$@"\necho "chosen: $*"; exit 7\n'
    (temp.write({"tools/Python/3.12.1/x64/bin/python": script}) / "tools/Python/3.12.1/x64/bin/python").chmod(
        0o755
    )
    job = action(clone(), env={"PATH": str(temp.path)}, temp=temp.path)
    assert job.code == 7
    assert "chosen: -I -m venv" in job.log


def test_a_python_with_the_accelerators_wheels_is_preferred_to_a_newer_one(clone, action, tmp_path):
    temp = Repo(tmp_path / "temp")
    for name in ("bash", "cksum", "cut"):
        os.symlink(shutil.which(name), temp / name)
    for name, minor in (("python3", 15), ("python", 10), ("tools/Python/3.12.1/x64/bin/python", 12)):
        probe = f'exec "{sys.executable}" -c "import sys; sys.version_info = (3, {minor})\n$3"'
        temp.write({name: f'#!/bin/sh\n[ "$2" = -c ] && {probe}\nexit {minor}\n'})
        (temp / name).chmod(0o755)
    work = clone()
    assert action(work, env={"PATH": str(temp.path)}, temp=temp.path).code == 12
    shutil.rmtree(temp / "tools")
    assert action(work, env={"PATH": str(temp.path)}, temp=temp.path).code == 15


def test_an_accelerator_without_a_wheel_is_left_out(snapshot, clone, tmp_path):
    copy = Repo(tmp_path / "action").copy(snapshot)
    unknown = re.sub(
        r"pyahocorasick==[^\"]*", "pyahocorasick<0; python_version > '3'", copy.read("pyproject.toml")
    )
    copy.write({"pyproject.toml": unknown})
    temp, files = Repo(tmp_path / "temp").path, Repo(tmp_path / "files").path
    job = run_action(copy.path, clone().path, temp, files, "workflow_dispatch", {}, {}, {})
    assert "without the native accelerators" in job.log
    assert job.files == ["wiki/Debt.md"]


def test_demo_as_this_repositorys_workflow_runs_it(repo, action):
    Repo(repo / "golden/demo").copy(GOLDEN / "demo")
    repo.commit()
    job = action(repo, paths="golden/demo", scope="all")
    assert (job.code, job.outputs) == (0, {"errors": "0", "warnings": "4", "notices": "1"})


def merge_main_into_side(origin):
    event = open_pull_request(origin, {"wiki/Mine.md": page("Mine")})
    origin.git("checkout", "-q", "side")
    origin.git("merge", "-q", "main")
    origin.commit({"wiki/Bad.md": broken()})
    return event["pull_request"]


def test_a_push_does_not_answer_for_what_it_merges_from_the_default_branch(origin, clone, action):
    before = merge_main_into_side(origin)["head"]["sha"]
    assert action(clone("side"), "push", push_event(before, "side")).files == ["wiki/Bad.md"]


def test_a_pull_requests_own_commit_does_not_answer_for_a_base_newer_than_the_events(origin, clone, action):
    request = merge_main_into_side(origin)
    request["base"]["ref"], request["head"]["sha"] = "main", origin.git("rev-parse", "side")
    assert action(clone("side"), "pull_request", {"pull_request": request}).files == ["wiki/Bad.md"]


def test_sarif_is_written_beside_a_patch_too(clone, action):
    action(work := clone(), args="--diff", sarif_file="out.sarif")
    assert len(json.loads(work.read("out.sarif"))["runs"][0]["results"]) == 1
