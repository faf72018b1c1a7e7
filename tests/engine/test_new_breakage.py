"""What excuses old debt must not excuse a fault that the change made."""

import pytest

from tests.engine.test_old_debt import new_errors
from tests.support import CONTRACT, article


def test_a_link_that_worked_is_not_the_dead_one_that_left_another_page(repo):
    link = "[steps](setup.md)\n"
    repo.commit({"wiki/a/Old.md": link, "wiki/b/Hive.md": link, "wiki/b/setup.md": "Steps.\n"})
    repo.stage({"wiki/a/Old.md": None, "wiki/b/setup.md": None, "wiki/b/Hive.md": f"First take the {link}"})
    assert new_errors(repo) == [("wiki/b/Hive.md", "setup.md")]


def test_a_page_that_moves_away_from_its_picture_is_not_excused_by_another(repo):
    page = "# Hive\n\n![](map.png)\n"
    repo.commit({"wiki/a/Old.md": "![](map.png)\n", "wiki/b/Hive.md": page, "wiki/b/map.png": "png"})
    repo.stage({"wiki/a/Old.md": "No map.\n", "wiki/b/Hive.md": None, "wiki/Hive.md": page})
    assert repo.found("dead-link", "--staged", fields=("path", "new")) == [("wiki/Hive.md", True)]


def test_a_dead_link_may_move_to_a_page_that_has_one_like_it(repo):
    repo.commit({"wiki/a.md": "A [[Gone]].\n", "wiki/b.md": "B [[Gone]].\n"})
    assert new_errors(repo.stage({"wiki/a.md": None, "wiki/b.md": "B [[Gone]].\n\nA [[Gone]].\n"})) == []


def test_a_fault_of_a_whole_file_does_not_pass_to_a_namesake(repo):
    repo.commit({"wiki/a/Hive.md": b"caf\xe9\n", "wiki/b/Hive.md": "Text.\n"})
    repo.stage({"wiki/a/Hive.md": "café\n", "wiki/b/Hive.md": b"caf\xe9 noir\n"})
    assert new_errors(repo) == [("wiki/b/Hive.md", None)]


@pytest.mark.parametrize("encoding", ["latin-1", "utf-16"])
def test_a_page_that_is_saved_as_utf8_answers_for_the_links_that_it_gains(repo, encoding):
    text = "# Café\n\nSee [[Gône away]].\n"
    repo.commit({"wiki/a.md": text.encode(encoding)})
    assert new_errors(repo.stage({"wiki/a.md": f"{text}[[Fresh]]\n"})) == [("wiki/a.md", "Fresh")]


def test_mended_frontmatter_answers_for_the_links_that_it_gains(repo):
    repo.commit({"wiki/a.md": '---\ntitle: a: b\nrelated: ["[[Gone]]"]\n---\n'})
    repo.stage({"wiki/a.md": '---\ntitle: "a: b"\nrelated: ["[[Gone]]", "[[Fresh]]"]\n---\n'})
    assert new_errors(repo) == [("wiki/a.md", "Fresh")]


def test_a_log_that_stays_broken_excuses_nothing(repo):
    path = "wiki/concepts/Hive.md"
    repo.commit(
        {"topic.yaml": CONTRACT, ".decisions/state.jsonl": "{broken\n{}\n", path: article("Hive", "A box.\n")}
    )
    repo.stage({path: article("Hive", "A box.\n", "genre: blog\n")})
    assert new_errors(repo) == [(path, "genre")]


@pytest.mark.parametrize("level", ["off", "warning"])
@pytest.mark.parametrize("page", [None, "# Ocean\n"])
def test_a_link_by_a_title_that_the_change_removes_is_not_unwritten(repo, level, page):
    settings = f'unwritten-links = "{level}"\nlink-spelling = ["titles"]\n'
    repo.commit({"kbcheck.toml": settings, "wiki/c.md": "# The Sea\n", "wiki/d.md": "[[The Sea]]\n"})
    assert new_errors(repo.stage({"wiki/c.md": page})) == [("wiki/d.md", "The Sea")]


def test_an_ignore_that_a_setting_made_idle_is_old(repo):
    page = "---\nkbcheck-ignore: [dead-link]\n---\n[[Zebra crossing]]\n"
    repo.commit({"kbcheck.toml": 'unwritten-links = "off"\n', "wiki/a.md": page})
    found = repo.stage({"wiki/a.md": f"{page}More.\n"}).findings("unused-ignore", "--staged")
    assert [one["new"] for one in found] == [False]
