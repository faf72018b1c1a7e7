"""The Action under a real runner: nektos act, on this machine, in a network namespace with no route."""

import json
import os
import subprocess
import sys
import tomllib
from typing import NamedTuple

import pytest

from tests.hosts.runner import SEVERITIES, markup_in
from tests.hosts.scenes import WIKI, broken, open_pull_request, page, push_event
from tests.support import PROJECT, Repo

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs network namespaces")

# At every start act opens a socket to a public address, to learn its own. So it never runs without this.
NO_NETWORK = ("unshare", "--net", "--map-root-user")
OFFLINE = (
    *("--platform", "ubuntu-latest=-self-hosted", "--action-offline-mode", "--no-cache-server"),
    *("--cache-server-addr", "127.0.0.1", "--artifact-server-addr", "127.0.0.1"),
    *("--container-daemon-socket", "-", "--use-gitignore=false", "--secret", "GITHUB_TOKEN=unused"),
)
URL = "https://git.example/kbcheck.git"


class ActJob(NamedTuple):
    result: str
    annotations: list
    """The properties of each, as the runner read them."""
    outputs: dict
    summary: str


def job_in(log):
    entries = [json.loads(line) for line in log.splitlines()]
    # The Action is the workflow's third step, and its own steps come under that number.
    of_action = [entry for entry in entries if entry.get("stepID") == ["2"]]
    return ActJob(
        "".join(entry.get("jobResult", "") for entry in entries),
        [entry["kvPairs"] for entry in entries if entry.get("command") in SEVERITIES],
        {entry["name"]: entry["arg"] for entry in of_action if entry.get("command") == "set-output"},
        "".join(entry["content"] for entry in of_action if entry.get("command") == "summary"),
    )


@pytest.fixture(scope="session")
def wheels(tool, tmp_path_factory):
    tool("act")
    folder = tmp_path_factory.mktemp("wheels")
    needed = tomllib.loads((PROJECT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    download = ["pip", "download", "--quiet", "--only-binary=:all:", "--dest", folder, *needed]
    subprocess.run([sys.executable, "-m", *download], check=True, capture_output=True)
    return folder


@pytest.fixture
def origin(repo):
    repo.commit(WIKI)
    repo.commit({"wiki/Debt.md": broken("Debt")})
    return repo


@pytest.fixture
def act(tool, wheels, snapshot, origin, tmp_path):
    """Runs the workflow that `init` writes. act copies the clone in place of actions/checkout."""
    release = Repo(tmp_path / "release").copy(snapshot)
    release.git("init", "-q")
    pinned = "--repo", URL, "--rev", release.commit()
    assert origin.run("init", "--hooks", "none", "--no-infer", "--workflow", *pinned).code == 0
    origin.commit()
    home = Repo(tmp_path / "home").write({".gitconfig": f'[url "{release.path}"]\ninsteadOf = {URL}\n'})

    def run(name, event, ref="HEAD", *depth):
        work = Repo(tmp_path / "work")
        work.git("init", "-q")
        work.git("remote", "add", "origin", origin.path.as_uri())
        work.git("fetch", "-q", "--no-tags", *depth, "origin", ref)
        work.git("checkout", "-q", "-b", "job", "FETCH_HEAD")
        (tmp_path / "event.json").write_text(json.dumps(event))
        variables = (
            f"--env=PIP_FIND_LINKS={wheels}",
            "--env=PIP_NO_INDEX=1",
            "--env=GITHUB_REPOSITORY=owner/notes",
        )
        done = subprocess.run(
            [
                *NO_NETWORK,
                tool("act"),
                name,
                "--json",
                "--eventpath",
                tmp_path / "event.json",
                *OFFLINE,
                *variables,
            ],
            cwd=work.path,
            env={"PATH": os.environ["PATH"], "HOME": str(home.path), "ACT_DISABLE_VERSION_CHECK": "1"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
        job = job_in(done.stdout)
        assert job.summary, done.stdout + done.stderr
        return job

    return run


def test_a_push_that_brings_nothing_in_passes_over_old_debt(origin, act):
    before = origin.git("rev-parse", "HEAD")
    origin.commit({"wiki/Frame.md": page("Frame", "Wood, wire and wax.\n")})
    job = act("push", push_event(before))
    assert job[:3] == ("success", [], {"errors": "0", "warnings": "0", "notices": "0"})


def test_a_push_of_several_commits_in_a_shallow_checkout(origin, act):
    before = origin.git("rev-parse", "HEAD")
    origin.commit({"wiki/Frame.md": None})
    origin.commit({"wiki/Debt.md": broken("Debt") + "More.\n"})
    job = act("push", push_event(before), "HEAD", "--depth=1")
    assert job.result == "failure"
    assert [(found["file"], found["col"], found["title"]) for found in job.annotations] == [
        ("wiki/Hive.md", "12", "kbcheck (dead-link)"),
        ("wiki/Debt.md", "5", "kbcheck (dead-link, not new)"),
    ]


def test_a_pull_request_answers_for_its_own_changes_alone(origin, act):
    event = open_pull_request(origin, {"wiki/Bad.md": broken()})
    job = act("pull_request", {**event, "number": 1}, "refs/pull/1/merge", "--depth=1")
    place = {"file": "wiki/Bad.md", "line": "4", "endLine": "4", "col": "5", "endColumn": "16"}
    assert job[:3] == (
        "failure",
        [{**place, "title": "kbcheck (dead-link)"}],
        {"errors": "1", "warnings": "0", "notices": "0"},
    )
    url = f"https://github.com/owner/notes/blob/{origin.git('rev-parse', 'refs/pull/1/merge')}/wiki/Bad.md"
    assert f"{url}?plain=1#L4" in markup_in(job.summary)["links"]
    assert f"`kbcheck --from-ref {origin.git('rev-parse', 'main')[:12]}`" in job.summary
