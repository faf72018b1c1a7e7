"""What counts as proof that a link's target was renamed."""

import pytest

from kbcheck.repo.past.succession import TOO_LITTLE
from tests.edit.fix.vaults import NOTES, UNSAFE, changed_by_fix, fix, kb_topic, prose
from tests.support import article, source

CONCEPTS = "concepts:\n    - '[[Varroa]]'\n    - '[[Smoker]]'\n"
DROPPED = source("Mites.\n", "concepts:\n    - '[[Smoker]]'\n")
VARROA = "wiki/concepts/Varroa.md"
MITE = "wiki/concepts/Mite.md"
PROSE = "A mite that breeds in capped cells and feeds on the fat of adult bees.\n"


def stub(title, body, extra=""):
    return article(title, body, extra).replace("compiled", "stub")


def move(repo, old, new):
    (repo / new).parent.mkdir(parents=True, exist_ok=True)
    (repo / old).rename(repo / new)
    return repo


@pytest.fixture(params=["stage", "commit"])
def record(request, repo):
    return getattr(repo, request.param)


@pytest.mark.parametrize("bodies", [("", ""), ("A mite.\n", "Honey wine.\n")])
def test_two_pages_that_share_only_their_frontmatter_are_not_one(repo, record, bodies):
    kb_topic(repo, "Mites.\n", CONCEPTS).commit({VARROA: stub("Varroa", bodies[0])})
    repo.stage({VARROA: None, "wiki/concepts/Mead.md": stub("Mead", bodies[1])})
    assert repo.git("diff", "--cached", "--name-status").startswith("R")
    record()
    assert changed_by_fix(repo) == []


@pytest.mark.parametrize(
    "body", ["To be written.\n", "This is a stub. It was made since other pages link to it.\n"]
)
def test_a_stub_with_the_same_few_words_is_neither_followed_nor_dropped(repo, record, body):
    kb_topic(repo, "Mites.\n", CONCEPTS).commit({VARROA: stub("Varroa", body)})
    record({VARROA: None, "wiki/concepts/Mead.md": stub("Mead", body)})
    assert repo.found("dead-link", fields=("help", "fix")) == [
        (f"was it renamed to wiki/concepts/Mead.md? (no safe fix: {TOO_LITTLE})", None)
    ]


@pytest.fixture(params=["write", "stage", "commit"])
def keep(request, repo):
    return getattr(repo, request.param)


@pytest.mark.parametrize(
    "page",
    [
        article("Varroa", "Rewritten.\n"),
        article("Mite", "Rewritten.\n", "aliases: [varroa]\n"),
        article("Mite", f"{PROSE}It spreads.\n"),
    ],
    ids=["title", "alias", "prose"],
)
def test_a_page_that_keeps_something_of_its_own_is_followed(repo, keep, page):
    kb_topic(repo, "Mites.\n", CONCEPTS).commit({VARROA: article("Varroa", PROSE)})
    keep({VARROA: None, MITE: page})
    fix(repo)
    assert repo.read(NOTES) == source("Mites.\n", CONCEPTS.replace("Varroa", "Mite"))


@pytest.mark.parametrize("then", ["write", "stage", "commit"])
def test_an_old_rename_of_a_namesake_proves_nothing(repo, then):
    repo.commit({"raw/varroa.md": source("A paper.\n")})
    move(repo, "raw/varroa.md", "raw/paper.md").commit()
    kb_topic(repo, "Mites.\n", CONCEPTS).commit({VARROA: article("Varroa", PROSE)})
    getattr(repo, then)({VARROA: None})
    fix(repo, *UNSAFE)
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
            {f"wiki-{language}/mining.md": prose(language), f"wiki-{language}/b.md": f"[[mining]] {language}"}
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


def test_a_link_follows_when_its_page_moves_too(repo, record):
    repo.commit({"docs/x.md": "[s](setup.md)\n", "docs/setup.md": PROSE})
    move(move(repo, "docs/x.md", "guide/x.md"), "docs/setup.md", "guide/install.md")
    record()
    fix(repo, *UNSAFE)
    assert repo.read("guide/x.md") == "[s](install.md)\n"


def test_a_title_in_another_folder_than_the_link_names_is_only_suggested(folder):
    folder.write({"wiki/countries/Jordan.md": "# Jordan\n", "wiki/b.md": "See [[people/Jordan|MJ]].\n"})
    assert folder.found("dead-link", fields=("help", "fix")) == [
        ("did you mean wiki/countries/Jordan.md?", None)
    ]


@pytest.mark.parametrize(
    ("link", "fixed"),
    [("[log](CHANGES.md)", "[log](a/CHANGES.md)"), ("[certs](./server)", "[certs](./server)")],
)
def test_a_markdown_link_is_not_sent_to_a_like_title_elsewhere(folder, link, fixed):
    pages = {"wiki/a/CHANGES.md": "# Now\n", "wiki/b/old.md": "# Changes\n", "wiki/b/web.md": "# Server\n"}
    folder.write({**pages, "wiki/p.md": link}).run("--fix", "--unsafe-fixes")
    assert folder.read("wiki/p.md") == fixed


@pytest.fixture
def mites(repo):
    kb_topic(repo, "Mites.\n", CONCEPTS).commit({VARROA: article("Varroa", PROSE)})
    return repo


def concept_after_fix(repo, root=""):
    fix(repo)
    return repo.read(root + NOTES).partition("concepts:\n    - '[[")[2].partition("]")[0]


def test_a_namesake_that_went_earlier_is_no_rival(mites, record):
    mites.commit({"wiki/concepts/pests/Varroa.md": "A copy.\n"})
    mites.commit({"wiki/concepts/pests/Varroa.md": None})
    move(mites, VARROA, MITE)
    record()
    assert concept_after_fix(mites) == "Mite"


def test_a_rename_is_followed_after_the_topic_has_moved(mites, record):
    move(mites, VARROA, MITE).commit()
    for name in (".decisions", "wiki", "raw", "topic.yaml"):
        move(mites, name, f"bees/{name}")
    record()
    assert concept_after_fix(mites, "bees/") == "Mite"


def test_a_page_that_takes_a_path_on_the_way_is_not_the_successor(mites, record):
    move(mites, VARROA, MITE).commit()
    move(mites, MITE, "wiki/concepts/Pest.md").commit()
    record({MITE: article("Mite", "A small coin.\n")})
    assert concept_after_fix(mites) == "Pest"


def test_a_concept_that_became_a_source_is_neither_followed_nor_dropped(mites):
    move(mites, VARROA, "raw/mites.md").commit()
    assert concept_after_fix(mites) == "Varroa"


@pytest.mark.parametrize("half", [VARROA, MITE])
def test_half_a_rename_may_be_staged(mites, half):
    move(mites, VARROA, MITE).git("add", half)
    assert concept_after_fix(mites) == "Mite"


def test_a_fix_that_is_left_out_is_mentioned(repo):
    repo.commit({"wiki/Old.md": PROSE, "wiki/a.md": "[[Old#Gone]]\n"})
    report = move(repo, "wiki/Old.md", "wiki/New.md").json("--fix", *UNSAFE)
    assert report["summary"]["notes"][-1].startswith("1 finding must be fixed by hand")


def test_a_page_that_was_renamed_deleted_and_restored_is_not_dropped(mites):
    move(mites, VARROA, MITE).commit()
    mites.commit({MITE: None})
    mites.git("revert", "--no-edit", "HEAD")
    assert concept_after_fix(mites) == "Varroa"


def test_a_staged_rename_is_followed_through_an_unstaged_one(mites):
    move(move(mites, VARROA, "wiki/concepts/Pest.md").stage(), "wiki/concepts/Pest.md", MITE)
    assert concept_after_fix(mites) == "Mite"


def test_an_unstaged_rename_with_two_possible_successors_is_not_followed(repo):
    repo.commit({"wiki/a.md": PROSE, "wiki/hub.md": "[[a]]\n"})
    repo.write({"wiki/a.md": None, "wiki/b.md": f"{PROSE}One.\n", "wiki/c.md": f"{PROSE}Two.\n"})
    assert changed_by_fix(repo, *UNSAFE) == []


TEMPLATE = "---\ntags: [person]\n---\n## Role\n"


def test_pages_with_the_same_bytes_are_not_paired_by_chance(repo, keep):
    repo.commit({"wiki/Al.md": TEMPLATE, "wiki/Bo.md": TEMPLATE, "wiki/hub.md": "[[Al]] [[Bo]]\n"})
    keep({"wiki/Al.md": None, "wiki/Bo.md": None, "wiki/Zorn, Al.md": TEMPLATE, "wiki/Amis, Bo.md": TEMPLATE})
    assert changed_by_fix(repo, *UNSAFE) == []


def test_pages_with_the_same_bytes_are_followed_by_their_names(repo, keep):
    repo.commit({"p/Al.md": TEMPLATE, "p/Bo.md": TEMPLATE, "hub.md": "[a](p/Al.md) [b](p/Bo.md)\n"})
    keep({"p/Al.md": None, "p/Bo.md": None, "q/Al.md": TEMPLATE, "q/Bo.md": TEMPLATE})
    fix(repo, *UNSAFE)
    assert repo.read("hub.md") == "[a](q/Al.md) [b](q/Bo.md)\n"


@pytest.mark.parametrize(("successor", "text"), [("wiki/Untitled.md", ""), (".trash/A.md", PROSE)])
def test_an_empty_file_or_one_in_the_trash_is_no_successor(repo, keep, successor, text):
    repo.commit({"wiki/A.md": text, "wiki/hub.md": "[[A]] [a](A.md)\n"})
    keep({"wiki/A.md": None, successor: text})
    assert changed_by_fix(repo, *UNSAFE) == []


@pytest.mark.parametrize("name", ["index.md", "README.md"])
def test_a_folders_page_goes_by_the_folders_name(repo, keep, name):
    head = "---\nlayout: page\nsidebar: true\ntags: [animals, overview]\nauthor: somebody\n---\n"
    repo.commit({f"docs/cats/{name}": f"{head}Cats purr.\n", "docs/hub.md": f"[cats](cats/{name})\n"})
    keep({f"docs/cats/{name}": None, f"docs/tax/{name}": f"{head}Pay on time.\n"})
    assert changed_by_fix(repo, *UNSAFE) == []


def test_a_markdown_link_keeps_its_ending_and_query(repo):
    links = "[a](Setup) [b](Setup.html#x) [c](Setup.md?plain=1) [d](Setup/) ![e](Setup.png?raw=true)\n"
    repo.commit({"Setup.md": "# Setup\n## X\n", "Setup.png": "PNG", "Home.md": links})
    fix(move(move(repo, "Setup.md", "Install.md"), "Setup.png", "Install.png").stage(), *UNSAFE, reveals=True)
    assert repo.read("Home.md") == links.replace("Setup", "Install")
