"""Unsafe fixes: linking in place, and the syntax repairs."""

import pytest

from kbcheck.kb.log import STATE_LOG
from tests.edit.fix.vaults import (
    LINKED,
    MENTION,
    NOTES,
    UNSAFE,
    changed_by_fix,
    fix,
    hash_of_body,
    kb_topic,
    wiki,
)
from tests.support import CONTRACT, source

HIVE = "wiki/Hive.md"
TABLE = "| a | b |\n|---|---|\n| {} | x |\n"


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "lead", ["", "\ufeff", "---\ntitle: 蜂 🐝\n---\n", "\ufeff---\na: 1\n---\n\ne\u0301 🐝 "]
)
def test_only_the_first_mention_changes(folder, lead, newline):
    before, after = (f"{lead}{first}\n{MENTION}End".replace("\n", newline) for first in (MENTION, LINKED))
    assert changed_by_fix(wiki(folder, before)) == []
    assert changed_by_fix(folder, *UNSAFE) == [HIVE]
    assert folder.read(HIVE) == after


@pytest.mark.parametrize("page", ["这是**蜂王隔板**的用法。\n", "my Smoker:: yes\n"])
def test_no_link_is_made_where_it_would_undo_other_markup(folder, page):
    assert changed_by_fix(wiki(folder, page).write({"wiki/蜂王隔板.md": "# 蜂王隔板\n"}), *UNSAFE) == []
    assert folder.found("unlinked-mention", fields="path") == [HIVE]


def test_a_title_is_spliced_as_literal_text(folder):
    folder.write({"wiki/Odd $& name.md": "---\ntitle: A \\1 $& B\n---\n", HIVE: "See A \\1 $& B today.\n"})
    fix(folder, *UNSAFE)
    assert folder.read(HIVE) == "See [[Odd $& name|A \\1 $& B]] today.\n"


def test_an_alias_in_a_table_gets_an_escaped_pipe(folder):
    folder.write({"wiki/Kubernetes.md": "---\naliases: [k8s]\n---\n", HIVE: TABLE.format("k8s")})
    fix(folder, *UNSAFE)
    assert folder.read(HIVE) == TABLE.format("[[Kubernetes\\|k8s]]")


PREFIX = 'link-prefixes = { "en/" = "wiki/" }\n'


@pytest.mark.parametrize(
    ("usual", "config", "new"),
    [
        ("[[Smoker]]", "", "[[Queen excluder|queen excluder]]"),
        ("[[tools/Smoker]]", "", "[[parts/Queen excluder|queen excluder]]"),
        ("[[wiki/tools/Smoker]]", "", "[[wiki/parts/Queen excluder|queen excluder]]"),
        ("[[en/tools/Smoker]]", PREFIX, "[[en/parts/Queen excluder|queen excluder]]"),
        ("[tin](../tools/Smoker.md)", "", "[queen excluder](../parts/Queen%20excluder.md)"),
        ("[tin](/wiki/tools/Smoker.md)", "", "[queen excluder](../parts/Queen%20excluder.md)"),
        ("[[Smoker]] ![](../a.png) ![](../a.png)", "", "[[Queen excluder|queen excluder]]"),
    ],
)
def test_a_link_is_written_in_the_vaults_style(folder, usual, config, new):
    folder.write({"wiki/parts/Queen excluder.md": f"{usual}\n", "wiki/tools/Smoker.md": "", "wiki/a.png": ""})
    fix(folder.write({"wiki/hives/Hive.md": MENTION, "kbcheck.toml": config}), *UNSAFE)
    assert folder.read("wiki/hives/Hive.md") == f"Lay a {new} on top.\n"


def test_a_pages_own_style_wins_over_the_vaults(folder):
    own = "[a](Smoker.md) " * 3
    fix(wiki(folder, own + MENTION).write({"wiki/Super.md": "[[Smoker]] " * 9}), *UNSAFE)
    assert folder.read(HIVE) == f"{own}Lay a [queen excluder](Queen%20excluder.md) on top.\n"


def test_an_ambiguous_name_is_linked_by_its_path(folder):
    folder.write({"wiki/parts/grid.md": "# Queen excluder\n", "wiki/maps/grid.md": "# Map\n", HIVE: MENTION})
    fix(folder, *UNSAFE)
    assert folder.read(HIVE) == "Lay a [[parts/grid|queen excluder]] on top.\n"


def test_a_link_in_a_judged_body_carries_the_judgments(folder):
    kb_topic(folder, MENTION, "summary: First.\ngenre: other\n", written_body={"genre": "earlier"})
    fix(folder, *UNSAFE)
    assert folder.read(NOTES) == source(LINKED, "summary: First.\ngenre: other\n")
    row, body = folder.rows()[NOTES], hash_of_body(folder)
    assert {row.body_hash, *row.bank_body.values()} == {body}
    assert row.written_body == {"summary": body, "genre": "earlier"}


def test_a_link_in_a_stale_body_leaves_it_stale(folder):
    kb_topic(folder, "Old text.\n").write({NOTES: source(MENTION)})
    assert changed_by_fix(folder, *UNSAFE) == [NOTES]
    assert folder.found("stale-judgment", fields="reason") == ["body changed"]


def test_a_fix_that_would_change_judged_text_is_not_made_even_if_no_rule_would_tell(folder):
    kb_topic(folder, TABLE.format("[[Smoker|a|b]]")).write({"kbcheck.toml": 'ignore = ["stale-judgment"]\n'})
    assert changed_by_fix(folder, *UNSAFE) == []
    assert folder.found("table-pipe", "--fix", *UNSAFE, fields="fix") == [None]


def test_a_repair_and_a_link_in_one_run_keep_the_judgments(folder):
    kb_topic(folder).write({NOTES: source(MENTION, "note: a: b\n")})
    fix(folder, *UNSAFE, reveals=True)
    assert folder.read(NOTES) == source(LINKED, 'note: "a: b"\n')
    assert folder.found("stale-judgment") == []


def test_the_body_under_broken_frontmatter_waits(folder):
    page = f"---\ntags:\n  * x\n---\n{MENTION}{TABLE.format('[[Smoker|tin]]')}"
    assert changed_by_fix(wiki(folder, page), *UNSAFE) == []
    assert folder.found("invalid-frontmatter", fields="line") == [3]


def test_a_document_that_kb_now_excludes_is_not_made_stale(folder):
    page = TABLE.format("[[Smoker|tin]]")
    kb_topic(folder, page).write({"topic.yaml": f"{CONTRACT}decisions:\n  exclude: [raw/notes.md]\n"})
    fix(folder, *UNSAFE)
    assert folder.write({"topic.yaml": CONTRACT}).found("stale-judgment") == []


def test_a_kb_topic_read_as_a_wiki_is_not_made_stale(folder):
    kb_topic(folder).write({"wiki/concepts/Smoker.md": MENTION}).judge("wiki/concepts/Smoker.md")
    assert changed_by_fix(folder, *UNSAFE, "--layout", "wiki") == []


def test_a_file_in_another_encoding_is_left(folder):
    folder.write(
        {"wiki/Königinnengitter.md": "# Queen excluder\n", HIVE: f"Süß. {MENTION}".encode("latin-1")}
    )
    assert changed_by_fix(folder, *UNSAFE) == []


def test_a_wikis_sources_are_left(folder):
    page = f"---\ntitle: a: b\n---\n{MENTION}"
    wiki(folder, "Text.\n").write({"raw/a.md": page, "raw/b.md": MENTION + TABLE.format("[[Smoker|tin]]")})
    assert changed_by_fix(folder.write({"kbcheck.toml": 'mentions = "all"\n'}), *UNSAFE) == []


REPAIRS = [
    (
        "table-pipe",
        TABLE.format("[[Smoker|tin]] [[Smoker|can]]"),
        TABLE.format("[[Smoker\\|tin]] [[Smoker\\|can]]"),
    ),
    ("unquoted-link", "up: [[Smoker]] # mine", 'up: "[[Smoker]]" # mine'),
    ("unquoted-link", "related: [[Smoker]]", 'related: ["[[Smoker]]"]'),
    ("unquoted-link", "related:\n  - [[Smoker|tin]]", 'related:\n  - "[[Smoker|tin]]"'),
    ("unquoted-link", "related: [[[Smoker]], [[Hive]]]", 'related: ["[[Smoker]]", "[[Hive]]"]'),
    ("invalid-frontmatter", "related: [[Smoker]], [[Hive]]", 'related: ["[[Smoker]]", "[[Hive]]"]'),
    ("invalid-frontmatter", "title: 🐝: a\nnote: b:", 'title: "🐝: a"\nnote: "b:"'),
    ("invalid-frontmatter", 'title: A: "b" it\'s \\n', "title: 'A: \"b\" it''s \\n'"),
]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(("rule", "before", "after"), REPAIRS)
def test_a_syntax_repair_is_unsafe_until_safe_fixes_names_its_rule(folder, rule, before, after, newline):
    frame = "{}" if rule == "table-pipe" else "---\n{}\n---\nText.\n"
    before, after = (frame.format(text).replace("\n", newline) for text in (before, after))
    assert changed_by_fix(wiki(folder, before)) == []
    fix(folder.write({"kbcheck.toml": f'safe-fixes = ["{rule}"]\n'}), reveals=True)
    assert folder.read(HIVE) == after


@pytest.mark.parametrize(
    "keys", ["title: a: b # or more", "title: a: b\n  and more", "title: a: b\ntitle: c"]
)
def test_a_repair_that_is_a_guess_or_not_enough_is_not_made(folder, keys):
    assert changed_by_fix(wiki(folder, f"---\n{keys}\n---\n"), *UNSAFE) == []


def test_a_fix_whose_result_is_fixable_settles_in_one_run(folder):
    wiki(folder, "A bee brush.\n").write(
        {"wiki/Brush.md": "---\ntitle: Bee brush\nnote: a: b\nup: [[Hive]]\n---\n"}
    )
    fix(folder, *UNSAFE, reveals=True)
    assert folder.read("wiki/Brush.md") == '---\ntitle: Bee brush\nnote: "a: b"\nup: "[[Hive]]"\n---\n'
    assert folder.read(HIVE) == "A [[Brush|bee brush]].\n"


def test_a_fix_that_would_create_a_finding_is_refused_alone(folder):
    """Linked, the first page would be a duplicate of the second."""
    wiki(folder, MENTION).write({"wiki/Super.md": LINKED, "wiki/Floor.md": f"Then: {MENTION}"})
    assert changed_by_fix(folder, *UNSAFE) == ["wiki/Floor.md"]


def test_a_fix_that_is_refused_at_first_is_made_once_it_does_no_harm(folder):
    """The two pages would be duplicates, until a repair reveals a title that only one of them links."""
    opening = "---\nkbcheck-ignore: ['unlinked-mention:wiki/Brush.md']\n---\nA bee brush. "
    wiki(folder, opening + MENTION).write({"wiki/Super.md": f"A bee brush. {LINKED}"})
    fix(folder.write({"wiki/Brush.md": "---\ntitle: Bee brush\nnote: a: b\n---\n"}), *UNSAFE, reveals=True)
    assert folder.read(HIVE) == opening + LINKED


def test_a_link_that_would_open_a_comment_is_not_made(folder):
    wiki(folder, f"{MENTION}\nA bee brush. %% An aside. %%\n").write({"wiki/a %% b.md": "# Bee brush\n"})
    fix(folder, *UNSAFE)
    assert folder.read(HIVE) == f"{LINKED}\nA bee brush. %% An aside. %%\n"


def test_an_item_that_would_not_count_as_a_link_is_not_added_again_and_again(folder):
    page = "---\nrelated: [Smoker]\n---\nA bee brush.\n"
    assert changed_by_fix(wiki(folder, page).write({"wiki/www.brush.md": "# Bee brush\n"})) == []


def test_a_row_is_all_that_an_unsafe_run_adds_to_the_log(folder):
    log = kb_topic(folder).read(STATE_LOG)
    fix(folder, *UNSAFE)
    assert folder.read(STATE_LOG) == f"{log}{folder.rows()[NOTES].encode()}\n"


@pytest.mark.parametrize(
    "page",
    [
        "<table>\n<tr><td>\nthe queen excluder sits\n</td></tr>\n</table>\n",
        "Config:\n\n    - a queen excluder\n",
        "{{< figure caption=a queen excluder >}}\n",
        "{% include x a queen excluder %}\n",
        "- #+BEGIN_QUOTE\n  a queen excluder\n  #+END_QUOTE\n",
        "*[QE]: a queen excluder\n",
        "Steps:\n\n    - Lay\n      with: a queen excluder\n",
    ],
)
def test_no_link_is_made_in_what_may_not_be_prose(folder, page):
    assert wiki(folder, page).found("unlinked-mention", fields="fix") == [None]
    assert changed_by_fix(folder, *UNSAFE) == []


def test_a_link_is_made_in_a_nested_list(folder):
    fix(wiki(folder, f"- Steps\n    - {MENTION}"), *UNSAFE)
    assert folder.read(HIVE) == f"- Steps\n    - {LINKED}"
