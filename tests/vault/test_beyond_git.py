"""Pages in submodules and symlinked folders."""

import shutil

import pytest

from tests.support import Repo

PAGE = "[[S]] [[deep/S]] [[shared/deep/S]] ![[s.png]] [[Nowhere]]\n"
RUNS = [(), ("--staged",), ("--changed",)]


def dead(repo, *arguments):
    return repo.found("dead-link", *arguments, fields=("subject", "severity"))


@pytest.fixture
def shared(tmp_path):
    other = Repo(tmp_path / "shared")
    other.git("init", "-q")
    other.commit({"deep/S.md": "# S\n", "s.png": "PNG"})
    return other


@pytest.fixture(params=["submodule", "symlink"])
def wiki(request, repo, shared):
    repo.write({"wiki/index.md": "[[a]]\n", "raw/x.md": "X.\n"})
    if request.param == "symlink":
        (repo / "wiki/shared").symlink_to("../../shared")
    else:
        repo.git("-c", "protocol.file.allow=always", "submodule", "add", str(shared.path), "wiki/shared")
    repo.commit()
    return repo


@pytest.mark.parametrize("run", RUNS)
def test_only_a_link_to_nothing_is_dead(wiki, run):
    assert dead(wiki.stage({"wiki/a.md": PAGE}), *run) == [("Nowhere", "error")]


@pytest.mark.parametrize("run", RUNS)
def test_a_folder_that_is_not_here_makes_it_a_warning(wiki, shared, run):
    clone = wiki.clone("clone").stage({"wiki/a.md": "[[S]] [[wiki/Nowhere]]\n"})
    shared.path.rename(shared.path.with_name("elsewhere"))
    assert dead(clone, *run) == [("S", "warning"), ("wiki/Nowhere", "error")]
    assert "wiki/shared/" in clone.found("dead-link", *run, fields="help")[0]


def test_a_cached_run_sees_a_page_go(wiki):
    assert dead(wiki.write({"wiki/a.md": "[[S]]\n"})) == []
    shutil.rmtree(wiki / "wiki/shared/deep")
    assert dead(wiki) == [("S", "error")]


def test_a_symlinked_folder_counts_with_no_git(folder, shared):
    folder.write({"wiki/a.md": PAGE, "raw/x.md": "X.\n"})
    (folder / "wiki/shared").symlink_to(shared.path)
    assert dead(folder) == [("Nowhere", "error")]


def test_a_symlink_to_an_ignored_folder_counts_in_a_staged_run(repo):
    repo.write(
        {
            ".gitignore": "/build/\n",
            "build/S.md": "# S\n",
            "wiki/a.md": "[[S]] [[Nowhere]]\n",
            "raw/x.md": "X.\n",
        }
    )
    (repo / "wiki/built").symlink_to("../build")
    assert dead(repo.stage(), "--staged") == [("Nowhere", "error")]
