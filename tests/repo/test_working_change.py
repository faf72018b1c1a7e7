"""`--changed` gives what `git add -A` and `--staged` would, and leaves git as it is."""

import os
import sys
from contextlib import chdir

import pytest

import kbcheck
from tests.hosts.scenes import posix_only

PROSE = "The colony keeps its brood warm through the winter by clustering around the queen.\n"
WIKI = {
    "wiki/Hive.md": f"# Hive\n\n{PROSE}\nSee [[Smoker]] and ![[frame.png]].\n",
    "wiki/Smoker.md": "# Smoker\n\nIt calms a [[Hive]]. [[Old debt]]\n",
    "wiki/Yard.md": "# Yard\n\nEach [[Hive]] stands on a pallet.\n",
    "wiki/frame.png": b"\x89PNG one",
}
FIELDS = ("path", "subject", "new")
ROT13 = "tr A-Za-z N-ZA-Mn-za-m"


def dead(repo, *arguments):
    return repo.found("dead-link", "--changed", *arguments, fields=FIELDS)


def git_files(repo):
    return {file: file.read_bytes() for file in (repo / ".git").rglob("*") if file.is_file()}


@pytest.mark.parametrize(
    "edits",
    [
        {"wiki/Smoker.md": WIKI["wiki/Smoker.md"] + "[[Gone]]\n"},
        {"wiki/Hive.md": None},
        {"wiki/Hive.md": None, "wiki/deep/Beehive.md": WIKI["wiki/Hive.md"]},
        {"wiki/Hive.md": None, "wiki/Beehive.md": WIKI["wiki/Hive.md"] + "More.\n"},
        {"wiki/Smoker.md": None, "wiki/tools/Smoker.md": WIKI["wiki/Smoker.md"]},
        {"wiki/frame.png": None, "wiki/comb.png": WIKI["wiki/frame.png"]},
        pytest.param(
            {'wiki/new "é"\n.md': "[[Gone]] ![[new.png]]\r\n", "wiki/new.png": b"two"}, marks=posix_only
        ),
        {"wiki/New.md": "[[Gone]]\n", ".gitignore": "New.md\n"},
        {"wiki/New.md": b"caf\xe9 [[Gone]]\n", "kbcheck.toml": 'ignore = ["orphan"]\n'},
    ],
)
@pytest.mark.parametrize("object_format", ["sha1", "sha256"])
def test_it_equals_staging_everything(folder, edits, object_format):
    folder.git("init", "-q", f"--object-format={object_format}")
    folder.commit(WIKI)
    before = git_files(folder.write(edits))
    changed = folder.findings(None, "--changed")
    assert git_files(folder) == before
    assert folder.stage().findings(None, "--changed") == changed
    assert folder.findings(None, "--staged") == changed


def test_the_disk_counts_and_not_the_index(repo):
    repo.commit(WIKI)
    repo.stage({"wiki/Yard.md": "[[Staged]]\n", "wiki/Added.md": "[[Gone]]\n"})
    repo.write({"wiki/Yard.md": WIKI["wiki/Yard.md"], "wiki/Added.md": None})
    repo.git("rm", "-q", "--cached", "wiki/Hive.md")
    os.utime(repo / "wiki/Smoker.md", (1, 1))
    os.utime(repo / "wiki/frame.png", (1, 1))
    assert repo.run("--changed").out == "No findings\n"


def test_before_the_first_commit(repo):
    repo.stage({"wiki/a.md": "[[Gone]] [[b]]\n"}).write({"wiki/b.md": "[[Lost]] [[a]]\n"})
    assert dead(repo) == [("wiki/a.md", "Gone", True), ("wiki/b.md", "Lost", True)]


def test_in_a_conflicted_merge_new_means_in_neither_parent(repo):
    repo.commit(WIKI)
    repo.git("checkout", "-qb", "side")
    repo.commit({"wiki/Yard.md": "[[Hive]] [[Theirs]]\n", "wiki/Side.md": "[[Aside]]\n"})
    repo.git("checkout", "-q", "main")
    repo.commit({"wiki/Yard.md": "[[Hive]] [[Ours]]\n"})
    repo.git("merge", "side", check=False)
    repo.write({"wiki/Yard.md": repo.read("wiki/Yard.md") + "[[Neither]]\n"})
    assert [(subject, new) for _, subject, new in dead(repo)] == [
        ("Ours", False),
        ("Theirs", False),
        ("Neither", True),
    ]


def test_converted_line_ends_are_no_change_and_a_fix_keeps_them(repo):
    repo.git("config", "core.autocrlf", "true")
    repo.commit(WIKI)
    repo.write({name: text.replace("\n", "\r\n") for name, text in WIKI.items() if name.endswith(".md")})
    assert repo.run("--changed").out == "No findings\n"
    (repo / "wiki/Hive.md").rename(repo / "wiki/Beehive.md")
    assert repo.run("--changed", "--fix", "--unsafe-fixes", "--select", "dead-link").code == 0
    assert repo.read("wiki/Yard.md") == "# Yard\r\n\r\nEach [[Beehive|Hive]] stands on a pallet.\r\n"


@pytest.mark.skipif(sys.platform == "win32", reason="the filter is a Unix command")
def test_pages_under_a_filter_are_read_as_they_are_checked_out(repo):
    repo.git("config", "filter.secret.clean", ROT13)
    repo.git("config", "filter.secret.smudge", ROT13)
    repo.commit({**WIKI, ".gitattributes": "*.md filter=secret\n"})
    os.utime(repo / "wiki/Smoker.md", (1, 1))
    assert repo.run("--changed").out == "No findings\n"
    repo.write({"wiki/Smoker.md": WIKI["wiki/Smoker.md"] + "[[Gone]]\n", "wiki/New.md": "[[Lost]]\n"})
    (repo / "wiki/Hive.md").rename(repo / "wiki/Beehive.md")
    assert dead(repo) == [
        ("wiki/New.md", "Lost", True),
        ("wiki/Smoker.md", "Hive", True),
        ("wiki/Smoker.md", "Old debt", False),
        ("wiki/Smoker.md", "Gone", True),
        ("wiki/Yard.md", "Hive", True),
    ]


def test_a_fix_mends_what_the_change_broke_and_no_old_debt_elsewhere(repo):
    repo.commit({**WIKI, "wiki/Veil.md": f"# Veil\n\n{PROSE[::-1]}", "wiki/Yard.md": "[[Hive]] [[Veil]]\n"})
    repo.git("mv", "wiki/Veil.md", "wiki/Hood.md")
    repo.commit()
    (repo / "wiki/Hive.md").rename(repo / "wiki/Beehive.md")
    repo.run("--changed", "--fix", "--unsafe-fixes")
    assert repo.read("wiki/Yard.md") == "[[Beehive|Hive]] [[Veil]]\n"
    assert repo.git("diff", "--cached") == ""


@pytest.mark.skipif(sys.platform == "win32", reason="needs symlinks")
def test_symlinks_and_nested_repositories(repo, tmp_path):
    repo.commit(WIKI)
    (tmp_path / "outside.md").write_text("[[Secret]]\n")
    (repo / "wiki/Out.md").symlink_to(tmp_path / "outside.md")
    (repo / "wiki/Twin.md").symlink_to("Yard.md")
    repo.write({"wiki/Yard.md": "[[Gone]] [x](inner/x.md)\n", "wiki/inner/x.md": "[[Unseen]]\n"})
    repo.git("-C", "wiki/inner", "init", "-q")
    assert dead(repo) == [("wiki/Twin.md", "Gone", True), ("wiki/Yard.md", "Gone", True)]
    assert repo.found("unreadable", "--changed", fields="path") == ["wiki/Out.md"]


def test_what_a_sparse_checkout_leaves_out_is_not_deleted(repo):
    repo.commit({**WIKI, "wiki/far/Shed.md": "A shed.\n"})
    repo.git("sparse-checkout", "set", "wiki/near")
    assert not (repo / "wiki/far").exists()
    assert dead(repo.write({"wiki/Yard.md": "[[Shed]] [[Gone]]\n"})) == [("wiki/Yard.md", "Gone", True)]


def test_staged_says_when_only_the_disk_differs(repo):
    repo.commit(WIKI)
    assert "--changed" not in repo.run("--staged").out
    assert "`kbcheck --changed`" in repo.write({"wiki/New.md": "New.\n"}).run("--staged").out
    assert "nothing is staged" not in repo.stage().write({"wiki/Yard.md": ""}).run("--staged").out


def test_from_python(repo):
    repo.commit(WIKI)
    with chdir(repo.write({"wiki/Yard.md": "[[Gone]]\n"}).path):
        assert [found.subject for found in kbcheck.check(changed=True, select=["dead-link"])] == ["Gone"]
        with pytest.raises(kbcheck.KbcheckError, match="`staged` and `changed`"):
            kbcheck.check(changed=True, staged=True)
    assert repo.run("--changed", "--staged").code == 2


@pytest.mark.skipif(sys.platform == "win32", reason="the filter is a Unix command")
def test_a_moved_attachment_is_known_by_the_id_that_git_would_give_it(repo):
    repo.git("config", "filter.lfs.clean", "git hash-object --stdin")
    repo.commit({**WIKI, ".gitattributes": "*.png filter=lfs\n"})
    (repo / "wiki/frame.png").rename(repo / "wiki/comb.png")
    assert repo.found("dead-link", "--changed", fields="help") == ["it was renamed to wiki/comb.png"]
