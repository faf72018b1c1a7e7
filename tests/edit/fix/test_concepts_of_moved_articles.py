"""An item of `concepts` means an article, wherever that goes and whatever else has its name."""

import pytest

from tests.support import GOLDEN, source

ARTICLE = "wiki/concepts/Fog net.md"
CITING = "raw/articles/pole-spacing.md"


@pytest.fixture
def topic(repo):
    repo.copy(GOLDEN / "kb/topic").commit()
    return repo


@pytest.fixture
def with_namesake(topic):
    topic.commit({"raw/Fog net.md": source("A talk.\n")})
    return topic


@pytest.mark.parametrize("name", ["wiki/concepts/Mist", "wiki/concepts/Fog net.txt", "drafts/Mist.txt"])
def test_it_is_not_dropped_when_the_article_loses_its_ending(topic, name):
    topic.commit({ARTICLE: None, name: topic.read(ARTICLE)})
    before = topic.files()
    topic.run("--fix", "--select", "dead-link")
    assert topic.files()[CITING] == before[CITING]


def test_it_follows_a_rename_that_would_leave_it_to_a_source(with_namesake):
    with_namesake.git("mv", ARTICLE, "wiki/concepts/Mist.md")
    assert with_namesake.found("shifted-link", "--staged", CITING, fields=("subject", "fix")) == [
        ("Fog net", "safe")
    ]
    with_namesake.run("--staged", "--fix", "--select", "shifted-link")
    assert "    - '[[Mist]]'\n" in with_namesake.read(CITING)


def test_it_is_reported_when_a_deletion_leaves_it_to_a_source(with_namesake):
    with_namesake.stage({ARTICLE: None})
    assert with_namesake.found("shifted-link", "--staged", CITING, fields=("subject", "fix")) == [
        ("Fog net", None)
    ]


@pytest.mark.parametrize(
    "move", [(ARTICLE, "wiki/concepts/nets/Fog net.md"), ("raw/Fog net.md", "raw/talk.md")]
)
def test_it_has_not_shifted_while_the_article_has_its_name(with_namesake, move):
    old, new = move
    with_namesake.stage({old: None, new: with_namesake.read(old)})
    assert with_namesake.found("shifted-link", "--staged") == []
