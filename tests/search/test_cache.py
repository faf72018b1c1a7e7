"""The index in the cache: it follows edits, and never changes a result."""

import os
import random
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from kbcheck.repo.tree import Tree
from kbcheck.search import topic_library

WORDS = ["wax", "comb", "honey", "queen", "smoke", "frame"]
QUERY = ["search", "wax", "queen", "--limit", "0"]


def page(rng):
    return "".join(
        f"## {rng.choice(WORDS)}\n{' '.join(rng.choices(WORDS, k=5))}\n" for _ in range(rng.randint(1, 3))
    )


@pytest.fixture
def wiki(repo):
    rng = random.Random(1)
    return repo.write({f"wiki/{number}.md": page(rng) for number in range(30)})


@pytest.fixture
def analysed(monkeypatch):
    names, kind = [], topic_library._PASSAGES

    def analyse(name, *rest):
        names.append(name)
        return kind.analyse(name, *rest)

    monkeypatch.setattr(topic_library, "_PASSAGES", kind._replace(analyse=analyse))
    return names


def cache_file():
    """That of the search index."""
    files = Path(os.environ["KBCHECK_CACHE_DIR"]).glob("*.sqlite")
    (file,) = (file for file in files if b"fts5" in file.read_bytes())
    return file


def in_cache(statement):
    with closing(sqlite3.connect(cache_file())) as database, database:
        return database.execute(statement).fetchall()


def test_only_edited_files_are_read_again(wiki, analysed):
    wiki.json(*QUERY)
    analysed.clear()
    wiki.json(*QUERY)
    assert analysed == []
    wiki.write({"wiki/3.md": "Propolis.\n", "wiki/4.md": None, "wiki/new.md": "More propolis.\n"})
    assert [hit["path"] for hit in wiki.json("search", "propolis")["hits"]] == ["wiki/3.md", "wiki/new.md"]
    assert analysed == ["wiki/3.md", "wiki/new.md"]


@pytest.mark.parametrize("ranking", [[], ["--documents"]])
def test_a_history_of_edits_gives_what_a_fresh_index_gives_and_leaves_little_behind(folder, ranking):
    rng = random.Random(2)
    for number in range(30):
        edits = {f"wiki/{number}.md": page(rng), f"wiki/{rng.randint(0, number)}.md": page(rng)}
        folder.write(edits | ({f"wiki/{number - 1}.md": None} if number % 7 == 6 else {}))
        assert folder.json(*QUERY, *ranking) == folder.json(*QUERY, *ranking, "--no-cache")
    ((ever, live),) = in_cache("SELECT max(id), count(*) FROM units")
    assert ever < 2.2 * live


def test_a_new_exclusion_takes_effect_and_so_does_its_removal(wiki):
    before = wiki.json(*QUERY)
    wiki.write({"kbcheck.toml": '[pack]\nexclude = ["1*.md"]\n'})
    paths = {hit["path"] for hit in wiki.json(*QUERY)["hits"]}
    assert paths == {hit["path"] for hit in before["hits"] if not hit["path"].startswith("wiki/1")}
    assert wiki.write({"kbcheck.toml": None}).json(*QUERY) == before


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE pages SET details = x'00'",
        "DELETE FROM words_data WHERE id > 10",
        "UPDATE pages SET details = '[1]'",
        "UPDATE units SET position = 99, length = NULL",
        "DELETE FROM pages",
        "DROP TABLE units",
        None,
    ],
)
def test_a_damaged_cache_gives_the_same(wiki, damage):
    before = wiki.run(*QUERY)
    if damage:
        in_cache(damage)
    else:
        cache_file().write_bytes(b"not a database" * 100)
    assert wiki.run(*QUERY) == before
    assert wiki.run(*QUERY) == before


def test_a_cache_that_cannot_be_written_gives_the_same(wiki, monkeypatch):
    before = wiki.run(*QUERY)
    monkeypatch.setenv("KBCHECK_CACHE_DIR", str(wiki / "wiki/1.md/cache"))
    assert wiki.run(*QUERY) == before


def test_a_cache_that_another_run_is_writing_gives_the_same(wiki):
    wiki.run(*QUERY)
    wiki.write({"wiki/1.md": "Queen wax.\n"})
    with closing(sqlite3.connect(cache_file(), isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert wiki.run(*QUERY) == wiki.run(*QUERY, "--no-cache")


def test_workers_give_the_same(folder):
    rng = random.Random(3)
    folder.write({f"wiki/{number}.md": page(rng) for number in range(250)})
    outputs = [folder.spawn(*QUERY, "--no-cache", env={"KBCHECK_JOBS": jobs}).communicate() for jobs in "13"]
    assert outputs[0] == outputs[1]
    assert b"wiki/249.md" in outputs[0][0] or b"wiki/248.md" in outputs[0][0]


def test_a_passage_that_can_no_longer_be_read_is_skipped(folder, monkeypatch):
    folder.write({"wiki/a.md": "Phone: +44 20 7946 0958\n", "wiki/b.md": "Phone: +44 20 7946 0959\n"})
    read = Tree.read_or_empty
    monkeypatch.setattr(
        Tree,
        "read_or_empty",
        lambda tree, path, *limit: b"Edited.\n" if path == "wiki/a.md" else read(tree, path, *limit),
    )
    answer = folder.json("ask", "phone")
    assert [one["path"] for one in (*answer["hits"], *answer["facts"])] == ["wiki/b.md", "wiki/b.md"]
