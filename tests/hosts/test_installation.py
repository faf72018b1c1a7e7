"""kbcheck installed outside the checkout. These tests build environments, so they need a package index."""

import json
import os
import shutil
import sys
import sysconfig
import venv

import pytest

from tests.hosts.scenes import commit, commit_unchecked, shell
from tests.support import BAD_IBAN, CONTRACT, GOLDEN, Repo, article, source

FIVE_RULES = {"unclassified", "stale-judgment", "key-conflict", "unlinked-mention", "invalid-fact"}


@pytest.fixture
def release(snapshot, tmp_path):
    released = Repo(tmp_path / "release").copy(snapshot)
    released.git("init", "-q")
    released.commit()
    return released


def rules_found_in_the_demo(program, tmp_path):
    done = shell(Repo(tmp_path / "demo").copy(GOLDEN / "demo"), program, "--format", "json")
    assert done.code == 0, done.said
    return {finding["rule"] for finding in json.loads(done.said)["findings"]}


def test_wheel(release, tmp_path):
    built = shell(release, sys.executable, "-m", "build", "--wheel")
    assert built.code == 0, built.said
    home = str(tmp_path / "venv")
    venv.create(home, symlinks=os.name != "nt")
    scripts = sysconfig.get_path("scripts", "venv", {"base": home})
    (wheel,) = (release / "dist").iterdir()
    python = shutil.which("python", path=scripts)
    installed = shell(
        release, sys.executable, "-m", "pip", "--python", python, "install", "--no-compile", wheel
    )
    assert installed.code == 0, installed.said
    assert rules_found_in_the_demo(shutil.which("kbcheck", path=scripts), tmp_path) == FIVE_RULES


def test_pre_commit_installs_it_from_a_git_url_and_guards_a_kb_topic(release, repo, tmp_path, monkeypatch):
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "store"))
    topic = {
        "topic.yaml": CONTRACT,
        "wiki/concepts/Smoker.md": article("Smoker", "It calms bees.\n"),
        "wiki/concepts/Inspection.md": article("Inspection", "Light the puffer can first.\n"),
    }
    commit_unchecked(repo.write(topic).judge("wiki/concepts/Smoker.md", "wiki/concepts/Inspection.md"))
    result = repo.run("init", "--repo", release.path.as_uri(), "--rev", release.git("rev-parse", "HEAD"))
    assert result.code == 0, result.err
    commit_unchecked(repo)

    done = commit(repo.stage({"wiki/concepts/Dues.md": article("Dues", f"Pay to IBAN {BAD_IBAN}.\n")}))
    assert done.code == 1
    assert "error invalid-fact" in done.said, done.said

    done = commit(repo.stage({"wiki/concepts/Dues.md": None, "raw/new.md": source("Fresh notes.\n")}))
    assert done.code == 0
    assert "raw/new.md:1:1: warning unclassified" in done.said

    aliased = article("Smoker", "It calms bees.\n", "aliases: [puffer can]\n")
    done = commit(repo.stage({"wiki/concepts/Smoker.md": aliased}))
    assert done.code == 0
    assert "wiki/concepts/Inspection.md:12:11: notice unlinked-mention" in done.said

    (program,) = (tmp_path / "store").glob(
        "repo*/py_env-*/bin/kbcheck" if os.name != "nt" else "**/kbcheck.exe"
    )
    assert rules_found_in_the_demo(program, tmp_path) == FIVE_RULES
