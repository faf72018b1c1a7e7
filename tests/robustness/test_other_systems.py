"""What macOS and Windows do differently when reading, as far as Linux can show it."""

import ntpath
import os
import sys
from types import SimpleNamespace
from unicodedata import normalize

import pytest

from kbcheck.system import cache, paths


def test_a_file_is_opened_by_gits_name_however_its_folder_lists_it(repo, monkeypatch):
    repo.commit({"wiki/Hive.md": "[[committed]]\n"})
    repo.write({"wiki/Hive.md": None}).write({"wiki/HIVE.md": "[[edited]]\n"})
    repo.write({".git/info/exclude": "HIVE.md\n"})
    for name in ("lstat", "open"):
        real = getattr(os, name)
        monkeypatch.setattr(
            os,
            name,
            lambda path, *rest, real=real, **more: real(
                str(path).replace("Hive.md", "HIVE.md"), *rest, **more
            ),
        )
    assert repo.found("dead-link") == [("wiki/Hive.md", "edited")]


def test_a_typed_name_takes_the_case_that_the_disk_has_where_case_is_overlooked(folder, monkeypatch):
    folder.write({"Wiki/Café.md": ""})
    monkeypatch.setattr(os.path, "lexists", lambda _: True)
    assert paths.as_stored(str(folder / "WIKI" / "cafe\u0301.MD")) == str(folder / "Wiki" / "Café.md")


@pytest.mark.parametrize("stored", ["NFC", "NFD"])
@pytest.mark.parametrize("typed", ["NFC", "NFD"])
@pytest.mark.parametrize("path", ["wiki/Été/Café.md", "wiki/Été"])
def test_a_path_is_found_whether_it_is_typed_composed_or_not(repo, stored, typed, path):
    repo.commit({normalize(stored, "wiki/Été/Café.md"): "[[gone]]\n", "wiki/Other.md": "[[lost]]\n"})
    assert repo.found("dead-link", normalize(typed, path), fields="subject") == ["gone"]


def test_output_that_is_not_a_terminal_is_utf8_whatever_the_code_page(folder):
    folder.write({"wiki/a.md": "[[蜂 é]]\n"})
    # As Python on Windows sets up a pipe.
    out, _ = folder.spawn(env={"PYTHONIOENCODING": "cp1252"}).communicate()
    assert "[[蜂 é]]" in out.decode()
    assert "蜂.md" in folder.spawn("蜂.md", env={"PYTHONIOENCODING": "cp1252"}).communicate()[1].decode()


def test_windows_paths(monkeypatch):
    monkeypatch.setattr(paths, "os", SimpleNamespace(path=ntpath, sep="\\", fsdecode=os.fsdecode))
    assert paths.native("C:\\kb", "wiki/a.md") == "C:\\kb\\wiki\\a.md"
    assert paths.tree_path("C:\\kb", "C:\\kb\\wiki\\a.md") == "wiki/a.md"
    assert paths.is_within("C:\\kb", "c:\\KB\\wiki")
    assert not paths.is_within("C:\\kb", "C:\\kb2")


def test_backslashes_in_a_link_are_separators(folder):
    folder.write({"wiki/deep/a.md": "", "wiki/b.md": "[[deep\\a]] [x](deep\\a.md) [[deep\\gone]]\n"})
    assert folder.found("dead-link", fields="subject") == ["deep\\gone"]


@pytest.mark.parametrize(
    ("system", "expected"), [("win32", "local"), ("darwin", "Caches"), ("linux", ".cache")]
)
def test_the_cache_is_where_each_system_keeps_caches(system, expected, monkeypatch):
    monkeypatch.delenv(cache.CACHE_VARIABLE)
    monkeypatch.delenv("XDG_CACHE_HOME", raising=False)
    monkeypatch.setenv("LOCALAPPDATA", "local")
    monkeypatch.setattr(sys, "platform", system)
    assert os.path.basename(os.path.dirname(cache.cache_folder())) == expected
