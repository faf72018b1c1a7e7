"""No safe fix drops an item, and no link is redirected on less than proof."""

import pytest

from kbcheck.repo.past import commits
from tests.edit.fix.vaults import NOTES, UNSAFE, changed_by_fix, fix, kb_topic, prose
from tests.support import article

VARROA = "wiki/concepts/Varroa.md"
MITE = "wiki/concepts/Mite.md"
TEXT = prose("varroa")
REWRITTEN = article("Mite", prose("mite"))
RENAME = {VARROA: None, MITE: article("Mite", f"{TEXT}It spreads.\n")}
TODO = "TODO: write this article.\n"


def topic(repo, body=TEXT):
    kb_topic(repo, "Mites.\n", "concepts:\n    - '[[Varroa]]'\n").write({VARROA: article("Varroa", body)})
    return repo.judge(VARROA)


@pytest.fixture
def mites(repo):
    topic(repo).commit()
    return repo


@pytest.fixture(params=["write", "stage", "commit"])
def keep(request, repo):
    return getattr(repo, request.param)


def concept(repo, *arguments):
    """What the item is after a fix; empty if it was dropped."""
    repo.json("--fix", *arguments)
    return repo.read(NOTES).partition("concepts:\n    - '[[")[2].partition("]")[0]


def why_kept(repo, *arguments):
    (advice,) = repo.found("dead-link", *arguments, fields="help")
    assert concept(repo, *arguments) == "Varroa"
    return advice.partition("(no safe fix: ")[2]


def test_a_rename_with_an_edit_is_followed(mites, keep):
    keep(RENAME)
    assert concept(mites) == "Mite"


def test_only_an_unsafe_fix_drops_the_item_of_a_deleted_article(mites, keep):
    keep({VARROA: None})
    assert mites.found("dead-link", fields="fix") == ["unsafe"]
    assert concept(mites) == "Varroa"
    assert concept(mites, *UNSAFE) == ""


def test_an_article_that_is_rewritten_some_commits_later_keeps_its_item(mites):
    for files in ({VARROA: None}, {}, {MITE: REWRITTEN}):
        mites.commit(files)
    assert concept(mites) == "Varroa"


def test_an_article_that_takes_an_ignored_name_keeps_its_item(mites):
    mites.commit({".gitignore": "*.private.md\n"})
    mites.write({VARROA: None, "wiki/concepts/Varroa.private.md": mites.read(VARROA)})
    assert concept(mites) == "Varroa"


@pytest.mark.parametrize(
    ("option", "cause"),
    [("--depth=1", "shallow"), ("--filter=blob:none", "partial"), ("--filter=tree:0", "partial")],
)
def test_a_clone_that_lacks_history_keeps_the_item_and_fetches_nothing(mites, option, cause):
    mites.commit(RENAME)
    clone = mites.clone("other", option)
    clone.git("config", "protocol.file.allow", "always")
    objects = clone.git("count-objects", "-v")
    assert cause in why_kept(clone)
    assert clone.git("count-objects", "-v") == objects


def test_a_shallow_clone_follows_a_rename_that_it_has(mites):
    clone = mites.clone("other", "--depth=1")
    assert concept(clone.write(RENAME)) == "Mite"


def test_a_rename_beyond_the_depth_that_is_read_is_not_proven(mites, monkeypatch):
    monkeypatch.setattr(commits, "DEPTH", 2)
    for files in (RENAME, {}, {}):
        mites.commit(files)
    assert "commits are read" in why_kept(mites)


def merge(repo, theirs, ours, while_merging=None):
    repo.git("checkout", "-qb", "side")
    for files in theirs:
        repo.commit(files)
    repo.git("checkout", "-q", "main")
    for files in ours:
        repo.commit(files)
    repo.git("merge", "-q", "--no-ff", "--no-commit", "side")
    repo.commit(while_merging)


def test_a_rename_inside_a_merge_commit_is_followed(mites):
    merge(mites, [{"wiki/a.md": "A.\n"}], [{"wiki/b.md": "B.\n"}], RENAME)
    assert concept(mites) == "Mite"


def test_a_rename_on_a_branch_is_followed_through_a_later_rewrite(mites):
    merge(mites, [RENAME, {MITE: REWRITTEN}], [{"wiki/b.md": "B.\n"}])
    assert concept(mites) == "Mite"


def test_a_link_written_beside_a_rename_on_another_branch_follows_it(mites):
    merge(mites, [{"wiki/a.md": "On [[Varroa]].\n"}], [RENAME])
    fix(mites, *UNSAFE)
    assert mites.read("wiki/a.md") == "On [[Mite|Varroa]].\n"


def test_a_page_that_takes_a_path_as_its_holder_leaves_is_no_successor(mites):
    mites.commit(RENAME)
    mites.commit({"wiki/concepts/Pest.md": RENAME[MITE], MITE: article("Mite", prose("coin"))})
    assert "taken the place" in why_kept(mites)


def test_a_few_words_prove_nothing(repo, keep):
    topic(repo, TODO).commit()
    keep({VARROA: None, MITE: article("Mite", TODO)})
    assert why_kept(repo, *UNSAFE)


def test_a_few_words_prove_nothing_in_the_log(folder):
    assert why_kept(topic(folder, TODO).write({VARROA: None, MITE: article("Mite", TODO)}), *UNSAFE)


@pytest.mark.parametrize("options", [(), ("--depth=1",)], ids=["full", "shallow"])
def test_the_log_does_not_take_a_template_for_the_page_that_was_made_from_it(mites, options):
    mites.commit({"wiki/concepts/Form.md": article("Form", TEXT)})
    mites.commit({VARROA: None})
    assert why_kept(mites.clone("other", *options))


def test_enough_words_prove_a_rename_in_the_log(folder):
    assert concept(topic(folder).write({VARROA: None, MITE: article("Mite", TEXT)})) == "Mite"


@pytest.mark.parametrize("text", [TODO, f"# Untitled\n\n{TODO}"])
def test_a_few_words_prove_nothing_in_files_with_the_same_bytes(repo, keep, text):
    repo.commit({"wiki/Al.md": text, "wiki/hub.md": "[[Al]]\n"})
    keep({"wiki/Al.md": None, "wiki/Bo.md": text})
    assert changed_by_fix(repo, *UNSAFE) == []


@pytest.mark.parametrize("when", ["before", "filled in since", "after"])
def test_words_that_another_page_shares_prove_nothing(repo, when):
    other = "wiki/concepts/wax/Comb.md"
    topic(repo).commit({} if when == "after" else {other: article("Comb", f"Of wax.\n{TEXT}")})
    repo.commit(RENAME)
    if when != "before":
        repo.commit({other: article("Comb", TEXT if when == "after" else prose("comb"))})
    assert why_kept(repo, *UNSAFE)


def test_a_template_proves_nothing_among_many_pages(repo):
    pages = {f"wiki/p{number}.md": prose(number) for number in range(40)}
    repo.commit(
        {**pages, "wiki/Al.md": TEXT, "wiki/z/Cy.md": f"{TEXT}Cy.\n", "wiki/hub.md": "[[Al]] [[p7]]\n"}
    )
    repo.commit(
        {"wiki/Al.md": None, "wiki/Bo.md": TEXT, "wiki/p7.md": None, "wiki/q.md": f"{prose(7)}More.\n"}
    )
    fix(repo, *UNSAFE)
    assert repo.read("wiki/hub.md") == "[[Al]] [[q|p7]]\n"


def test_a_title_that_other_pages_have_proves_nothing(repo):
    minutes = "# Meeting\n\n## Present\n\n## Decided\n"
    repo.commit({"wiki/may.md": minutes, "wiki/june.md": f"{minutes}Buy wax.\n", "wiki/hub.md": "[[may]]\n"})
    repo.commit({"wiki/may.md": None, "wiki/july.md": minutes})
    assert changed_by_fix(repo, *UNSAFE) == []


@pytest.fixture(params=["# Mercury\n", "# Quicksilver\n"], ids=["title kept", "title changed"])
def quicksilver(request, repo):
    repo.commit({"wiki/Mercury.md": f"# Mercury\n{TEXT}", "wiki/old.md": "It holds [[Mercury]].\n"})
    repo.commit({"wiki/Mercury.md": None, "wiki/Quicksilver.md": request.param + TEXT})
    return repo


def test_a_link_written_after_a_rename_does_not_follow_it(quicksilver, keep):
    keep({"wiki/sky.md": "See the planet [[Mercury]].\n"})
    assert changed_by_fix(quicksilver, *UNSAFE) == ["wiki/old.md"]


def test_nor_does_it_in_a_shallow_clone(quicksilver):
    quicksilver.commit({"wiki/sky.md": "See the planet [[Mercury]].\n"})
    assert changed_by_fix(quicksilver.clone("other", "--depth=1"), *UNSAFE) == []


@pytest.mark.parametrize("first", ["[[Mercury]]", "[[Quicksilver|Mercury]]"])
def test_nor_does_it_on_a_page_that_had_such_a_link(quicksilver, first):
    quicksilver.commit({"wiki/old.md": f"It holds {first}.\n\nSee the planet [[Mercury]].\n"})
    fix(quicksilver, *UNSAFE)
    assert (
        quicksilver.read("wiki/old.md")
        == "It holds [[Quicksilver|Mercury]].\n\nSee the planet [[Mercury]].\n"
    )


def test_a_link_whose_line_was_edited_since_follows(quicksilver):
    quicksilver.commit({"wiki/old.md": "# Old\n\nIt often holds [[Mercury]]. Take care.\n"})
    assert changed_by_fix(quicksilver, *UNSAFE) == ["wiki/old.md"]


def test_a_page_that_moves_does_not_get_a_picture_that_was_renamed_there(repo, keep):
    page = "# Hive\n\n![it](image.png)\n"
    repo.commit({"a/hive.md": page, "a/image.png": "A", "b/image.png": "B", "b/x.md": "![it](image.png)\n"})
    repo.commit({"b/image.png": None, "b/other.png": "B"})
    keep({"a/hive.md": None, "b/hive.md": page})
    assert changed_by_fix(repo, *UNSAFE) == ["b/x.md"]


def test_a_link_to_a_deleted_page_is_not_sent_to_its_namesake(repo):
    repo.commit({"a/setup.md": prose("a"), "b/setup.md": prose("b"), "hub.md": "[how](a/setup.md)\n"})
    repo.commit({"a/setup.md": None})
    assert changed_by_fix(repo, *UNSAFE) == []


def test_a_shallow_clone_is_named_as_the_cause_beside_a_title(mites):
    mites.commit({VARROA: None, MITE: article("Varroa", f"{TEXT}It spreads.\n")})
    assert "shallow" in why_kept(mites.clone("other", "--depth=1"), *UNSAFE)


def test_a_rename_on_a_disk_with_other_line_ends_is_followed(mites):
    mites.git("config", "core.autocrlf", "true")
    assert concept(mites.write({VARROA: None, MITE: RENAME[MITE].replace("\n", "\r\n")})) == "Mite"
