import os
import re
import subprocess
import sys

import pytest

import kbcheck
from kbcheck.cli import progress
from kbcheck.engine import whole
from tests.support import GOLDEN, PROJECT


def test_the_demo_shows_the_five_findings_and_passes(folder):
    folder.copy(GOLDEN / "demo")
    rules = ["invalid-fact", "key-conflict", "stale-judgment", "unclassified", "unlinked-mention"]
    assert sorted(folder.found(None, fields="rule")) == rules
    assert [folder.run("--fail-on", level).code for level in ("error", "warning", "notice", "never")] == [
        0,
        1,
        1,
        0,
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--nope"], "unknown option --nope"),
        (["--select", "orfan"], "unknown rule `orfan`; did you mean `orphan`?"),
        (["--staged", "--from-ref", "HEAD"], "--staged and --from-ref cannot be used together"),
        (["--to-ref", "HEAD"], "--to-ref needs --from-ref"),
        (["--staged"], "this is not a git repository"),
        (["--max-paths", "x"], "`x` is not a whole number"),
        (["missing.md"], "missing.md: no such file or folder"),
        (["--config", "missing.toml"], "missing.toml: cannot be read: no such file"),
        (["--output", "no/such/folder"], "no/such/folder: cannot be written"),
    ],
)
def test_bad_usage(folder, arguments, message):
    code, out, err = folder.write({"wiki/a.md": "A.\n"}).run(*arguments)
    assert (code, out) == (2, "")
    assert message in err


def test_nothing_to_check_is_not_success(repo):
    code, _, err = repo.write({"main.py": ""}).run()
    assert code == 2
    assert err.startswith("kbcheck: nothing to check")


def test_paths_may_stand_anywhere_and_start_with_a_dash(folder):
    folder.write({"-a.md": "[[x]]\n", "b.md": "[[y]]\n", "c.md": "[[z]]\n", "d.md": "[[w]]\n"})
    out = folder.run(
        "check", "b.md", "--select", "dead-link", "c.md", "--format=concise", "--quiet", "--", "-a.md"
    ).out
    assert [line.partition(":")[0] for line in out.splitlines()] == ["-a.md", "b.md", "c.md"]


def test_a_crash_is_a_sentence_and_exit_code_2(folder, monkeypatch):
    monkeypatch.setattr(whole, "selected_topics", lambda *_: 1 / 0)
    code, _, err = folder.write({"a.md": ""}).run()
    assert code == 2
    assert err.startswith("kbcheck: internal error in version")


def test_version(folder):
    assert folder.run("--version") == (0, f"kbcheck {kbcheck.__version__}\n", "")


def test_progress_appears_only_after_a_while_and_is_wiped(monkeypatch, capsys):
    clock = iter([0, 0.5, 1.5, 1.5])
    monkeypatch.setattr(progress.time, "monotonic", lambda: next(clock))
    line = progress.ProgressLine()
    line(1, 2000)
    line(1500, 2000)
    monkeypatch.undo()
    line.clear()
    assert capsys.readouterr().err == f"\rkbcheck: 1,500 of 2,000 documents\r\r{' ' * 33}\r"


def test_a_warm_hook_imports_nothing_heavy(repo):
    repo.copy(GOLDEN / "demo").commit()
    page = "wiki/concepts/Queen excluder.md"
    repo.stage({page: repo.read(page) + "More.\n"})
    command = [sys.executable, "-X", "importtime", "-m", "kbcheck", "--staged"]
    environment = {**os.environ, "PYTHONPATH": str(PROJECT)}
    runs = [
        subprocess.run(command, cwd=repo.path, env=environment, capture_output=True, text=True) for _ in "12"
    ]
    imported = set(re.findall(r"\| +([\w.]+)\n", runs[1].stderr))
    assert "stale-judgment" in runs[1].stdout
    heavy = {
        "rich",
        "ruamel.yaml",
        "pathspec",
        "stdnum",
        "dataclasses",
        "multiprocessing",
        "kbcheck.search",
        "corvus_json_schema",
        "kbcheck.edit.fix",
        "kbcheck.setup.inferring.survey",
        "kbcheck.edit.move",
        "kbcheck.links.writer",
        "kbcheck.repo.past.timeline",
        "kbcheck.vault.proof.inquiry",
    }
    assert "kbcheck.engine.run" in imported
    assert imported & heavy == set()


def test_the_python_api(repo, monkeypatch):
    repo.stage({"wiki/a.md": "[[gone]]\n"})
    monkeypatch.chdir(repo.path)
    (finding,) = kbcheck.check(repo / "wiki", staged=True, select=["dead-link"])
    assert isinstance(finding, kbcheck.Finding)
    assert vars(finding) == repo.findings("dead-link")[0]
    with pytest.raises(kbcheck.KbcheckError, match="not a commit"):
        kbcheck.check(from_ref="nowhere")


def test_the_summary_counts_a_deleted_page_but_not_a_moved_one_twice(repo):
    repo.commit({f"wiki/{name}.md": f"On {name}.\n" for name in "abc"})
    assert "2 documents, 1 changed" in repo.stage({"wiki/a.md": None}).run("--staged").out
    repo.git("mv", "wiki/b.md", "wiki/d.md")
    assert "2 documents, 2 changed" in repo.run("--staged").out


def test_a_plain_wiki_is_not_sent_to_kb(repo):
    said = repo.write({"raw/a.md": "A.\n", "wiki/concepts/c.md": "C.\n"}).run().out
    assert ("raw/a.md" in said, "--layout" in said) == (True, False)
