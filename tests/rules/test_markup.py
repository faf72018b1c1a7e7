import json

import pytest

RULES = ("--select", "malformed-link,conflict-marker,unclosed-fence")
FLAWED = "See [[Hive].\n\n<<<<<<< HEAD\nA.\n=======\nB.\n>>>>>>> b\n\n```\n"


@pytest.mark.parametrize("saved", [FLAWED, "\ufeff" + FLAWED.replace("\n", "\r\n"), FLAWED.rstrip()])
def test_each_flaw_is_one_finding_however_the_file_is_saved(folder, saved):
    found = folder.write({"wiki/a.md": saved}).found(None, *RULES, fields=("rule", "line", "end_column"))
    assert found == [("malformed-link", 1, 12), ("conflict-marker", 3, 13), ("unclosed-fence", 9, 4)]


@pytest.mark.parametrize("marker", [{}, {"topic.yaml": ""}])
def test_sources_give_none(folder, marker):
    assert folder.write({**marker, "raw/a.md": FLAWED, "wiki/b.md": "B.\n"}).findings(None, *RULES) == []


def test_a_conflict_in_the_frontmatter_is_named(folder):
    folder.write({"wiki/a.md": "---\n<<<<<<< HEAD\na: 1\n=======\na: 2\n>>>>>>> b\n---\n"})
    assert folder.found("conflict-marker", fields="line") == [2]


def test_a_canvas_is_no_markdown(folder):
    canvas = json.dumps({"nodes": [{"type": "text", "text": FLAWED}]}, indent=4)
    assert (
        folder.write({".obsidian/app.json": "{}", "a.md": "", "b.canvas": canvas}).findings(None, *RULES)
        == []
    )


def canvas_of(*nodes):
    return json.dumps({"nodes": nodes}, indent="\t", ensure_ascii=False)


def test_a_change_that_breaks_a_canvas_is_found(repo):
    canvas = canvas_of(
        {"type": "file", "file": "gear/Feeder.md"}, {"type": "text", "text": "A\n\n[[Feeder]]"}
    )
    repo.commit(
        {".obsidian/app.json": "{}", "a.md": "[[Yard.canvas#x]]", "gear/Feeder.md": "", "Yard.canvas": canvas}
    )
    assert repo.findings("dead-link") == repo.findings("dead-anchor") == []
    found = repo.stage({"gear/Feeder.md": None}).found(
        "dead-link", "--staged", fields=("path", "line", "subject")
    )
    assert found == [("Yard.canvas", 5, "gear/Feeder.md"), ("Yard.canvas", 9, "Feeder")]


def test_a_canvas_that_is_not_json_is_a_warning_on_its_line(folder):
    folder.write({".obsidian/app.json": "{}", "a.md": "", "Yard.canvas": '{\n"nodes": [,]}'})
    assert folder.found("unreadable", fields=("line", "severity")) == [(2, "warning")]


@pytest.mark.parametrize(
    ("marker", "page", "reasons"),
    [
        (".obsidian/app.json", "a.md", ["nested", "unclosed"]),
        ("logseq/config.edn", "pages/a.md", ["unclosed"]),
        ("mkdocs.yml", "docs/a.md", []),
    ],
)
def test_the_dialect_says_what_is_a_malformed_link(folder, marker, page, reasons):
    folder.write({marker: "{}\n", page: "- [[Hive [[tool]] care]]\n- [[Smoker]\n"})
    assert folder.found("malformed-link", fields="reason") == reasons


def test_summaries_that_a_program_cut_short_are_left_alone(folder):
    cut = "- [[Hive]] - A box, see [[Smo\n"
    assert folder.write({"wiki/index.md": cut}).found("malformed-link", fields="line") == [1]
    more = "- [[Veil]] - Worn at the [[Hive]\n| [[Wax]] | From a [[Co… |\n\nSee [[Hive\n\n- [[Comb] - Wax.\n"
    assert folder.write({"wiki/index.md": cut + more}).found("malformed-link", fields="line") == [5, 7]


@pytest.mark.parametrize(
    ("page", "ending"),
    [
        ("```\na\n```\n\n```\n\n```\nb\n```\n", "look at line 5"),
        ("```sh\na\n\n```sh\nb\n```\n\n```\n", "look at line 1"),
        ("````\n```sh\n```\n````\n\n```\n", "in a fence above"),
    ],
)
def test_an_open_fence_names_the_block_that_is_out_of_step(folder, page, ending):
    [advice] = folder.write({"wiki/a.md": page}).found("unclosed-fence", fields="help")
    assert advice.endswith(ending)


@pytest.mark.parametrize(
    ("block", "line"),
    [
        ('up: "[[Hive]]\naliases:\n  - "Box"\n', 2),
        ('up: "a\n  b"\ntitle: "c" d\n', 4),
        ("a: 'b\nc: 'd'\n", 2),
    ],
)
def test_a_quote_that_runs_on_is_reported_where_it_opens(folder, block, line):
    assert folder.write({"wiki/a.md": f"---\n{block}---\n"}).found("invalid-frontmatter", fields="line") == [
        line
    ]


def test_blanks_in_the_frontmatter_show_a_template_only_among_notes(folder):
    blank = "---\naliases:\n  - {{title}}\n---\n"
    folder.write(
        {
            "notes/.obsidian/app.json": "{}",
            "notes/forms/Day.md": blank,
            "notes/Hive.md": "---\na: b: c\n---\n",
            "bees/wiki/Wax.md": blank,
        }
    )
    assert folder.found("invalid-frontmatter", fields="path") == ["bees/wiki/Wax.md", "notes/Hive.md"]


def test_a_page_outside_the_wiki_is_read_only_for_conflicts(folder):
    folder.write({"markdown_output/paper.md": FLAWED, "wiki/index.md": "[[paper]]\n"})
    assert folder.found(None, *RULES, fields="rule") == ["conflict-marker"]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("A.\n\n```sh\nweigh\n\n## Winter\n\n```sh\nfeed\n```\n", [3]),
        ("````sh\n```sh\nfeed\n```\n````\n", []),
        ("```markdown\n```sh title\n```\n\n```sh\nfeed\n```\n", []),
    ],
)
def test_a_block_that_runs_on_into_the_next_is_unclosed(folder, text, lines):
    assert folder.write({"wiki/Hive.md": text}).found("unclosed-fence", fields="line") == lines
