"""A mentioned article joins `related`: by a safe fix in a kb topic, and elsewhere by an unsafe one."""

import json

import pytest

from kbcheck.kb.hashes import value_hash
from kbcheck.kb.log import STATE_LOG
from tests.edit.fix.vaults import (
    KB_RELATED,
    MENTION,
    NOTES,
    UNSAFE,
    changed_by_fix,
    fix,
    hash_of_body,
    kb_topic,
    wiki,
)
from tests.support import article, source

KB_SMOKER = "related:\n    - '[[Smoker]]'\n"
NO_PLACE_FOR_A_LINK = "Lay a queen\nexcluder on top.\n"

# `@` stands for the link that is there, and `%` for the new one.
USER_LISTS = {
    "flow": ('related: ["@"]\n', 'related: ["@", "%"]\n'),
    "flow, single quotes": ("related: [ '@' ] # mine\n", "related: [ '@', '%' ] # mine\n"),
    "flow, tight": ('related: ["@","@"]\n', 'related: ["@","@","%"]\n'),
    "flow, trailing comma": ('related: ["@",]\n', 'related: ["@", "%",]\n'),
    "flow, a line each": ('related: [\n  "@" # tin\n]\n', 'related: [\n  "@", # tin\n  "%"\n]\n'),
    "flow, a line and comma each": ('related: [\n  "@",\n]\n', 'related: [\n  "@",\n  "%",\n]\n'),
    "empty": ("related: [] # none yet\n", 'related: ["%"] # none yet\n'),
    "indented": ('related:\n  - "@"\n', 'related:\n  - "@"\n  - "%"\n'),
    "unindented": ("related:\n- '@'\nz: 1\n", "related:\n- '@'\n- '%'\nz: 1\n"),
    "wide": ('related:\n -   "@"\n\n', 'related:\n -   "@"\n -   "%"\n\n'),
    "comments": (
        'related: # a\n# b\n  - "@" # c\n  # d\n',
        'related: # a\n# b\n  - "@" # c\n  - "%"\n  # d\n',
    ),
    "quoted key": ('"related":\n  - "@"\n', '"related":\n  - "@"\n  - "%"\n'),
    "after wide characters": ('z: 🐝 蜂\nrelated: ["@"]\n', 'z: 🐝 蜂\nrelated: ["@", "%"]\n'),
    "beside a time": (
        'date: 2025-03-01 09:00:00\nrelated: ["@"]\nn: 0x1F\n',
        'date: 2025-03-01 09:00:00\nrelated: ["@", "%"]\nn: 0x1F\n',
    ),
}


def spelled(keys):
    return keys.replace("@", "[[Smoker]]").replace("%", "[[Queen excluder]]")


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("style", USER_LISTS)
def test_a_users_list_keeps_its_style_and_stays_the_users(folder, style, newline):
    before, after = (source(MENTION, spelled(keys)).replace("\n", newline) for keys in USER_LISTS[style])
    kb_topic(folder).write({NOTES: before})
    log = folder.read(STATE_LOG)
    assert fix(folder) == {"written": 1}
    assert folder.read(NOTES) == after
    assert folder.read(STATE_LOG) == log


@pytest.mark.parametrize("lead", ["", "\ufeff", "\n"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_wikis_list_is_added_to_in_the_one_block(folder, lead, newline):
    before, after = (
        f"{lead}---\n{spelled(keys)}---\n{NO_PLACE_FOR_A_LINK}".replace("\n", newline)
        for keys in USER_LISTS["indented"]
    )
    assert changed_by_fix(wiki(folder, before)) == []
    assert changed_by_fix(folder, *UNSAFE) == ["wiki/Hive.md"]
    assert folder.read("wiki/Hive.md") == after


@pytest.mark.parametrize(
    ("listed", "added"),
    [
        ("Smoker", "Queen excluder"),
        ("Smoker.md", "Queen excluder.md"),
        ("wiki/Smoker.md", "wiki/Queen excluder.md"),
        ('"[[wiki/Smoker]]"', '"[[wiki/Queen excluder]]"'),
        ('"https://bees.test/a"', '"[[Queen excluder]]"'),
    ],
)
def test_a_new_item_is_spelled_like_its_neighbours(folder, listed, added):
    fix(wiki(folder, f"---\nrelated: [{listed}]\n---\n{NO_PLACE_FOR_A_LINK}"), *UNSAFE)
    assert folder.read("wiki/Hive.md") == f"---\nrelated: [{listed}, {added}]\n---\n{NO_PLACE_FOR_A_LINK}"


@pytest.mark.parametrize("page", [MENTION, f"---\nrelated:\n---\n{MENTION}", f"---\na: 1\n---\n{MENTION}"])
def test_a_wiki_page_without_the_list_gets_none(folder, page):
    assert changed_by_fix(wiki(folder, page)) == []
    assert folder.found("unlinked-mention", fields="fix") == ["unsafe"]


@pytest.mark.parametrize("absent", ["", "related:\n", "related: null\n", "related: ~\n"])
def test_an_absent_list_is_written_as_kb_writes_it(folder, absent):
    kb_topic(folder, MENTION, absent, written={})
    assert fix(folder) == {"written": 1}
    assert folder.read(NOTES) == source(MENTION, KB_RELATED)
    row = folder.rows()[NOTES]
    assert row.written == {"related": value_hash(["[[Queen excluder]]"])}
    assert row.written_body == {"related": hash_of_body(folder)}


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (KB_SMOKER, f"{KB_SMOKER}    - '[[Queen excluder]]'\n"),
        ("related: []\n", KB_RELATED),
        ("related: ['[[Smoker]]'] # ok\n", "related: ['[[Smoker]]', '[[Queen excluder]]'] # ok\n"),
    ],
)
def test_kbs_list_gets_its_new_hash_and_keeps_its_body(folder, before, after):
    kb_topic(folder, MENTION, before, written_body={"related": "earlier"})
    old = folder.rows()[NOTES]
    fix(folder)
    assert folder.read(NOTES) == source(MENTION, after)
    new = folder.rows()[NOTES]
    items = ["[[Smoker]]"] * ("Smoker" in before) + ["[[Queen excluder]]"]
    assert new == old._replace(written={"related": value_hash(items)}, updated=new.updated)


def test_a_list_that_is_fixed_in_two_ways_keeps_its_body(repo):
    kb_topic(repo, MENTION, KB_SMOKER, written_body={"related": "earlier"}).commit()
    repo.git("mv", "wiki/concepts/Smoker.md", "wiki/concepts/Puffer.md")
    fix(repo)
    assert repo.read(NOTES) == source(MENTION, "related:\n    - '[[Puffer]]'\n    - '[[Queen excluder]]'\n")
    assert repo.rows()[NOTES].written_body == {"related": "earlier"}


def test_a_document_with_no_row_gets_none(folder):
    assert changed_by_fix(kb_topic(folder, judged=False)) == [NOTES]
    assert folder.read(NOTES) == source(MENTION, KB_RELATED)


def test_a_topic_with_no_decisions_gets_none(folder):
    folder.write({"topic.yaml": "title: Bees\n", NOTES: source(MENTION)})
    folder.write({"wiki/concepts/Queen excluder.md": article("Queen excluder", "A grid.\n")})
    assert changed_by_fix(folder) == [NOTES]
    assert not (folder / ".decisions").exists()


def test_a_stale_judgment_stays_stale_in_a_legacy_row(folder):
    kb_topic(folder, "Old text.\n", "summary: Old.\n")
    row = json.loads(folder.rows()[NOTES].encode())
    legacy = {name: row[name] for name in ("path", "body_hash", "contract", "banks", "written")}
    folder.write({STATE_LOG: f"{folder.read(STATE_LOG)}{json.dumps(legacy)}\n"})
    folder.write({NOTES: source(MENTION, "summary: Old.\n")})
    assert fix(folder) == {"written": 1}
    assert folder.found("stale-judgment", fields=("path", "reason")) == [(NOTES, "body changed")]
    assert folder.rows()[NOTES].written_body["summary"] == row["body_hash"]


def test_a_file_with_no_frontmatter_gets_a_block_with_its_line_ends(folder):
    body = "# T\r\n\r\nLay a queen excluder on top.\r\n\r\n---\r\nMore.\r\n---"
    kb_topic(folder, judged=False).write({NOTES: body})
    fix(folder)
    assert folder.read(NOTES) == f"---\n{KB_RELATED}---\n".replace("\n", "\r\n") + body


@pytest.mark.parametrize("page", [f"\ufeff{source(MENTION)}", f"\n{source(MENTION)}", f"\ufeff{MENTION}"])
def test_a_block_that_kb_cannot_see_is_never_buried_under_another(folder, page):
    assert changed_by_fix(kb_topic(folder, judged=False).write({NOTES: page})) == []


def test_frontmatter_that_a_new_key_would_not_survive_is_left(folder):
    kb_topic(folder, judged=False).write({NOTES: f"---\n{{title: Notes}}\n---\n{MENTION}"})
    assert changed_by_fix(folder) == []


@pytest.mark.parametrize(
    "keys",
    [
        "related: see the index\n",
        'related: ["[[Smoker]]", 7]\n',
        "related: # to do\n",
        "related:\n  # - '[[Smoker]]'\n",
        'mine: &m ["[[Smoker]]"]\nrelated: *m\n',
        'related: &r ["[[Smoker]]"]\nmine: *r\n',
        "related:\n  - >-\n    [[Smoker]]\n",
    ],
)
def test_a_value_that_cannot_be_added_to_is_the_users(folder, keys):
    assert fix(kb_topic(folder, MENTION, keys, written={})) == {"skipped:user-key": 1}
    assert folder.read(NOTES) == source(MENTION, keys)


@pytest.mark.parametrize(
    "lock", ["locked: true\n", 'locked: "1"\n', "locked: true\nnote: a: b\n", "locked: yes\n", "Locked: On\n"]
)
def test_a_locked_file_is_left(folder, lock):
    kb_topic(folder, judged=False).write({NOTES: source(MENTION, lock)})
    assert fix(folder, *UNSAFE) == {"skipped:locked": 1}
    assert folder.read(NOTES) == source(MENTION, lock)


def judged_by_kb_link(folder):
    kb_topic(folder)
    return folder.judge(NOTES, banks={**folder.rows()[NOTES].banks, "link": "2026-09-24.1"})


def test_a_body_that_kb_link_has_judged_is_not_second_guessed(folder):
    assert changed_by_fix(judged_by_kb_link(folder)) == []


def test_nor_is_it_when_the_judgment_is_carried_in_the_same_run(repo):
    kb_topic(repo, f"Smoker. {MENTION}")
    repo.judge(NOTES, banks={**repo.rows()[NOTES].banks, "link": "2026-09-24.1"}).commit()
    repo.write({NOTES: source(f"[[Smoker]]. {MENTION}")})
    assert changed_by_fix(repo) == [STATE_LOG]


def test_an_ambiguous_name_is_written_as_a_path(folder):
    kb_topic(folder).write({"raw/Queen excluder.md": source("A leaflet.\n")})
    fix(folder)
    assert folder.read(NOTES) == source(MENTION, "related:\n    - '[[wiki/concepts/Queen excluder]]'\n")


def test_an_excluded_file_is_not_fixed_when_it_is_named(folder):
    page = f"---\nrelated: []\n---\n{MENTION}"
    wiki(folder, page).write({"wiki/vendor/a.md": page, "kbcheck.toml": 'exclude = ["vendor/"]\n'})
    assert changed_by_fix(folder, *UNSAFE, "wiki/vendor/a.md") == []
    assert changed_by_fix(folder, *UNSAFE) == ["wiki/Hive.md"]


def test_paths_rules_and_silencing_narrow_what_is_fixed(folder):
    page = f"---\nrelated: []\n---\n{MENTION}"
    silenced = page.replace("related", "kbcheck-ignore: [unlinked-mention]\nrelated")
    wiki(folder, page).write({"wiki/Super.md": page + "More.\n", "wiki/Floor.md": silenced})
    assert changed_by_fix(folder, *UNSAFE, "--ignore", "unlinked-mention") == []
    assert changed_by_fix(folder, *UNSAFE, "wiki/Super.md") == ["wiki/Super.md"]
    assert changed_by_fix(folder, *UNSAFE) == ["wiki/Hive.md"]


def test_a_clean_file_is_not_rewritten(folder):
    kb_topic(folder)
    clean = folder / "wiki/concepts/Smoker.md"
    before = clean.stat()
    assert fix(folder) == {"written": 1}
    assert (clean.stat().st_ino, clean.stat().st_mtime_ns) == (before.st_ino, before.st_mtime_ns)


@pytest.mark.parametrize(
    ("names", "written", "fix_level"),
    [
        ("title: IT Works", "it works", None),
        ("title: IT Works", "IT works", "safe"),
        ("aliases: [IT Works]", "it works", None),
        ("aliases: [IT Works]", "IT Works", "safe"),
        ("aliases: [IT Works, it works]", "it works", "safe"),
        ("aliases: [Open Door]", "open door", "unsafe"),
        ("aliases: [Open door]", "open door", "safe"),
        ("title: Open Door", "open door", "safe"),
    ],
)
def test_a_safe_fix_respects_the_capitals_of_a_name(folder, names, written, fix_level):
    kb_topic(folder, f"We saw that {written} well.\n")
    folder.write({"wiki/concepts/it-works.md": f"---\n{names}\n---\nA firm.\n"})
    assert folder.found("unlinked-mention", fields="fix") == [fix_level]


@pytest.mark.parametrize("lead", ["Here is the file:\n\n", "<<<<<<< HEAD\n", "```markdown\n```\n"])
def test_a_block_that_other_text_has_pushed_down_is_not_buried(folder, lead):
    assert changed_by_fix(kb_topic(folder).write({NOTES: lead + source(MENTION)})) == []
