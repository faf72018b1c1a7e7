import tomllib

import pytest

from kbcheck.cli import init as command
from tests.hosts.scenes import commit, posix_only
from tests.setup.inferring.wikis import committed, concept, concepts, hyphenated, infer

SPELLING = {"link-spelling": ["hyphens"]}


@pytest.fixture
def answers(monkeypatch):
    """Makes a terminal, on which these are typed."""
    typed = []
    monkeypatch.setattr(command, "_is_terminal", lambda: True)
    monkeypatch.setattr("builtins.input", lambda question: typed.pop(0))
    return typed


def keys(repo):
    return list(tomllib.loads(repo.read("kbcheck.toml")))


def test_alone_it_sets_up_nothing_else_and_asks_nothing(repo, answers):
    before = committed(repo, {**hyphenated(), "CLAUDE.md": "Rules.\n"}).files()
    assert infer(repo) == SPELLING
    assert repo.files().keys() - before.keys() == {"kbcheck.toml"}
    assert not (repo / ".git/hooks/pre-commit").exists()


def test_without_a_terminal_plain_init_names_the_flag(repo):
    assert "`kbcheck init --infer` adds" in committed(repo, hyphenated()).run("init", "--hooks", "none").out
    assert keys(repo) == ["safe-fixes", "severity"]


@pytest.mark.parametrize(("answer", "added"), [("", ["link-spelling"]), ("n", [])])
def test_on_a_terminal_it_shows_the_settings_and_asks(repo, answers, answer, added):
    answers.append(answer)
    said = committed(repo, hyphenated()).run("init", "--hooks", "none").out
    assert 'link-spelling = ["hyphens"]' in said
    assert keys(repo) == ["safe-fixes", *added, "severity"]


def test_it_can_be_declined_or_only_shown(repo):
    repo.commit(hyphenated())
    assert "Would create kbcheck.toml" in repo.run("init", "--infer", "--dry-run").out
    assert not (repo / "kbcheck.toml").exists()
    repo.run("init", "--hooks", "none", "--yes", "--no-infer")
    assert keys(repo) == ["safe-fixes", "severity"]


@posix_only
def test_old_breaches_block_nobody_and_a_new_one_does(repo):
    old = "wiki/concepts/old.md"
    repo.commit({**hyphenated(), **concepts(), old: concept(title=None)})
    assert repo.run("init", "--yes", "--hooks", "git").code == 0
    assert repo.found("page-schema", fields="path") == [old]
    assert commit(repo.stage()).code == 0
    assert commit(repo.stage({old: concept(title=None) + "More.\n"})).code == 0
    assert "page-schema" in commit(repo.stage({"wiki/concepts/new.md": concept(type=None)})).said


def test_a_breach_that_git_does_not_have_yet_is_named(repo):
    committed(repo, concepts()).write({"wiki/concepts/new.md": concept(title=None)})
    assert "check them: wiki/concepts/new.md" in repo.run("init", "--infer").out


@pytest.mark.parametrize(
    ("name", "old"), [(".kbcheck.toml", "\ufeff# Mine\r\n"), ("pyproject.toml", "[tool.kbcheck]\r\n")]
)
def test_it_adds_to_the_file_in_use(repo, name, old):
    settings = infer(committed(repo, {**hyphenated(), name: old.encode()}), name)
    assert settings in (SPELLING, {"tool": {"kbcheck": SPELLING}})
    assert (repo / name).read_bytes().startswith(old.encode())
    assert not (repo / "kbcheck.toml").exists()


def test_a_setting_of_the_users_is_not_changed(repo):
    repo.commit({**hyphenated(), "kbcheck.toml": 'link-spelling = ["root"]\n'})
    assert 'link-spelling = ["hyphens", "root"]' in repo.run("init", "--infer").out
    assert repo.read("kbcheck.toml") == 'link-spelling = ["root"]\n'


@posix_only
def test_a_symlink_is_left_alone(repo):
    repo.write({**hyphenated(), "shared.toml": "# Shared\n"})
    (repo / "kbcheck.toml").symlink_to("shared.toml")
    assert "is a symlink" in repo.run("init", "--infer").out
    assert repo.read("shared.toml") == "# Shared\n"


def test_a_check_that_cannot_run_stops_only_the_inference(repo):
    repo.commit({**hyphenated(), "kbcheck.toml": 'ignore = ["orphn"]\n'})
    assert repo.run("init", "--hooks", "none").code == 0
    assert "kbcheck.toml:1: unknown rule" in repo.run("init", "--infer").err


def test_a_large_wiki_is_not_read_only_for_a_hint(repo):
    repo.write({f"wiki/P{number}.md": "Text.\n" for number in range(501)})
    assert "`kbcheck init --infer` looks for" in repo.run("init", "--hooks", "none").out


def test_a_new_file_starts_as_that_of_a_plain_init(repo):
    infer(committed(repo, hyphenated()))
    assert keys(repo) == ["safe-fixes", "link-spelling", "severity"]


@pytest.mark.parametrize(("settings", "code"), [({}, 1), ({"kbcheck.toml": 'mentions = "all"\n'}, 0)])
def test_only_a_new_configuration_has_debris_stop_a_commit(repo, settings, code):
    repo.commit({**hyphenated(), **settings, "wiki/Old.md": "CafÃ©.\n"})
    repo.run("init", "--hooks", "none", "--yes")
    assert repo.stage({"wiki/Old.md": "CafÃ©. More.\n"}).run("--staged").code == 0
    assert repo.stage({"wiki/New.md": "A box.\n</invoke>\n"}).run("--staged").code == code
