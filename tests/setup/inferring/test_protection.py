import pytest

from tests.setup.inferring import wikis
from tests.setup.inferring.wikis import committed

BOTH = {"immutable": ["/raw/"], "append-only": ["wiki/log.md"]}


def infer(repo):
    return {key: value for key, value in wikis.infer(repo).items() if key != "log"}


@pytest.fixture
def kept(repo):
    for day in range(5):
        log = "".join(f"- Entry {number}.\n" for number in range(day + 1))
        committed(
            repo, {f"raw/s{day}.md": f"Source {day}.\n", "wiki/a.md": f"Day {day}.\n", "wiki/log.md": log}
        )
    return repo


def test_history_bears_both_out(kept):
    assert infer(kept) == BOTH
    committed(kept).stage({"raw/s0.md": "Edited.\n", "wiki/log.md": "- Entry 4.\n"})
    assert kept.found("protected-file", "--staged", fields="path") == ["raw/s0.md", "wiki/log.md"]


def test_a_move_is_no_edit(kept):
    assert infer(committed(kept, {"raw/s0.md": None, "raw/old/s0.md": "Source 0.\n"})) == BOTH


@pytest.mark.parametrize("save", ["write", "commit"])
@pytest.mark.parametrize(
    ("files", "left"),
    [
        ({"raw/s1.md": "New.\n"}, "append-only"),
        ({"raw/s1.md": None}, "append-only"),
        ({"wiki/log.md": "-\n"}, "immutable"),
    ],
)
def test_an_edit_speaks_against_it(kept, save, files, left):
    getattr(kept, save)(files)
    assert list(infer(kept)) == [left]


def test_a_shallow_clone_shows_nothing(kept):
    assert infer(committed(kept, {"wiki/b.md": "B.\n"}).clone("shallow", "--depth=5")) == {}


def test_one_commit_shows_nothing(repo):
    repo.commit(
        {"wiki/a.md": "A.\n", "wiki/log.md": "- A.\n", **{f"raw/s{n}.md": f"{n}\n" for n in range(5)}}
    )
    assert infer(repo) == {}


def test_an_empty_list_of_the_users_stands(kept):
    assert infer(committed(kept, {"kbcheck.toml": "immutable = []\n"})) == {**BOTH, "immutable": []}


def test_two_commits_after_the_first_bear_both_out(repo):
    for day in range(3):
        repo.commit(
            {f"raw/s{day}.md": f"{day}\n", "wiki/a.md": "A.\n", "wiki/log.md": "- Entry.\n" * (day + 1)}
        )
    assert infer(repo) == BOTH


@pytest.mark.parametrize(
    ("said", "keys"),
    [
        ("`raw/` is immutable: never edit or delete a file in `raw/`.\n`log.md` is append-only.", list(BOTH)),
        ("Keep `raw/` tidy.", ["append-only"]),
        ("`raw/` is read-only, except to set `ingested`.", ["append-only"]),
        ("`raw/` is read-only.\nDelete the file from `raw/` once it is ingested.", ["append-only"]),
        ("Append to `wiki/log.md`.\nTrim `log.md` to a hundred entries.", ["immutable"]),
    ],
)
def test_instructions_that_name_it_must_protect_it(kept, said, keys):
    assert list(infer(committed(kept, {"AGENTS.md": said}))) == keys


@pytest.mark.parametrize(("said", "keys"), [("`log.md` is append-only.", ["append-only"]), ("Be brief.", [])])
def test_only_a_stated_rule_outlasts_a_lapse(repo, said, keys):
    repo.commit({"wiki/a.md": "A.\n", "wiki/log.md": "- Typo.\n", "AGENTS.md": said})
    for day in range(1, 21):
        repo.commit({"wiki/log.md": "- Entry.\n" * day})
    assert list(infer(repo)) == keys
