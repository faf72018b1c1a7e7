"""The manual against the product."""

import os
import re
import runpy
import shlex
import subprocess
import sys

import pytest

from tests.support import PROJECT

DOCS = PROJECT / "docs"


@pytest.mark.skipif(sys.platform == "win32", reason="the tutorial is written for a POSIX shell")
def test_the_tutorial_prints_what_it_shows(folder, tmp_path):
    command = tmp_path / "bin" / "kbcheck"
    command.parent.mkdir()
    command.write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -m kbcheck "$@"\n')
    command.chmod(0o755)
    environment = {**os.environ, "PATH": f"{command.parent}:{os.environ['PATH']}", "PYTHONPATH": str(PROJECT)}
    text = (DOCS / "tutorial.md").read_text(encoding="utf-8")
    steps = re.findall(r"```sh\n(.*?)```\n\n```text\n(.*?)```", text, re.DOTALL)
    assert len(steps) == text.count("```sh")
    codes = []
    for script, shown in steps:
        done = subprocess.run(
            ["sh", "-ec", script], cwd=folder.path, env=environment, capture_output=True, encoding="utf-8"
        )
        printed = done.stdout + done.stderr
        assert [line for line in shown.splitlines() if line not in printed] == [], printed
        codes.append(done.returncode)
    assert codes == [1, 1, 0, 0, 0, 0]


def test_the_picture_is_what_the_demo_prints(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(PROJECT))
    drawn = runpy.run_path(str(DOCS / "draw_report.py"))["svg"]()
    assert (DOCS / "report.svg").read_text(encoding="utf-8") == drawn, "run `python docs/draw_report.py`"


def test_the_manual_has_no_dead_link(folder):
    folder.copy(DOCS).write({"README.md": (PROJECT / "README.md").read_bytes().replace(b"(docs/", b"(")})
    assert folder.found(None, "--select", "dead-link,dead-anchor,orphan,unclosed-fence") == []
