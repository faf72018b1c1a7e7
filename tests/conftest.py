import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.support import Repo

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def isolated(tmp_path_factory, monkeypatch):
    """No test sees the user's git settings or cache, or the hook or CI job that runs it."""
    for name in list(os.environ):
        if name.startswith(("GIT_", "GITHUB_", "PRE_COMMIT", "PREK_", "KBCHECK_")) or name.endswith("_COLOR"):
            monkeypatch.delenv(name)
    home = tmp_path_factory.mktemp("home")
    (home / "gitconfig").write_text(
        "[user]\nname = Test\nemail = test@example.invalid\n[init]\ndefaultBranch = main\n[gc]\nauto = 0\n"
        f"[core]\nexcludesFile = {(home / 'ignore').as_posix()}\n"
    )
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(home / "gitconfig"))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("KBCHECK_CACHE_DIR", str(home / "cache"))


@pytest.fixture
def folder(tmp_path):
    """A plain folder, outside git."""
    return Repo(tmp_path / "vault")


@pytest.fixture
def repo(folder):
    folder.git("init", "-q")
    return folder


@pytest.fixture(scope="session")
def tool():
    """Finds what `.ci/install-tools` installed: a program by its name, or a library as `node_modules/NAME`."""
    named = os.environ.get("TEST_TOOLS")
    tools = Path(named or Path.home() / ".cache/kbcheck-tools").absolute()

    def find(name):
        path = tools / (name if "/" in name else f"bin/{name}")
        if not path.exists():
            (pytest.fail if named else pytest.skip)(f"{name} is not in {tools}: run .ci/install-tools")
        return path

    return find
