import os
import random
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from kbcheck.index import batches
from kbcheck.repo import disk_tree
from kbcheck.system import cache
from tests.support import GOLDEN


@pytest.fixture
def topic(repo):
    repo.copy(GOLDEN / "kb" / "topic").commit()
    return repo


@pytest.fixture
def parsed(monkeypatch):
    """The paths that have been parsed since it was last cleared."""
    paths, original = [], batches.Document
    monkeypatch.setattr(
        batches, "Document", lambda data, path, *rest: paths.append(path) or original(data, path, *rest)
    )
    return paths


def databases():
    return sorted(Path(os.environ[cache.CACHE_VARIABLE]).glob("*.sqlite"))


def test_a_warm_run_parses_only_what_changed_and_the_hook_shares_the_cache(topic, parsed):
    topic.run()
    parsed.clear()
    topic.stage({"raw/articles/charter.md": "Rewritten.\n"}).run("--staged")
    topic.run()
    assert parsed == ["raw/articles/charter.md"] * 2


def test_it_lives_outside_the_working_tree_and_no_cache_leaves_none(topic):
    before = topic.files()
    topic.run("--no-cache")
    assert databases() == []
    topic.run()
    assert (len(databases()), topic.files()) == (1, before)


def test_a_silenced_cross_file_finding_is_the_same_cold_and_warm(repo):
    repo.write({"wiki/a.md": "---\nkbcheck-ignore: [dead-link, orphan]\n---\n[[gone]]\n"})
    assert [repo.findings(), repo.findings()] == [[], []]
    assert repo.write({"wiki/gone.md": "Back.\n"}).found(None) == [("wiki/a.md", "dead-link")]


def test_an_edit_that_keeps_size_and_time_is_noticed(repo, monkeypatch):
    monkeypatch.setattr(disk_tree, "_SETTLING_NANOSECONDS", 0 if os.name == "posix" else 10**10)
    repo.write({"wiki/a.md": "[[one]]\n"}).run()
    status = (repo / "wiki/a.md").stat()
    repo.write({"wiki/a.md": "[[two]]\n"})
    os.utime(repo / "wiki/a.md", ns=(status.st_atime_ns, status.st_mtime_ns))
    assert repo.found("dead-link", fields="subject") == ["two"]


def test_a_file_saved_while_it_is_read_does_not_poison_the_cache(repo, monkeypatch):
    repo.write({"wiki/a.md": "[[one]]\n"})
    with monkeypatch.context() as patch:
        patch.setattr(batches, "read_file", lambda _: b"[[two]]\n")
        repo.run()
    assert repo.found("dead-link", fields="subject") == ["one"]


def test_configuration_and_ignore_rules_are_part_of_the_key(repo):
    repo.write({"wiki/a.md": "[[private/x]] A fog net.\n", "wiki/Fog net.md": "[[a]]\n"})
    assert repo.found(None, "--ignore", "orphan", fields="rule") == ["dead-link", "unlinked-mention"]
    repo.write({".git/info/exclude": "private/\n"})
    assert repo.found(None, "--ignore", "orphan", fields="rule") == ["unlinked-mention"]
    assert (
        repo.write({"kbcheck.toml": 'ignore-terms = ["fog net"]'}).findings(None, "--ignore", "orphan") == []
    )


def scramble(file):
    data, chance = bytearray(file.read_bytes()), random.Random(1)
    for _ in range(len(data) // 200):
        data[chance.randrange(100, len(data))] ^= 1
    file.write_bytes(data)


def run_sql(statement):
    def damage(file):
        with closing(sqlite3.connect(file)) as database, database:
            database.execute(statement)

    return damage


@pytest.mark.parametrize(
    "damage",
    [
        lambda file: file.write_bytes(b"not a database" * 100),
        lambda file: file.write_bytes(file.read_bytes()[:20000]),
        scramble,
        run_sql("DELETE FROM entries WHERE area LIKE '% records' OR key = 'outcome'"),
        run_sql("UPDATE entries SET value = CAST(replace(CAST(value AS TEXT), 'Weave', 'Woven') AS BLOB)"),
        run_sql("ALTER TABLE entries DROP COLUMN crc"),
    ],
    ids=["garbage", "cut short", "flipped bits", "rows lost", "values altered", "another schema"],
)
def test_a_damaged_cache_gives_the_right_answer(topic, damage):
    topic.stage({"wiki/concepts/Drip gutter.md": None})
    for scope in ([], ["--staged"]):
        expected = topic.json(*scope)
        damage(databases()[0])
        assert [topic.json(*scope), topic.json(*scope)] == [expected, expected]


def test_with_nowhere_to_write_the_run_is_still_right(topic, monkeypatch):
    monkeypatch.setenv(cache.CACHE_VARIABLE, str(topic / "topic.yaml" / "cache"))
    assert topic.json() == topic.json("--no-cache")


def test_another_run_that_is_writing_neither_blocks_nor_loses_the_cache(topic, parsed):
    topic.run()
    with closing(sqlite3.connect(databases()[0], isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert topic.write({"wiki/concepts/New.md": "# Rope\n"}).json() == topic.json("--no-cache")
    parsed.clear()
    topic.run()
    assert parsed == ["wiki/concepts/New.md"]


def test_runs_at_once_agree(topic):
    runs = [topic.spawn("--format", "json") for _ in range(4)]
    expected = topic.run("--format", "json", "--no-cache").out.encode()
    assert [tuple(out.replace(b"\r\n", b"\n") for out in run.communicate()) for run in runs] == [
        (expected, b"")
    ] * 4


def test_the_least_recently_used_checkouts_go_when_the_bound_is_passed(topic, monkeypatch):
    monkeypatch.setattr(cache, "MAX_CACHE_BYTES", 1_000_000)
    folder = Path(os.environ[cache.CACHE_VARIABLE])
    folder.mkdir()
    for age, name in enumerate("abc", 1):
        file = folder / f"{name * 32}.sqlite"
        file.write_bytes(bytes(300_000))
        os.utime(file, (0, file.stat().st_mtime - age * 100))
    (folder / "someone-elses.sqlite").write_bytes(bytes(2_000_000))
    topic.run()
    assert {"a" * 32, "b" * 32, "c" * 32, "someone-elses"} - {file.stem for file in databases()} == {"c" * 32}
