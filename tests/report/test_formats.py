import json
from io import StringIO
from types import SimpleNamespace

import pytest

from kbcheck.report import terminal
from kbcheck.report.presentation import FORMATS
from tests.support import BAD_IBAN, GOLDEN


@pytest.mark.golden_test("../../golden/formats/demo-*.yml")
def test_the_demo(golden, folder):
    result = folder.copy(GOLDEN / "demo").run(*golden["arguments"])
    # A golden file cannot hold an escape character.
    assert result.out.replace("\x1b", "ESC") == golden.out["output"]
    assert result.code == golden.out["exit"]


def many_pages(count, text):
    return {f"wiki/page {number:02}.md": f"{text} ({number})\n" for number in range(count)}


@pytest.mark.parametrize(
    ("limit", "listed"),
    [
        ("5", "00.md, wiki/page 01.md, wiki/page 02.md, wiki/page 03.md, wiki/page 04.md (+2 more)"),
        ("1", "00.md (+6 more)"),
    ],
)
def test_the_summary_lists_paths(folder, limit, listed):
    out = (
        folder.write(many_pages(7, f"IBAN {BAD_IBAN}"))
        .run("--select", "invalid-fact", "--max-paths", limit)
        .out
    )
    assert f"  invalid-fact  7  wiki/page {listed}\n" in out


def test_a_limit_of_zero_lists_every_path(folder):
    out = folder.write(many_pages(7, f"IBAN {BAD_IBAN}")).run("--max-paths", "0").out
    assert "wiki/page 05.md, wiki/page 06.md\n" in out
    assert "more)" not in out


def test_a_new_alias_is_one_entry_on_its_line_but_json_is_complete(repo):
    repo.commit({**many_pages(9, "Add a honey super."), "wiki/Box.md": "---\ntitle: Box\n---\n"})
    repo.stage({"wiki/Box.md": "---\ntitle: Box\naliases: [honey super]\n---\n"})
    lines = repo.run(
        "--staged", "--select", "unlinked-mention", "--format", "concise", "--quiet"
    ).out.splitlines()
    assert len(lines) == 1
    assert lines[0].startswith("wiki/Box.md:3:11: notice unlinked-mention 9 pages mention `honey super`")
    assert len(repo.findings("unlinked-mention", "--staged")) == 9


@pytest.mark.parametrize(
    "arguments", [["--format", "text"], ["--format", "concise"], ["--format", "json"], ["--color", "always"]]
)
def test_document_text_stays_text(folder, arguments):
    folder.write(
        {
            "wiki/a.md": "[[\x1b[2J\u202e]] [[ ##\\[x ]] ##[error]x [red]y[/red] [[\x1b\u202e gone]]\n::error::[[b]]\n"
        }
    )
    out = folder.run(*arguments).out
    assert "gone" in out
    assert not any(active in out for active in ("\x1b[2J", "\u202e", "##["))
    assert not any(line.lstrip().startswith("::") for line in out.splitlines())


def test_rich_markup_in_a_page_is_printed_as_it_is(folder):
    assert (
        "[red]y[/red] [[gone]]"
        in folder.write({"wiki/a.md": "[red]y[/red] [[gone]]\n"}).run("--color", "always").out
    )


def test_the_mark_sits_under_wide_characters(folder):
    lines = folder.write({"wiki/a.md": "日本語 [[gone]]\n"}).run("--select", "dead-link").out.splitlines()
    assert lines[1:3] == ["  1 | 日本語 [[gone]]", "    |        ^^^^^^^^"]


def test_a_long_line_is_cut_around_the_span(folder):
    out = (
        folder.write({"wiki/a.md": f"{'word ' * 5000}[[gone]]{' word' * 5000}\n"})
        .run("--select", "dead-link")
        .out
    )
    source, mark = out.splitlines()[1:3]
    assert len(source) < 160
    assert source.index("[[gone]]") == mark.index("^")


def test_output_goes_to_the_file(folder, tmp_path):
    result = folder.write({"wiki/a.md": "[[gone]]\n"}).run(
        "--format", "json", "--output", tmp_path / "out.json"
    )
    assert result == (1, "", "")
    assert json.loads((tmp_path / "out.json").read_text())["findings"][0]["subject"] == "gone"


def test_the_windows_console_gets_the_same_colours(monkeypatch):
    pieces = [("a.md:1:1: ", "place"), ("error [red]x[/red]\n", "error"), ("text\n", "plain")]
    written = []
    for platform in ("linux", "win32"):
        monkeypatch.setattr(terminal, "sys", SimpleNamespace(platform=platform))
        terminal.write_pieces(pieces, stream := StringIO(), "always")
        written.append(stream.getvalue())
    assert written == ["\x1b[1ma.md:1:1: \x1b[0m\x1b[1;31merror [red]x[/red]\x1b[0m\ntext\n"] * 2


@pytest.mark.parametrize("scope", [[], ["--staged"]])
@pytest.mark.parametrize("name", FORMATS)
def test_every_format_is_the_same_with_and_without_the_cache(repo, monkeypatch, name, scope):
    summary = repo.path.parent / "summary.md"
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(summary))
    repo.copy(GOLDEN / "kb" / "topic").stage({"wiki/concepts/Two.md": f"[[gone]]\nIBAN {BAD_IBAN}\n"})
    results = []
    for cache in (["--no-cache"], [], []):
        summary.write_text("")
        results.append((repo.run("--format", name, *scope, *cache), summary.read_bytes()))
    assert results == [results[0]] * 3
    assert (results[0][0].code, bool(results[0][1])) == (1, name == "github")
