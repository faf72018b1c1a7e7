"""A change is blocked for what its author broke, and for nothing else."""

import sys

import pytest

from tests.support import CONTRACT, source

DEBT = "# Hive\n\nSee [[Gone]].\n"
PROSE = (
    "Half of the colony leaves with the old queen in late spring, and settles on a branch nearby for a day.\n"
)


def new_errors(repo):
    found = repo.findings(None, "--staged")
    return [(one["path"], one["subject"]) for one in found if one["new"] and one["severity"] == "error"]


def test_a_short_page_moves_and_grows(repo):
    repo.commit({"wiki/Hive.md": DEBT})
    repo.stage({"wiki/Hive.md": None, "wiki/gear/Box.md": DEBT + PROSE})
    assert repo.git("diff", "--cached", "--name-status", "-M")[0] != "R"
    assert repo.found("dead-link", "--staged", fields=("path", "new")) == [("wiki/gear/Box.md", False)]
    assert repo.run("--staged").code == 0


def test_a_split_moves_a_finding_and_one_more_of_it_is_new(repo):
    repo.commit({"wiki/Hive.md": PROSE + DEBT})
    assert new_errors(repo.stage({"wiki/Hive.md": PROSE, "wiki/Part.md": DEBT})) == []
    repo.stage({"wiki/Another.md": "Also [[Gone]].\n"})
    assert new_errors(repo) == [("wiki/Another.md", "Gone")]


def test_a_copy_of_a_finding_is_new(repo):
    repo.commit({"wiki/Hive.md": DEBT})
    assert new_errors(repo.stage({"wiki/Hive.md": DEBT + PROSE, "wiki/Part.md": "[[Gone]]\n"})) == [
        ("wiki/Part.md", "Gone")
    ]


def test_mending_one_file_buys_no_right_to_break_another(repo):
    repo.commit({"wiki/a.md": "---\ntitle: a: b\n---\n", "wiki/b.md": "Text.\n"})
    repo.stage({"wiki/a.md": "---\ntitle: a\n---\n", "wiki/b.md": "---\ntitle: c: d\n---\n"})
    assert new_errors(repo) == [("wiki/b.md", None)]


def test_what_the_base_did_not_check_is_old(repo):
    repo.commit(
        {"docs/index.md": "[[a]]\n", "docs/concepts/a.md": "A.\n", "docs/raw/talk.md": "[x](gone.md)\n"}
    )
    repo.commit({"kbcheck.toml": '[severity]\ndead-link = "error"\n'})
    assert repo.stage({"docs/index.md": None}).run("--staged").code == 0


def test_a_source_that_becomes_an_article_answers_only_for_its_new_lines(repo):
    repo.commit({"wiki/a.md": "A.\n", "raw/talk.md": PROSE + DEBT})
    repo.stage({"raw/talk.md": None, "wiki/talk.md": f"{PROSE}{DEBT}[[Fresh]]\n"})
    assert new_errors(repo) == [("wiki/talk.md", "Fresh")]


def test_so_does_one_that_grows_too_much_for_git_to_pair_it(repo):
    repo.commit({"wiki/a.md": "A.\n", "raw/talk.md": DEBT})
    repo.stage({"raw/talk.md": None, "wiki/talk.md": f"{DEBT}{PROSE}[[Fresh]]\n"})
    assert new_errors(repo) == [("wiki/talk.md", "Fresh")]


def test_a_link_to_a_template_does_not_make_its_samples_new(repo):
    repo.commit({"wiki/a.md": "A.\n", "wiki/template.md": "See [[Some page]].\n"})
    assert new_errors(repo.stage({"wiki/a.md": "Start from the [[template]].\n"})) == []


def test_closing_a_fence_is_not_punished_for_what_it_hid(repo):
    repo.commit({"wiki/a.md": "[[b]]\n```\ncode\n[[Gone]]\n", "wiki/b.md": "B.\n"})
    repo.stage({"wiki/a.md": "[[b]]\n```\ncode\n```\n[[Gone]]\n[[Fresh]]\n", "wiki/b.md": None})
    assert new_errors(repo) == [("wiki/a.md", "b"), ("wiki/a.md", "Fresh")]


def test_taking_a_page_out_of_lfs_is_not_punished_for_what_it_holds(repo):
    repo.commit({"wiki/Hive.md": "version https://git-lfs.github.com/spec/v1\noid sha256:12ab\nsize 22\n"})
    assert new_errors(repo.stage({"wiki/Hive.md": DEBT})) == []


@pytest.mark.parametrize("scope", ["--staged", "--changed"])
def test_a_fault_of_a_whole_page_follows_it_to_another_name(repo, scope):
    repo.commit(
        {"kbcheck.toml": '[[pages]]\nrequired = ["type"]\n', "wiki/Hive.md": DEBT, "wiki/Wax.md": "Soft.\n"}
    )
    repo.stage(
        {"wiki/Hive.md": None, "wiki/Box.md": DEBT + PROSE, "wiki/Wax.md": None, "wiki/Nuc.md": "Small.\n"}
    )
    found = repo.found("page-schema", scope, fields=("path", "new"))
    assert found == [("wiki/Box.md", False), ("wiki/Nuc.md", True)]


@pytest.mark.parametrize("hiding", ["\n", "\ufeff"])
def test_showing_frontmatter_to_kb_is_not_punished_for_what_it_holds(repo, hiding):
    repo.commit({"topic.yaml": CONTRACT, "raw/talk.md": hiding + source("A talk.\n", "genre: blog\n")})
    repo.stage({"raw/talk.md": source("A talk.\n", "genre: blog\nrelevance: vast\n")})
    assert new_errors(repo) == [("raw/talk.md", "relevance")]


def test_a_page_under_a_clean_filter_is_skipped_by_name(repo, tmp_path):
    script = tmp_path / "scramble.py"
    script.write_text(
        "import sys\nsys.stdout.buffer.write(bytes(255 - byte for byte in sys.stdin.buffer.read()))\n"
    )
    for direction in ("clean", "smudge"):
        repo.git("config", f"filter.vault.{direction}", f'"{sys.executable}" "{script.as_posix()}"')
    repo.commit({".gitattributes": "wiki/secret* filter=vault\n", "wiki/a.md": "A.\n"})
    repo.stage({"wiki/secret.md": "# Sites\n", "wiki/a.md": "[[secret#Sites]]\n"})
    result = repo.run("--staged")
    assert result.code == 0
    assert "wiki/secret.md: skipped, since git stores it through the filter `vault`" in result.out
    assert new_errors(repo.stage({"wiki/plain.md": b"caf\xe9\n"})) == [("wiki/plain.md", None)]


@pytest.fixture
def namesakes(repo):
    repo.commit({"raw/swarms.md": "A talk.\n", "wiki/swarms.md": PROSE, "wiki/Hive.md": "See [[swarms]].\n"})
    return repo


@pytest.mark.parametrize("scope", ["--staged", "--changed"])
def test_a_link_that_falls_to_a_namesake_follows_the_rename(namesakes, scope):
    namesakes.stage({"wiki/swarms.md": None, "wiki/Swarming bees.md": PROSE})
    assert namesakes.found("shifted-link", scope, fields=("path", "subject", "fix")) == [
        ("wiki/Hive.md", "swarms", "unsafe")
    ]
    namesakes.run(scope, "--fix", "--unsafe-fixes", "--select", "shifted-link")
    assert namesakes.read("wiki/Hive.md").startswith("See [[Swarming bees")


def test_a_link_whose_page_is_deleted_has_no_fix(namesakes):
    namesakes.stage({"wiki/swarms.md": None})
    assert namesakes.found("shifted-link", "--staged", fields=("subject", "fix")) == [("swarms", None)]


@pytest.mark.parametrize("text", [PROSE, "Written afresh.\n"])
def test_a_link_that_follows_its_page_has_not_shifted(namesakes, text):
    namesakes.stage({"wiki/swarms.md": None, "wiki/bees/swarms.md": text})
    assert namesakes.found("shifted-link", "--staged") == []


def test_a_link_may_go_from_a_source_to_its_new_article(namesakes):
    namesakes.commit({"wiki/swarms.md": None})
    assert namesakes.stage({"wiki/swarms.md": PROSE}).found("shifted-link", "--staged") == []


def test_a_new_page_that_takes_a_name_over_shifts_its_links(repo):
    repo.commit({"wiki/bees/Queen.md": "A bee.\n", "wiki/games/Chess.md": "See [[Queen]].\n"})
    repo.stage({"wiki/games/Queen.md": "A piece.\n"})
    assert repo.found("shifted-link", "--staged") == [("wiki/games/Chess.md", "Queen")]


def test_the_users_severity_wins_over_a_doubt(repo):
    repo.commit({".gitignore": "raw/\n", "wiki/a.md": "[[Gone]]\n"})
    assert repo.found("dead-link", fields="severity") == ["warning"]
    assert repo.write({"kbcheck.toml": '[severity]\ndead-link = "error"\n'}).run().code == 1


@pytest.mark.parametrize(
    ("edit", "is_reported"), [("\n", True), ("  \r\n\n", True), ("In the sun.\n", False)]
)
def test_only_an_edit_of_its_words_shows_that_an_article_was_looked_at(repo, edit, is_reported):
    page = "---\nsources: [raw/talk.md]\n---\nHives.\n"
    repo.commit({"raw/talk.md": "Hives need shade.\n", "wiki/Hive.md": page})
    repo.stage({"raw/talk.md": "Hives need sun.\n", "wiki/Hive.md": page + edit})
    assert bool(repo.found("source-changed", "--staged")) == is_reported


def test_a_cached_run_sees_history_that_was_fetched_since(repo):
    repo.commit({"wiki/swarms.md": PROSE, "wiki/Hive.md": "See [[swarms]].\n"})
    repo.commit({"wiki/swarms.md": None, "wiki/Absconding.md": PROSE})
    clone = repo.clone("shallow", "--depth=1")
    assert clone.found("dead-link", fields="fix") == [None]
    clone.git("fetch", "-q", "--unshallow")
    assert clone.found("dead-link", fields="fix") == ["unsafe"]
    assert clone.json() == clone.json("--no-cache")
