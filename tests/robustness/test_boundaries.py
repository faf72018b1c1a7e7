"""Nothing is read from outside the repository, and nothing in it is run."""

import os
import subprocess
import sys
import sysconfig

import pytest

from kbcheck.kb.log import STATE_LOG
from tests.support import BAD_IBAN, CONTRACT

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs symlinks and a shell")

SECRET = f"[[secret-words]] IBAN {BAD_IBAN}\n"


@pytest.fixture
def outside(tmp_path):
    (tmp_path / "outside").mkdir()
    (tmp_path / "outside" / "secret.md").write_text(SECRET)
    return tmp_path / "outside"


def both_scopes(repo, *arguments):
    repo.stage()
    return [repo.run(*scope, *arguments) for scope in ([], ["--staged"])]


@pytest.mark.parametrize("absolute", [False, True])
@pytest.mark.parametrize("name", ["raw/a.md", "topic.yaml", STATE_LOG, "kbcheck.toml"])
def test_a_symlink_that_leaves_is_reported_and_not_read(repo, outside, name, absolute):
    link = repo.write({"raw/b.md": "B.\n", ".decisions/x": ""}) / name
    link.symlink_to(
        outside / "secret.md" if absolute else os.path.relpath(outside / "secret.md", link.parent)
    )
    for result in both_scopes(repo):
        assert "it is a symlink that leaves the repository" in result.out + result.err
        assert "secret-words" not in result.out + result.err


def test_an_ignored_configuration_is_not_read_through_a_symlink_either(repo, outside):
    (outside / "settings.toml").write_text("secret-words = 1\n")
    (repo.write({".gitignore": "kbcheck.toml\n", "a.md": ""}) / "kbcheck.toml").symlink_to(
        outside / "settings.toml"
    )
    assert "secret-words" not in repo.run().err


def test_a_symlink_into_gits_own_folder_is_not_read(repo):
    (repo.write({".git/notes": SECRET, "wiki/b.md": ""}) / "wiki/a.md").symlink_to("../.git/notes")
    assert not any("secret-words" in result.out for result in both_scopes(repo))


def test_a_symlinked_folder_is_not_entered_and_links_into_it_are_not_dead(repo, outside):
    (repo.write({"wiki/a.md": "[x](shared/secret.md) [[wiki/shared/other]]\n"}) / "wiki/shared").symlink_to(
        outside
    )
    assert [result.out.splitlines()[-1] for result in both_scopes(repo, "--ignore", "orphan")] == [
        "No findings"
    ] * 2


def test_a_tracked_folder_that_became_a_symlink_is_not_entered(repo, outside):
    repo.commit({"wiki/a.md": "", "wiki/sub/secret.md": "Harmless.\n"})
    (repo / "wiki/sub/secret.md").unlink()
    (repo / "wiki/sub").rmdir()
    (repo / "wiki/sub").symlink_to(outside)
    assert "secret-words" not in repo.run().out


def test_a_symlink_inside_is_read_and_is_no_duplicate(repo):
    (repo.write({"wiki/a.md": "[[gone]]\n"}) / "wiki/b.md").symlink_to("a.md")
    (repo / "wiki/loop.md").symlink_to("loop.md")
    repo.stage()
    for scope in ([], ["--staged"]):
        found = repo.found(None, *scope, "--ignore", "orphan", fields=("path", "rule"))
        assert found == [
            ("wiki/a.md", "dead-link"),
            ("wiki/b.md", "dead-link"),
            ("wiki/loop.md", "unreadable"),
        ]


def test_a_symlink_checked_out_as_a_plain_file_is_followed(repo):
    (repo.write({"wiki/a.md": "[[gone]]\n"}) / "wiki/b.md").symlink_to("a.md")
    repo.commit()
    repo.git("config", "core.symlinks", "false")
    repo.write({"wiki/b.md": None}).git("checkout", ".")
    assert repo.read("wiki/b.md") == "a.md"
    assert repo.found("dead-link", fields="path") == ["wiki/a.md", "wiki/b.md"]


def test_links_rows_and_vault_roots_cannot_reach_outside(repo, outside):
    page = "---\nsources: [../../outside/secret.md]\n---\n[[../../outside/secret#x]] [x](../../outside/secret.md#x)\n"
    repo.write({"topic.yaml": CONTRACT, "raw/a.md": page, "kb.toml": '[vault]\nroot = "../"\n'})
    repo.judge("raw/a.md", path="../outside/secret.md")
    (outside / "CLAUDE.md").write_text("")
    with_file = both_scopes(repo, "--no-cache")
    (outside / "secret.md").unlink()
    assert both_scopes(repo, "--no-cache") == with_file


def test_nothing_in_the_repository_is_imported_or_run(repo, tmp_path):
    trap = f"open({str(tmp_path / 'ran')!r}, 'w')\n"
    modules = ["json", "argparse", "sqlite3", "pathspec", "tomllib", "sitecustomize", "kbcheck/__init__"]
    repo.write({f"{module}.py": trap for module in modules})
    repo.write(
        {"wiki/a.md": f"---\na: !!python/object/apply:os.system ['touch {tmp_path}/ran']\n---\n[[gone]]\n"}
    )
    repo.stage({"kbcheck.toml": 'exclude = ["x"]\n', ".gitattributes": "*.md diff=trap\n"})
    for setting in ("core.fsmonitor", "diff.external", "diff.trap.textconv"):
        repo.git("config", setting, f"touch {tmp_path}/ran #")
    command = os.path.join(sysconfig.get_path("scripts"), "kbcheck")
    for scope in ([], ["--staged"]):
        assert (
            "gone" in subprocess.run([command, *scope], cwd=repo.path, capture_output=True, text=True).stdout
        )
    assert not (tmp_path / "ran").exists()
