import json
import os
import shutil
import sysconfig

import pytest
from ruamel.yaml import YAML

from tests.support import PROJECT

SHIPPED = ("pyproject.toml", "README.md", "LICENSE", "action.yml", ".pre-commit-hooks.yaml")


@pytest.fixture(scope="session")
def snapshot(tmp_path_factory):
    """What a release holds, as it is in the working tree now."""
    folder = tmp_path_factory.mktemp("snapshot")
    shutil.copytree(PROJECT / "kbcheck", folder / "kbcheck", ignore=shutil.ignore_patterns("__pycache__"))
    for name in SHIPPED:
        shutil.copyfile(PROJECT / name, folder / name)
    return folder


@pytest.fixture(scope="session")
def manager_home(tmp_path_factory):
    return tmp_path_factory.mktemp("managers")


@pytest.fixture(autouse=True)
def tools(isolated, monkeypatch, manager_home):
    """The programs of this environment come first, whether or not it is activated."""
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"])
    monkeypatch.setenv("PRE_COMMIT_HOME", str(manager_home / "pre-commit"))
    monkeypatch.setenv("PREK_HOME", str(manager_home / "prek"))
    monkeypatch.setenv("GIT_MERGE_AUTOEDIT", "no")
    monkeypatch.delenv("SKIP", raising=False)


@pytest.fixture(scope="session")
def manifest():
    return {hook["id"]: hook for hook in YAML(typ="safe").load(PROJECT / ".pre-commit-hooks.yaml")}


@pytest.fixture(scope="session")
def hook_config(manifest):
    """The manifest's own hooks, run from this environment so that none has to be built."""

    def config(*ids, **settings):
        hooks = [{**manifest[name], "language": "system", **settings} for name in ids]
        for hook in hooks:
            # prek takes this key in a manifest, and warns of it in a configuration.
            del hook["minimum_pre_commit_version"]
        return {".pre-commit-config.yaml": json.dumps({"repos": [{"repo": "local", "hooks": hooks}]})}

    return config
