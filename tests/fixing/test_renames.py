"""What counts as proof that a link's target was renamed."""

import pytest

from tests.fixing.vaults import NOTES, UNSAFE, changed_by_fix, fix, kb_topic
from tests.support import article, source

CONCEPTS = "concepts:\n    - '[[Varroa]]'\n    - '[[Smoker]]'\n"
DROPPED = source("Mites.\n", "concepts:\n    - '[[Smoker]]'\n")
VARROA = "wiki/concepts/Varroa.md"
PROSE = "A mite that breeds in capped cells and feeds on the fat of adult bees.\n"


def move(repo, old, new):
    (repo / new).parent.mkdir(parents=True, exist_ok=True)
    (repo / old).rename(repo / new)
    return repo


@pytest.fixture(params=["stage", "commit"])
def record(request, repo):
    return getattr(repo, request.param)


@pytest.mark.parametrize("bodies", [("", ""), ("A mite.\n", "Honey wine.\n")])
def test_two_pages_that_share_only_their_frontmatter_are_not_one(repo, record, bodies):
    kb_topic(repo, "Mites.\n", CONCEPTS).commit({VARROA: article("Varroa", bodies[0])})
    repo.stage({VARROA: None, "wiki/concepts/Mead.md": article("Mead", bodies[1])})
    assert repo.git("diff", "--cached", "--name-status").startswith("R")
    record()
    fix(repo)
    assert repo.read(NOTES) == DROPPED


@pytest.mark.parametrize(("title", "body"), [("Varroa", "Rewritten.\n"), ("Mite", f"{PROSE}It spreads.\n")])
def test_a_page_that_keeps_its_title_or_its_prose_is_followed(repo, record, title, body):
    kb_topic(repo, "Mites.\n", CONCEPTS).commit({VARROA: article("Varroa", PROSE)})
    record({VARROA: None, "wiki/concepts/Mite.md": article(title, body)})
    fix(repo)
    assert repo.read(NOTES) == source("Mites.\n", CONCEPTS.replace("Varroa", "Mite"))


@pytest.mark.parametrize("then", ["write", "stage", "commit"])
def test_an_old_rename_of_a_namesake_proves_nothing(repo, then):
    repo.commit({"raw/varroa.md": source("A paper.\n")})
    move(repo, "raw/varroa.md", "raw/paper.md").commit()
    kb_topic(repo, "Mites.\n", CONCEPTS).commit({VARROA: article("Varroa", PROSE)})
    getattr(repo, then)({VARROA: None})
    fix(repo)
    assert repo.read(NOTES) == DROPPED


def test_a_later_deletion_outweighs_an_earlier_rename_from_the_same_path(repo, record):
    repo.commit({"wiki/a.md": "First.\n"})
    move(repo, "wiki/a.md", "wiki/b.md").commit()
    repo.commit({"wiki/a.md": "Second.\n", "wiki/c.md": "See [[a]].\n"})
    record({"wiki/a.md": None})
    assert changed_by_fix(repo, *UNSAFE) == []


def test_a_relative_link_does_not_follow_another_folders_file(repo, record):
    repo.commit({"docs/a/setup.md": "One.\n", "docs/b/setup.md": "Two.\n", "docs/b/x.md": "[s](setup.md)\n"})
    move(repo, "docs/a/setup.md", "docs/a/install.md").commit()
    record({"docs/b/setup.md": None})
    assert changed_by_fix(repo, *UNSAFE) == []


def test_each_language_follows_its_own_rename(repo, record):
    for language in ("de", "en", "ru"):
        repo.write(
            {f"wiki-{language}/mining.md": language, f"wiki-{language}/b.md": f"[[mining]] {language}"}
        )
    repo.commit()
    move(move(repo, "wiki-en/mining.md", "wiki-en/pow.md"), "wiki-de/mining.md", "wiki-de/abbau.md")
    record({"wiki-ru/mining.md": None})
    fix(repo, *UNSAFE)
    assert [repo.read(f"wiki-{language}/b.md") for language in ("de", "en", "ru")] == [
        "[[abbau|mining]] de",
        "[[pow|mining]] en",
        "[[mining]] ru",
    ]


@pytest.mark.parametrize("root", ["docs", "wiki/concepts"])
def test_a_markdown_link_follows_a_move_by_a_path_that_github_can_follow(repo, record, root):
    repo.commit(
        {f"{root}/x.md": "[s](setup.md) [y](y.md)\n", f"{root}/setup.md": "One.\n", f"{root}/y.md": "Two.\n"}
    )
    move(repo, f"{root}/setup.md", f"{root}/guide/setup.md")
    record()
    fix(repo, *UNSAFE)
    assert repo.read(f"{root}/x.md") == "[s](guide/setup.md) [y](y.md)\n"


def test_a_link_follows_when_its_page_moves_too(repo):
    repo.commit({"docs/x.md": "[s](setup.md)\n", "docs/setup.md": "One.\n"})
    fix(move(move(repo, "docs/x.md", "guide/x.md"), "docs/setup.md", "guide/install.md").stage(), *UNSAFE)
    assert repo.read("guide/x.md") == "[s](install.md)\n"


def test_a_title_in_another_folder_than_the_link_names_is_only_suggested(folder):
    folder.write({"wiki/countries/Jordan.md": "# Jordan\n", "wiki/b.md": "See [[people/Jordan|MJ]].\n"})
    assert folder.found("dead-link", fields=("help", "fix")) == [
        ("did you mean wiki/countries/Jordan.md?", None)
    ]
