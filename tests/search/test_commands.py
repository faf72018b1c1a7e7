import json
import subprocess
import sys

import pytest

from tests.support import PROJECT

HOSTILE = "wax \x1b[2J\x9b1m\u202e\n::error::owned\n\t::stop-commands::x\nmid ##[error] line\r\n\tend\n"


def paths(result):
    return sorted(one["path"] for one in result)


@pytest.mark.golden_test("../../golden/search/*.yml")
def test_output(golden, folder):
    folder.copy(PROJECT / "golden/search/topic")
    transcript = ""
    for command in golden["commands"]:
        result = folder.run(*command.split())
        transcript += f"$ kbcheck {command}\n{result.out}{result.err}" + f"[exit {result.code}]\n" * bool(
            result.code
        )
    assert transcript == golden.out["output"]


def test_ask_drops_a_passage_that_would_overrun_and_tries_the_next(folder):
    folder.write({"wiki/big.md": "wax " * 100, "wiki/mid.md": "wax " * 10, "wiki/small.md": "wax comb"})
    assert [hit["tokens"] for hit in folder.json("ask", "wax")["hits"]] == [100, 10, 2]
    assert [hit["text"] for hit in folder.json("ask", "wax", "--max-tokens", "12")["hits"]] == [
        "wax " * 10,
        "wax comb",
    ]
    assert [hit["tokens"] for hit in folder.json("ask", "wax", "--max-tokens", "105")["hits"]] == [100, 2]
    assert [
        hit["tokens"] for hit in folder.json("ask", "wax", "--max-tokens", "99", "--limit", "1")["hits"]
    ] == [10]


def test_a_hit_is_what_show_gives_for_its_anchor_and_its_lines(folder):
    folder.write({"wiki/C# notes.md": "\ufeff---\r\ntitle: T\r\n---\r\n## A\r\nOne.\r\n\r\n## A\r\nWax.\r\n"})
    (hit,) = folder.json("search", "wax", cwd="wiki")["hits"]
    assert (hit["anchor"], hit["line"], hit["end_line"], hit["text"]) == (
        "C# notes.md#A-1",
        7,
        8,
        "## A\r\nWax.",
    )
    assert folder.json("show", hit["anchor"], cwd="wiki")["text"] == hit["text"]
    assert folder.run("show", hit["path"], "--lines", "7-8", cwd="wiki").out == "## A\nWax.\n"


def test_the_authors_tools_leave_out_only_what_is_excluded(repo):
    kept = {
        "raw/kept.md": "wax",
        "raw/secretive/a.md": "wax",
        "wiki/concepts/_draft.md": "---\ndraft: true\n---\nwax",
        "wiki/concepts/broken.md": "---\na: [\n---\nwax",
        "wiki/concepts/private.md": "---\nprivate: true\n---\nwax",
    }
    withheld = {
        "raw/_quarantine/a.md": "wax",
        "raw/secret/a.md": "wax",
        "raw/triaged.md": "---\ntriage: quarantined\n---\nwax",
        "raw/marked.md": "\ufeff---\ntriage: quarantined\n---\nwax",
        "raw/torn.md": "---\ntitle: a: b\ntriage: quarantined\n---\nwax",
        "wiki/concepts/staff/a.md": "wax",
    }
    repo.write({**kept, **withheld, "topic.yaml": "decisions:\n  exclude: [raw/secret]\n"})
    repo.write({"kbcheck.toml": '[pack]\nexclude = ["wiki/concepts/staff"]\n'})
    (repo / "raw/link.md").symlink_to("secret/a.md")
    assert paths(repo.json("search", "wax")["hits"]) == sorted(kept)
    assert paths(repo.json("show")["documents"]) == sorted(kept)
    assert set(paths(repo.json("search", "wax", "--documents")["hits"])) == kept.keys() - {
        "wiki/concepts/broken.md"
    }
    for path in (*withheld, "raw/link.md"):
        result = repo.run("show", path)
        assert (result.code, result.out) == (2, "")


@pytest.mark.parametrize("command", ["search wax", "ask wax", "show", "pack --out out"])
def test_nothing_is_given_out_while_the_excludes_are_unknown(folder, command):
    folder.write({"topic.yaml": "decisions:\n  exclude: [raw/secret/**\n", "raw/secret/a.md": "wax"})
    result = folder.run(*command.split())
    assert (result.code, result.out) == (2, "")
    assert "topic.yaml:2: " in result.err


def test_every_topic_here_is_searched_unless_one_is_named(repo):
    repo.write({"bees/wiki/a.md": "wax", "candles/wiki/a.md": "wax"})
    assert paths(repo.json("search", "wax")["hits"]) == ["bees/wiki/a.md", "candles/wiki/a.md"]
    assert paths(repo.json("search", "wax", "--topic", "../bees", cwd="candles")["hits"]) == [
        "../bees/wiki/a.md"
    ]
    assert repo.run("show", "wiki/a.md", "--topic", "bees").out == "wax\n"
    assert "--topic: bees, candles" in repo.run("pack", "--out", "out").err


def test_files_that_are_not_text_do_not_stop_a_search(folder):
    folder.write(
        {
            "wiki/wide.md": "wax".encode("utf-16"),
            "wiki/latin.md": b"wax \xe9",
            "wiki/a.md": "wax",
            "wiki/b.md": "",
        }
    )
    assert paths(folder.json("search", "wax")["hits"]) == ["wiki/a.md"]
    assert "UTF-8" in folder.run("show", "wiki/wide.md").err


@pytest.mark.parametrize(
    "command",
    [
        "search wax",
        "ask wax",
        "ask wax --pack out",
        "show",
        "show wiki/a.md",
        "show wiki/a.md --max-tokens 99",
    ],
)
def test_a_page_cannot_act_on_a_terminal_or_a_runner(folder, command):
    folder.write(
        {
            "wiki/a.md": f'---\ntitle: "\\e[1m\\n::error::t"\nsummary: "##[error]"\n---\n# \x1b[2J wax\n{HOSTILE}'
        }
    )
    folder.run("pack", "--out", "out")
    for result in (folder.run(*command.split()), folder.run(*command.split(), "--format", "json")):
        assert result.code == 0
        assert "wax" in result.out
        assert not {"\x1b", "\x9b", "\u202e", "\r"} & set(result.out)
        assert "##[" not in result.out
        assert not any(line.lstrip().startswith("::") for line in result.out.split("\n"))


def test_text_is_exact_in_json_and_keeps_its_lines_and_tabs_on_a_terminal(folder):
    folder.write({"wiki/a.md": HOSTILE})
    assert folder.json("show", "wiki/a.md")["text"] == HOSTILE
    assert folder.run("show", "wiki/a.md").out.endswith(" line\n\tend\n")


@pytest.mark.parametrize(("config", "imports"), [("", False), ('[pack]\nout = "out"\n', True)])
def test_the_hook_imports_search_only_for_a_configured_pack(repo, config, imports):
    repo.commit({"wiki/a.md": "[[b]]\n", "wiki/b.md": "Wax.\n", "kbcheck.toml": config})
    repo.stage({"wiki/a.md": "[[b]] and [[c]]\n"})
    program = (
        f"import json, sys; sys.path.insert(0, {str(PROJECT)!r}); from kbcheck.cli.main import main; "
        "codes = [main(['--staged']), main(['hook', 'pre-commit'])]; print(json.dumps([codes, list(sys.modules)]))"
    )
    done = subprocess.run([sys.executable, "-c", program], cwd=repo.path, capture_output=True, text=True)
    codes, modules = json.loads(done.stdout.splitlines()[-1])
    assert codes == [1, 1], done.stderr
    assert any(name.startswith("kbcheck.search") for name in modules) == imports
    assert "Stemmer" not in modules


def test_headings_that_differ_only_in_punctuation_are_told_apart(folder):
    names = ["C++", "C#", "C", "Signs", "Signs", "Signs-1"]
    sections = [f"## {name}\nwax {number}\n" for number, name in enumerate(names)]
    folder.write({"a.md": "".join(sections)})
    assert [folder.run("show", f"a.md#{name}").out for name in names[:3]] == sections[:3]
    anchors = [hit["anchor"] for hit in folder.json("search", "wax")["hits"]]
    assert sorted(folder.run("show", anchor).out for anchor in anchors) == sorted(sections)


def test_show_finds_a_name_whose_accents_are_encoded_otherwise(folder):
    assert folder.write({"Bu\u0308ro.md": "Desks.\n"}).run("show", "Büro.md").out == "Desks.\n"


def test_an_excerpt_of_a_page_with_no_body_cites_a_line_that_exists(folder):
    shown = folder.write({"a.md": "---\ntitle: A\n---\n"}).json("show", "a.md", "--max-tokens", "50")
    assert (shown["line"], shown["end_line"]) == (3, 3)
