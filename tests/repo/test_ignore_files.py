import random
import subprocess

import pytest

from kbcheck.repo.git import Git
from kbcheck.repo.ignore_files import IgnoreFiles

PIECES = ("a", "raw", ".md", "é", "*", "**", "?", "/", "[ab]", "[!a]", "\\#", "\\ ", " ", "!", "#")
NAMES = ("a", "b", "raw", "a.md", "raw.md", "é.md", "#a", "a b", "aa")


@pytest.mark.parametrize("seed", range(12))
def test_a_path_is_ignored_exactly_when_git_says_so(repo, seed):
    chance = random.Random(seed)
    for name in (".gitignore", "raw/.gitignore", ".git/info/exclude"):
        lines = ("".join(chance.choices(PIECES, k=chance.randint(1, 4))) for _ in range(2))
        file = repo.path / name
        file.parent.mkdir(exist_ok=True)
        file.write_bytes((chance.choice(["", "\ufeff"]) + chance.choice(["\n", "\r\n"]).join(lines)).encode())
    paths = {"/".join(chance.choices(NAMES, k=chance.randint(1, 3))) for _ in range(150)}
    command = ["git", "check-ignore", "--stdin", "-z", "--no-index"]
    said = subprocess.run(command, cwd=repo.path, input="\0".join(paths).encode(), capture_output=True).stdout
    git = Git(str(repo.path))
    try:
        assert set(filter(git.is_ignored, paths)) == set(said.decode().split("\0")[:-1])
    finally:
        git.close()


def test_the_usual_patterns_leave_no_doubt_about_a_page(tmp_path):
    (tmp_path / ".gitignore").write_text(
        "# Editors\n.DS_Store\n*~\n\n*.py[cod]\nlib/\n/raw/*\n!/raw/.gitkeep\n"
    )
    files = IgnoreFiles(str(tmp_path), str(tmp_path / "exclude"))
    assert not files.may_ignore("wiki/Hive.md")
    assert not files.may_ignore("wiki/calibration.md")
    assert files.may_ignore("raw/talk.md")
