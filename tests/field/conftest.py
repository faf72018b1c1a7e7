import pytest

from benchmarks.field.__main__ import main
from tests.support import PROJECT, Repo


class Field:
    """A set of generated repositories, which are fetched from a folder."""

    def __init__(self, folder, cache, capsys):
        self.folder, self.cache, self._capsys = folder, cache, capsys
        self.rows = ["repository\tcommit\tkind\tlanguage\tsealed"]

    def add(self, name, *commits, kind="wiki", sealed="no", place=None):
        repo = Repo(self.folder / (place or f"host/{name}"))
        repo.git("init", "-q")
        commit = [repo.commit(files) for files in commits][-1]
        self.rows.append(f"{name}\t{commit}\t{kind}\ten\t{sealed}")
        return repo

    def run(self, *arguments, project=PROJECT, code=0):
        (self.folder / "set.tsv").write_text("\n".join(self.rows) + "\n")
        places = ["--set", self.folder / "set.tsv", "--clones", self.folder / "clones", "--cache", self.cache]
        base = ["--base", (self.folder / "host").as_uri()]
        assert main([*map(str, [*arguments, *places, *base])], project) == code
        printed = self._capsys.readouterr()
        return printed.err if code else printed.out


@pytest.fixture(scope="session")
def field_sources(tmp_path_factory):
    """Shared, so that each version of kbcheck is compiled once."""
    return tmp_path_factory.mktemp("sources")


@pytest.fixture
def field(tmp_path, field_sources, capsys):
    (tmp_path / "cache").mkdir()
    (tmp_path / "cache/sources").symlink_to(field_sources)
    return Field(tmp_path, tmp_path / "cache", capsys)
