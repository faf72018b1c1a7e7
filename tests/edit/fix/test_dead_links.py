"""Following renames and aliases, and dropping dead concepts."""

import pytest

from kbcheck.kb.hashes import value_hash
from kbcheck.kb.log import STATE_LOG
from tests.edit.fix.vaults import (
    NOTES,
    SMOKER,
    UNSAFE,
    changed_by_fix,
    fix,
    kb_topic,
    wiki,
    with_deleted_article,
)
from tests.support import article, source

PUFFER = "wiki/concepts/Puffer.md"
TEXT = "Text.\n"


def listing(key, *targets):
    return f"{key}:\n" + "".join(f"    - '[[{target}]]'\n" for target in targets)


def renamed(folder, old=SMOKER, new=PUFFER):
    (folder / new).parent.mkdir(parents=True, exist_ok=True)
    (folder / old).rename(folder / new)
    return folder


@pytest.mark.parametrize("key", ["concepts", "extends"])
@pytest.mark.parametrize("then", ["write", "stage", "commit"])
def test_kbs_list_follows_a_rename_that_git_proves(repo, then, key):
    kb_topic(repo, TEXT, listing(key, "Smoker", "Queen excluder"), written_body={key: "earlier"})
    log = repo.read(STATE_LOG).splitlines(keepends=True)
    repo.commit({STATE_LOG: "".join(line for line in log if SMOKER not in line)})
    getattr(renamed(repo), then)({})
    fix(repo)
    assert repo.read(NOTES) == source(TEXT, listing(key, "Puffer", "Queen excluder"))
    row = repo.rows()[NOTES]
    assert row.written == {key: value_hash(["[[Puffer]]", "[[Queen excluder]]"])}
    assert row.written_body == {key: "earlier"}


def test_kbs_list_follows_a_rename_that_the_log_proves(folder):
    fix(renamed(kb_topic(folder, TEXT, listing("concepts", "Smoker|tin"))))
    assert folder.read(NOTES) == source(TEXT, listing("concepts", "Puffer|tin"))


def test_a_rename_does_not_list_a_page_twice(folder):
    fix(renamed(kb_topic(folder, TEXT, listing("related", "Smoker", "Puffer"))))
    assert folder.read(NOTES) == source(TEXT, listing("related", "Puffer"))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (listing("concepts", "Gone", "Smoker"), listing("concepts", "Smoker")),
        (listing("concepts", "Gone"), "concepts: []\n"),
    ],
)
def test_a_deleted_concept_is_dropped(repo, before, after):
    rest = "date: 2025-03-01 09:00:00\n# A note.\n"
    fix(with_deleted_article(kb_topic(repo, TEXT, before + rest)), *UNSAFE)
    assert repo.read(NOTES) == source(TEXT, after + rest)


def test_a_dead_relation_is_not_dropped(repo):
    with_deleted_article(kb_topic(repo, TEXT, listing("related", "Gone")))
    assert changed_by_fix(repo, *UNSAFE) == []


def test_an_item_is_not_dropped_while_the_help_suggests_a_page(folder):
    assert changed_by_fix(kb_topic(folder, TEXT, listing("concepts", "Smokr")), *UNSAFE) == []


def test_a_users_concepts_are_not_dropped(repo):
    with_deleted_article(kb_topic(repo, TEXT, listing("concepts", "Gone"), written={}))
    assert changed_by_fix(repo, *UNSAFE) == []


@pytest.mark.parametrize(
    "keys",
    [
        "concepts: # mine\n    - '[[Gone]]'\n",
        "concepts:\n    - '[[Gone]]' # mine\n",
        "concepts:\n    - '[[Gone]]'\n\n    # mine\n",
        "concepts:\n    - '[[Gone]]'\n# mine\n    - '[[Smoker]]'\n",
    ],
)
def test_a_comment_in_kbs_list_is_never_lost(repo, keys):
    assert fix(with_deleted_article(kb_topic(repo, TEXT, keys)), *UNSAFE) == {"skipped:user-key": 1}
    assert repo.read(NOTES) == source(TEXT, keys)


@pytest.mark.parametrize(
    ("flags", "after"), [((), listing("concepts", "Tin")), (UNSAFE, listing("concepts", "Smoker"))]
)
def test_an_alias_is_followed_only_by_an_unsafe_fix(folder, flags, after):
    kb_topic(folder, TEXT, listing("concepts", "Tin"))
    fix(folder.write({SMOKER: article("Smoker", "A tin.\n", "aliases: [Tin]\n")}), *flags)
    assert folder.read(NOTES) == source(TEXT, after)


def test_a_users_list_follows_a_rename_only_by_an_unsafe_fix(folder):
    renamed(kb_topic(folder, TEXT, 'related: ["[[Smoker]]"] # mine\n', written={}))
    assert changed_by_fix(folder) == [STATE_LOG]
    assert changed_by_fix(folder, *UNSAFE) == [NOTES]
    assert folder.read(NOTES) == source(TEXT, 'related: ["[[Puffer]]"] # mine\n')


def test_a_judged_body_keeps_its_text_and_its_judgments(folder):
    fix(renamed(kb_topic(folder, "A [[Smoker]], a ![[Smoker]].\n")), *UNSAFE)
    assert folder.read(NOTES) == source("A [[Puffer|Smoker]], a ![[Puffer|Smoker]].\n")
    assert folder.found("stale-judgment") == []


def test_a_value_of_kbs_is_not_made_a_conflict_even_a_silenced_one(folder):
    keys = "summary: See [[Smoker]].\n"
    renamed(kb_topic(folder, TEXT, keys)).write({"kbcheck.toml": 'ignore = ["key-conflict"]\n'})
    fix(folder, *UNSAFE)
    assert folder.read(NOTES) == source(TEXT, keys)


TABLE = "| a | b |\n|---|---|\n| {} | x |\n"


def after_rename(repo, page, new="wiki/tools/Hot smoker.md"):
    wiki(repo, page).write({"wiki/Smoker.md": "# Tin\n\n## Fuel\n"}).commit()
    fix(renamed(repo, "wiki/Smoker.md", new).stage(), *UNSAFE)
    return repo.read("wiki/Hive.md")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("[[Smoker]]", "[[Hot smoker|Smoker]]"),
        ("[[Smoker#Fuel|the fuel]]", "[[Hot smoker#Fuel|the fuel]]"),
        ("[[wiki/Smoker|it]]", "[[wiki/tools/Hot smoker|it]]"),
        ("![[Smoker]]", "![[Hot smoker]]"),
        ("日本語 🐝 `[[Smoker]]` [[Smoker]]", "日本語 🐝 `[[Smoker]]` [[Hot smoker|Smoker]]"),
        (TABLE.format("[[Smoker]]"), TABLE.format("[[Hot smoker]]")),
        (TABLE.format("Light the [[Smoker]]"), TABLE.format("Light the [[Hot smoker\\|Smoker]]")),
        (TABLE.format("[[Smoker\\|it]]"), TABLE.format("[[Hot smoker\\|it]]")),
        (TABLE.format("[[Smoker|it]]"), TABLE.format("[[Hot smoker\\|it]]")),
        ('[Smoker.md](Smoker.md#fuel "Smoker.md")', '[Smoker.md](tools/Hot%20smoker.md#fuel "Smoker.md")'),
        ("[it](<Smoker.md>)", "[it](<tools/Hot smoker.md>)"),
        ("[it](Smoker.md =10x20)", "[it](tools/Hot%20smoker.md =10x20)"),
        ("[it][1]\n\n[1]: Smoker.md 'Tin'\n", "[it][1]\n\n[1]: tools/Hot%20smoker.md 'Tin'\n"),
        ("[[Smoker#Gone]]\n[[Smoker]]", "[[Smoker#Gone]]\n[[Hot smoker|Smoker]]"),
        ("[[Smoker#Gone]] [[Smoker]]", "[[Smoker#Gone]] [[Hot smoker|Smoker]]"),
    ],
)
def test_a_body_link_follows_a_rename_and_reads_the_same(repo, before, after):
    assert after_rename(repo, before) == after


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ('up: "[[Smoker]]"', 'up: "[[Bee\'s tin]]"'),
        ("up: 'see [[Smoker|it''s]] too'", "up: 'see [[Bee''s tin|it''s]] too'"),
        ("up: see [[Smoker]] # mine", "up: see [[Bee's tin]] # mine"),
        ("up: |\n  see [[Smoker]]", "up: |\n  see [[Bee's tin]]"),
        ("sources: [wiki/Smoker.md]", 'sources: ["wiki/Bee\'s tin.md"]'),
        ("sources:\n- 'Smoker.md'", "sources:\n- 'Bee''s tin.md'"),
    ],
)
def test_a_frontmatter_link_follows_a_rename_within_its_quotes(repo, before, after):
    assert after_rename(repo, f"---\n{before}\n---\n", "wiki/Bee's tin.md") == f"---\n{after}\n---\n"


@pytest.mark.parametrize(
    "keys",
    [
        "up: see the [[Smoker|old\n  tin]] first",
        "up: see [[Queen\n  excluder]], [[Smoker]] and [[Queen excluder]]",
        "up: see [[\n  Smoker]], [[Smoker]] and [[Hive]]",
        'up: "see \\x5b[Smoker]] first"',
        "sources: [&s wiki/Smoker.md]\nfirst: *s",
    ],
)
def test_a_link_that_yaml_folds_or_escapes_is_left(repo, keys):
    assert after_rename(repo, f"---\n{keys}\n---\n") == f"---\n{keys}\n---\n"


def test_a_near_spelling_is_only_suggested(folder):
    assert changed_by_fix(wiki(folder, "Light the [[Smokr]].\n"), *UNSAFE) == []
    assert "Smoker" in folder.found("dead-link", fields="help")[0]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Lay the [[Old/Shed/Queen excluder]].", "Lay the [[Queen excluder]]."),
        ("Lay the [[Old/Shed/Queen excluder|grid]].", "Lay the [[Queen excluder|grid]]."),
        ("# The [[Old/Queen excluder]]", "# The [[Queen excluder]]"),
    ],
)
def test_a_dead_path_does_not_become_the_label(folder, before, after):
    fix(wiki(folder, before), *UNSAFE)
    assert folder.read("wiki/Hive.md") == after


def test_nor_does_one_with_backslashes(repo):
    assert after_rename(repo, "Light the [[wiki\\Smoker]] now.") == "Light the [[wiki/tools/Hot smoker]] now."


@pytest.mark.parametrize(
    ("label", "is_fixed"), [("notes/Smoke", False), ("tools/Tin", True), ("on/off", True)]
)
def test_a_link_that_is_written_back_to_front_is_not_sent_elsewhere(folder, label, is_fixed):
    pages = {"wiki/tools/Tin.md": "---\naliases: [Puffer]\n---\n", "wiki/notes/Smoke.md": "Grey.\n"}
    wiki(folder, f"See [[Puffer|{label}]].\n", **pages)
    assert bool(changed_by_fix(folder, *UNSAFE)) == is_fixed


def test_a_dead_path_does_not_become_a_label_to_keep_a_judgment(folder):
    kb_topic(folder, "A [[wiki/concepts/Smoker]].\n")
    assert NOTES not in changed_by_fix(renamed(folder), *UNSAFE)


def test_a_safe_fix_keeps_the_concept_of_an_article_that_git_now_ignores(repo):
    gone = "wiki/concepts/Gone.md"
    kb_topic(repo, TEXT, listing("concepts", "Gone")).commit({gone: "Wax.\n", ".gitignore": "*.private.md\n"})
    assert changed_by_fix(repo.write({gone: None, "wiki/concepts/Gone.private.md": "Wax.\n"})) == []


def test_and_that_of_one_that_is_rewritten_some_commits_later(repo):
    with_deleted_article(kb_topic(repo, TEXT, listing("concepts", "Gone"))).commit()
    repo.commit({"wiki/concepts/Comb.md": "Hexagonal cells.\n"})
    assert changed_by_fix(repo) == []
