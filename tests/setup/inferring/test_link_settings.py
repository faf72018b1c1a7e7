import pytest

from tests.setup.inferring.wikis import AHEAD, comments, committed, hyphenated, infer, linking_ahead


def test_a_spelling_is_set_and_a_broken_link_is_still_found(repo):
    repo.commit({**hyphenated(), "wiki/a.md": "[[no such page]] [[bee-hive]]\n"})
    assert infer(repo) == {"link-spelling": ["hyphens"]}
    assert "3 links take a space and a hyphen for the same, such as `bee hive`" in comments(repo)
    assert "This clears 3 warnings." in comments(repo)
    assert repo.found("dead-link", fields="subject") == ["no such page"]


def test_prefixes_are_set(repo):
    repo.commit({"wiki-en/a.md": "[[en/b]]\n", "wiki-en/b.md": "[[en/a]]\n", "wiki-ru/a.md": "[[ru/a]]\n"})
    assert infer(repo) == {"link-prefixes": {"en/": "wiki-en/", "ru/": "wiki-ru/"}}
    assert repo.found("dead-link") == []


def test_linking_ahead_stops_blocking_and_a_typo_is_still_shown(repo):
    repo.commit({**linking_ahead(), "wiki/Smoker.md": "A tin.\n", "wiki/a.md": "[[Smokr]]\n"})
    assert infer(repo) == {"unwritten-links": "warning"}
    assert "makes warnings of 11 errors" in comments(repo)
    assert "did you mean" in repo.run().out


def test_unwritten_links_that_block_nothing_are_not_hidden(repo):
    assert infer(committed(repo, linking_ahead(folder="notes/"))) == {}
    assert len(repo.findings("dead-link")) == 10


def test_dead_links_on_one_page_are_no_habit_and_no_next_step(repo):
    repo.commit({"wiki/a.md": " ".join(f"[[{name}]]" for name in AHEAD), "wiki/b.md": "[[a]]\n"})
    assert "init --infer" not in repo.run().out
    assert infer(repo) == {}


def test_a_few_slips_in_a_large_wiki_are_no_spelling(repo):
    repo.commit({**hyphenated(), **{f"wiki/P{number}.md": "Text.\n" for number in range(60)}})
    assert "init --infer" not in repo.run().out
    assert infer(repo) == {}


def test_each_topic_gets_its_own_file(repo):
    repo.commit({**linking_ahead("a/"), "b/wiki/x.md": "[[Pollen]]\n"})
    repo.run("init", "--hooks", "none", "--no-infer")
    settings = infer(repo, "a/kbcheck.toml")
    assert (settings["unwritten-links"], "safe-fixes" in repo.read("a/kbcheck.toml")) == ("warning", True)
    assert [one["path"] for one in repo.findings("dead-link") if one["severity"] == "error"] == [
        "b/wiki/x.md"
    ]


def test_a_topic_inside_another_does_not_take_on_its_habits(repo):
    repo.commit({**linking_ahead(), "projects/b/wiki/x.md": "[[Pollen]]\n", "projects/b/raw/s.md": "S.\n"})
    assert infer(repo) == {"unwritten-links": "warning"}
    assert [one["subject"] for one in repo.findings("dead-link") if one["severity"] == "error"] == ["Pollen"]


def test_a_shared_file_gets_no_setting_that_harms_another_topic(repo):
    repo.commit({**linking_ahead("a/"), "b/wiki/x.md": "X.\n", "kbcheck.toml": 'ignore = ["orphan"]\n'})
    before = repo.files()
    said = repo.run("init", "--infer").out
    assert ("also governs b/" in said, 'unwritten-links = "warning"' in said) == (True, True)
    assert repo.files() == before


def test_a_shared_file_gets_a_setting_that_changes_nothing_for_the_others(repo):
    repo.commit({**hyphenated("a/"), "b/wiki/x.md": "X.\n", "kbcheck.toml": 'ignore = ["orphan"]\n'})
    assert infer(repo) == {"ignore": ["orphan"], "link-spelling": ["hyphens"]}


def test_names_that_no_file_can_have_are_no_linking_ahead(repo):
    repo.commit(dict.fromkeys(linking_ahead(), "[[entity:]] [[concept:]]\n"))
    assert infer(repo) == {}


def summaries_of_absent_posts(count=10):
    text = "---\nsource_file: post_{0}.md\n---\nFrom [[post_{0}]].\n"
    return {f"wiki/sources/{name}.md": text.format(name.lower() * 2) for name in AHEAD[:count]}


def test_sources_that_are_kept_elsewhere_fold_and_are_cured(repo):
    repo.commit(
        summaries_of_absent_posts() | {"wiki/Hive.md": "---\nsources: [a-lost-summary]\n---\n[[Nuc]]\n"}
    )
    said = repo.run().out
    assert "10 references name sources" in said
    assert "`external-sources = true`" in said
    assert infer(repo)["external-sources"] is True
    assert repo.found("missing-source", fields="subject") == ["a-lost-summary"]
    assert repo.found("dead-link", fields="subject") == ["Nuc"]


@pytest.mark.parametrize(("count", "others"), [(1, {}), (10, {"raw/talk.md": "A talk.\n"})])
def test_a_few_absent_sources_or_those_of_a_source_folder_are_missing(repo, count, others):
    assert "external-sources" not in infer(committed(repo, summaries_of_absent_posts(count) | others))
    assert len(repo.findings("missing-source")) == count


def test_a_source_that_a_change_deletes_is_not_external(repo):
    files = {"raw/talk.md": "A talk.\n", "wiki/Hive.md": "---\nsources: [raw/talk.md]\n---\n"}
    repo.commit(files | {"kbcheck.toml": "external-sources = true\n"})
    assert repo.stage({"raw/talk.md": None}).found("missing-source", "--staged", fields="path") == [
        "wiki/Hive.md"
    ]


def test_unwritten_links_stay_one_entry_as_warnings(repo):
    infer(committed(repo, linking_ahead()))
    said = repo.run().out
    assert "10 links go to pages that have not been written" in said
    assert "init --infer" not in said
