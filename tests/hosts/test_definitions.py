"""The files that hosts read, as the hosts' own checkers see them."""

import pytest

from kbcheck.setup.managed_hooks import entry_for
from tests.hosts.scenes import shell
from tests.support import PROJECT

WORKFLOW = PROJECT / ".github/workflows/ci.yml"


@pytest.mark.parametrize(
    "command",
    [
        ("check-jsonschema", "--builtin-schema", "vendor.github-actions", PROJECT / "action.yml"),
        ("check-jsonschema", "--builtin-schema", "vendor.github-workflows", WORKFLOW),
        ("zizmor", "--offline", "--no-config", "--persona", "pedantic", PROJECT / "action.yml"),
        (
            "zizmor",
            "--offline",
            "--min-severity=medium",
            "--config",
            PROJECT / ".github/zizmor.yml",
            WORKFLOW,
        ),
        ("pre-commit", "validate-manifest", PROJECT / ".pre-commit-hooks.yaml"),
        ("prek", "validate-manifest", PROJECT / ".pre-commit-hooks.yaml"),
    ],
    ids=lambda command: f"{command[0]}-{command[-1].name}",
)
def test_checker_accepts(repo, command):
    done = shell(repo, *command)
    assert done.code == 0, done.said


def test_local_hooks_of_init_are_the_manifests(manifest):
    for hook in entry_for(["kbcheck", "kbcheck-push"], None)["hooks"]:
        expected = {**manifest[hook["id"]], "language": "system"}
        del expected["description"], expected["minimum_pre_commit_version"]
        assert hook == expected
