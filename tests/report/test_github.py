from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kbcheck.engine.options import Report, TopicSummary
from kbcheck.report.github import annotations as github
from kbcheck.report.github.markdown_text import code, prose, table_row
from kbcheck.report.presentation import Presentation
from kbcheck.rules.base.finding import Cause, Finding
from tests.hosts.runner import annotations_in, commands_in, markup_in

PIECES = [
    "::error::",
    "##[",
    "]",
    "[x](y)",
    "`",
    "``",
    "|",
    "\\",
    "\n",
    "\r",
    " ",
    "<b>",
    "*",
    "_",
    "#",
    "%0A",
]
awkward_text = st.lists(
    st.sampled_from([*PIECES, "&amp;", "@x", "www.x.test", "~", "a", ",", "(", "\x1b"])
).map("".join)


def finding(
    path="a.md", rule="dead-link", severity="error", span=(1, 1, 1, 2), message="Wrong", help="", **more
):
    return Finding(rule, severity, path, span, message, help or f"mend {path} at {span[0]}", **more)


def report_of(findings):
    topic = TopicSummary("", "notes", "notes", 9, None, [])
    return Report(findings, [topic], [], "error", True, "/", True, str, lambda path: b"")


def annotations(findings):
    return annotations_in(github.render(report_of(findings), Presentation("github")))


@pytest.fixture
def summary(tmp_path, monkeypatch):
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(tmp_path / "summary.md"))
    monkeypatch.setenv("GITHUB_REPOSITORY", "owner/notes")
    monkeypatch.setenv("GITHUB_SHA", "abc123")
    return tmp_path / "summary.md"


@pytest.mark.golden_test("../../golden/formats/github*.yml")
def test_golden(golden, repo, summary):
    if committed := golden.get("committed"):
        repo.commit(committed)
    result = repo.stage(golden["files"]).run("--format", "github", *golden["arguments"], cwd=golden["cwd"])
    assert result.out == golden.out["output"]
    assert summary.read_text("utf-8") == golden.out["summary"]


def test_ten_of_each_severity_new_first_and_spread_over_rules_and_files():
    chosen = annotations(
        [finding("0-old.md", span=(line, 1, line, 2), new=False) for line in range(20)]
        + [finding("a.md", span=(line, 1, line, 2)) for line in range(1, 40)]
        + [finding("y.md"), finding("z.md", "invalid-fact")]
        + [finding(f"{number}.md", "orphan", "notice") for number in range(30)]
    )
    assert Counter(found.name for found in chosen) == {"error": 10, "notice": 10}
    assert Counter(found.properties["file"] for found in chosen[:10]) == {"a.md": 8, "y.md": 1, "z.md": 1}


def test_one_cause_is_one_annotation():
    cause = Cause("contract", "{count} sources are stale", "classify", ("topic.yaml", (2, 1, 2, 9)))
    (only,) = annotations([finding(f"{number}.md", cause=cause) for number in range(900)])
    assert only.place == ("topic.yaml", "2", "1")
    assert "900 sources are stale" in only.message
    assert "(+895 more)" in only.message


def test_span_of_several_lines_has_no_columns():
    (only,) = annotations([finding(span=(2, 3, 4, 1))])
    assert only.properties == {"file": "a.md", "line": "2", "endLine": "4", "title": "kbcheck (dead-link)"}


def test_long_message_keeps_its_help_within_the_runners_limit():
    (only,) = annotations([finding(message="🐝" * 5000, help="mend it")])
    assert len(only.message.encode("utf-16-le")) <= 2 * 4096
    assert only.message.endswith("help: mend it")


@given(awkward_text, awkward_text)
def test_no_name_or_text_becomes_a_command(name, text):
    report = report_of([finding(f"{name}.md", message=text)])._replace(read=lambda path: text.encode())
    found = commands_in(github.render(report, Presentation("github")))
    assert [command.name for command in found] == ["group", "error", "endgroup"]
    assert found[1].properties["file"] == f"{name}.md"


@given(awkward_text)
def test_no_name_or_text_becomes_markup(text):
    table = markup_in("| A | B | C |\n|---|---|---|\n" + table_row(prose(text), code(f"{text}.md"), "last"))
    inline = {
        kind for kind in table["kinds"] if not kind.startswith(("table", "thead", "tbody", "tr", "th", "td"))
    }
    assert inline <= {"inline", "text", "code_inline"}
    assert table["text"].endswith("last")
    assert "@" not in table["text"]
    assert "www." not in table["text"]


@pytest.mark.parametrize(("max_paths", "stem"), [(5, "page"), (0, "蜂" * 80)], ids=["usual", "long"])
def test_summary_of_50000_findings_fits_beside_what_the_step_wrote_before(summary, max_paths, stem):
    summary.write_text("Before.\n" * 20_000)
    findings = [finding(f"{stem}{number}.md", message="蜂" * 300) for number in range(50_000)]
    github.render(report_of(findings), Presentation("github", max_paths))
    text = summary.read_text("utf-8")
    assert summary.stat().st_size < 1 << 20
    assert text.startswith("Before.\n")
    assert "| 50,000 |" in text
    assert text.endswith("The log of this step has every finding.\n")


def test_it_is_the_default_in_actions_and_paths_outside_git_are_the_callers(folder, summary, monkeypatch):
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    result = folder.write({"bees/wiki/a.md": "[[Gone]]\n"}).run("bees", "--select", "dead-link")
    assert [found.place for found in annotations_in(result.out)] == [("bees/wiki/a.md", "1", "1")]
    assert markup_in(summary.read_text("utf-8"))["links"] == []


def test_summary_that_cannot_be_written(folder, summary):
    summary.mkdir()
    result = folder.write({"a.md": "A.\n"}).run("--format", "github")
    assert result.code == 2
    assert "the job summary cannot be written" in result.err


def test_a_rule_with_two_severities_shows_both(repo, monkeypatch, tmp_path):
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(tmp_path / "summary.md"))
    repo.write({"one/wiki/a.md": "[[Gone]] and [aside](sic)\n"})
    repo.run("--format", "github", "--select", "dead-link")
    assert "| `dead-link` | 1 error, 1 warning | 2 |" in (tmp_path / "summary.md").read_text()
    assert "dead-link  (1 error, 1 warning)" in repo.run("--statistics").out
