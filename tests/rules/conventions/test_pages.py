"""`[[pages]]` entries, without JSON Schema."""

import pytest

from kbcheck.rules.conventions.page_shape import fits_name

ENTRY = """[[pages]]
paths = ["wiki/"]
required = ["title", "type"]
values = { type = ["concept", "entity"], tags = ["bees", "tools"], level = [1, true] }
dates = ["created"]
"""
GOOD = "---\ntitle: Hive\ntype: concept\ntags: [bees, tools]\nlevel: 1\ncreated: 2026-05-04\n---\nA box.\n"
FIX = ("--fix", "--unsafe-fixes", "--select", "page-schema,page-shape")


@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
@pytest.mark.parametrize(
    ("right", "wrong", "subject"),
    [
        ("title", "titel", "title"),
        ("title", "Title", "title"),
        ("concept", "Concept", "type"),
        ("bees", "bee", "tags"),
        ("2026-05-04", "May 4, 2026", "created"),
        ("2026-05-04", "2026-5-4", "created"),
    ],
)
def test_a_sure_near_miss_is_an_unsafe_fix(right, wrong, subject, saved, folder):
    folder.write({"kbcheck.toml": ENTRY, "wiki/hive.md": saved(GOOD.replace(right, wrong))})
    assert folder.found("page-schema", fields=("subject", "fix")) == [(subject, "unsafe")]
    assert folder.run(*FIX).code == 0
    assert folder.read("wiki/hive.md") == saved(GOOD)


@pytest.mark.parametrize(
    ("right", "wrong", "reason"),
    [
        ("title: Hive", "title:", "required"),
        ("title: Hive", "name: Hive", "required"),
        ("concept", "banana", "values"),
        ("level: 1", "level: 2", "values"),
        ("concept", "{a: b}", "values"),
        ("2026-05-04", "04/05/2026", "dates"),
        ("2026-05-04", "2026-02-30", "dates"),
        ("2026-05-04", "2026-05-04 or later", "dates"),
        ("2026-05-04", "4 May 2026 10:30", "dates"),
    ],
)
def test_what_is_not_sure_has_no_fix(right, wrong, reason, folder):
    folder.write({"kbcheck.toml": ENTRY, "wiki/hive.md": GOOD.replace(right, wrong)})
    assert folder.found("page-schema", fields=("reason", "fix")) == [(reason, None)]


def test_every_entry_that_fits_applies_once(folder):
    config = """
        [[pages]]
        required = ["title"]
        [[pages]]
        type = "person"
        required = ["title", "born"]
        [[pages]]
        paths = ["raw/"]
        required = ["url"]
    """
    pages = dict.fromkeys(["wiki/index.md", "wiki/log.md", "wiki/hive.md", "raw/talk.md"], "Text.\n")
    folder.write({"kbcheck.toml": config, "wiki/ann.md": "---\ntype: person\n---\n", **pages})
    assert folder.found("page-schema", fields=("path", "subject", "severity")) == [
        ("raw/talk.md", "url", "error"),
        ("wiki/ann.md", "born", "error"),
        ("wiki/ann.md", "title", "error"),
        ("wiki/hive.md", "title", "error"),
    ]


def test_old_breaches_block_nobody(repo):
    repo.commit({"wiki/hive.md": "A box.\n"})
    assert repo.stage({"kbcheck.toml": ENTRY, "wiki/hive.md": "A big box.\n"}).run("--staged").code == 0
    assert repo.stage({"wiki/nuc.md": "A small box.\n"}).run("--staged").code == 1


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('requird = ["a"]', "did you mean `required`"),
        ('required = "a"', "list of strings"),
        ("paths = ['wiki\\']", "bad pattern"),
        ("min-links = -1", "whole number"),
        ('file-name = "kebab"', "kebab-case"),
        ("values = { type = [] }", "one or more"),
        ('schema = "../x.json"', "in the repository"),
        ('schema = "gone.json"', "cannot be read"),
        ('immutable = ["raw/"]', "move it above"),
    ],
)
def test_a_bad_entry_is_refused_at_its_line(line, cause, folder):
    result = folder.write({"kbcheck.toml": f"{ENTRY}[[pages]]\n{line}\n", "wiki/hive.md": GOOD}).run()
    assert result.code == 2
    assert "kbcheck.toml:7: " in result.err
    assert cause in result.err


def test_sections_links_and_length(folder):
    config = '[[pages]]\nsections = ["Summary", "See also"]\nmin-links = 2\nmax-lines = 6\n'
    good = "## 1. summary\n\n[[a]] [b](b.md)\n\nSee also:\n---\n"
    bad = "```\n## Summary\n```\n[[a]] [[a#x]] [[bad]] ![[x.png]] [w](https://x.test)\n\n## See also\n\n"
    folder.write({"kbcheck.toml": config, "wiki/good.md": good, "wiki/bad.md": bad})
    assert folder.found("page-shape", fields=("path", "reason", "subject")) == [
        ("wiki/bad.md", "min-links", None),
        ("wiki/bad.md", "sections", "Summary"),
        ("wiki/bad.md", "max-lines", None),
    ]


def test_names():
    assert all(
        fits_name("kebab-case", name) for name in ("gpt-4.5.md", "gro\u0308ße.md", "蜂.md", "README.md")
    )
    assert not any(fits_name("kebab-case", name) for name in ("a b.md", "a_b.md", "Hive.md", "a--b.md"))
    assert fits_name("snake_case", "a_b.md")
    assert all(fits_name("TitleCase", name) for name in ("OpenAI.md", "GPT4.5.md", "E\u0301cole.md", "蜂.md"))
    assert not any(fits_name("TitleCase", name) for name in ("beeBox.md", "Bee Box.md", "Bee-Box.md"))
    assert [fits_name("src-*.md", name) for name in ("src-a.md", "a.md")] == [True, False]


def test_a_name_in_title_case_is_suggested(folder):
    folder.write({"kbcheck.toml": '[[pages]]\nfile-name = "TitleCase"\n', "wiki/open-AI hive.md": "A box.\n"})
    assert folder.found("page-shape", fields=("message", "help")) == [
        (
            "the file's name is not in TitleCase",
            "rename it to OpenAIHive.md; `kbcheck mv` keeps the links to it",
        )
    ]


def test_an_okf_page_needs_a_type(folder):
    pages = dict.fromkeys(["index.md", "log.md", "hive.md"], "Text.\n")
    folder.write({"topic.yaml": "mode: okf\n", "nuc.md": "---\ntype: Box\n---\n", **pages})
    assert folder.found("page-schema", fields=("path", "subject", "severity")) == [
        ("hive.md", "type", "warning")
    ]


def test_frontmatter_below_a_heading_is_told_to_move_up(folder):
    folder.write({"kbcheck.toml": ENTRY, "wiki/hive.md": f"# Hive\n\n{GOOD}"})
    advice = "move the block at line 3 to the top of the file: only there is it frontmatter"
    assert folder.found("page-schema", fields="help") == [advice, advice]


def test_the_only_allowed_value_is_named_once(folder):
    folder.write({"kbcheck.toml": '[[pages]]\nvalues = { type = ["concepts"] }\n', "wiki/hive.md": GOOD})
    assert folder.found("page-schema", fields="help") == ["did you mean `concepts`?"]


def test_many_keys_that_a_page_lacks_are_one_entry_and_each_a_finding(folder):
    folder.write(
        {"kbcheck.toml": '[[pages]]\nrequired = ["a", "b", "c", "d", "e"]\n', "wiki/hive.md": "Box.\n"}
    )
    assert folder.found("page-schema", fields="subject") == list("abcde")
    report = folder.run("--select", "page-schema").out
    assert "5 required keys are missing" in report
    assert "add `a`, `b`, `c`, `d`, `e` to the frontmatter" in report
