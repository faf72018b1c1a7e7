"""Real folders and repositories for tests, and kb topics to fill them with."""

import io
import json
import os
import shutil
import subprocess
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple

from kbcheck.cli.main import main
from kbcheck.kb import documents
from kbcheck.kb.hashes import body_hash, value_hash
from kbcheck.kb.keys import OWNED_KEYS
from kbcheck.kb.log import STATE_LOG, latest_rows
from kbcheck.kb.rows import Row
from kbcheck.kb.settings import read_settings
from kbcheck.kb.verdicts import ARTICLE_BANKS, BANK_VERSIONS, SOURCE_BANKS

PROJECT = Path(__file__).parent.parent
GOLDEN = PROJECT / "golden"
COMMAND = [sys.executable, "-m", "kbcheck"]

CONTRACT = "contract:\n  purpose: Keeping bees.\n  core: [Hives]\n"
GOOD_IBAN = "DE89 3704 0044 0532 0130 00"
BAD_IBAN = "DE89 3704 0044 0532 0130 01"


def source(body, extra=""):
    """A source with every key that kb requires."""
    keys = "title: Notes\ntype: source\nstage: raw\ndomain: bees\nsource_kind: article\nscraped: 2026-05-01\n"
    return f"---\n{keys}tags: [bees]\n{extra}---\n{body}"


def article(title, body, extra=""):
    """An article with every key that kb requires."""
    keys = (
        "type: wiki\nstage: compiled\ndomain: bees\ntags: [bees]\ncreated: 2026-05-02\nupdated: 2026-05-04\n"
    )
    return (
        f"---\ntitle: {title}\n{keys}sources: [https://bees.test/]\ncriterion: About it.\n{extra}---\n{body}"
    )


class Result(NamedTuple):
    code: int
    out: str
    err: str


class Repo:
    def __init__(self, path):
        path.mkdir(parents=True, exist_ok=True)
        self.path = path.resolve()

    def __truediv__(self, name):
        return self.path / name

    def write(self, files):
        """Text or bytes by path, with no newline translation. None deletes."""
        for name, content in files.items():
            file = self.path / name
            if content is None:
                file.unlink()
            else:
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return self

    def copy(self, folder):
        shutil.copytree(folder, self.path, dirs_exist_ok=True, copy_function=shutil.copyfile)
        return self

    def read(self, name):
        return (self.path / name).read_bytes().decode()

    def files(self):
        found = (file for file in self.path.rglob("*") if file.is_file() and ".git" not in file.parts)
        return {file.relative_to(self.path).as_posix(): file.read_bytes() for file in found}

    def git(self, *arguments, check=True):
        done = subprocess.run(["git", *arguments], cwd=self.path, capture_output=True, encoding="utf-8")
        assert not check or done.returncode == 0, done.stderr
        return done.stdout.strip()

    def stage(self, files=None):
        self.write(files or {})
        self.git("add", "-A")
        return self

    def commit(self, files=None):
        self.stage(files)
        self.git("commit", "-q", "--allow-empty", "-m", "Change")
        return self.git("rev-parse", "HEAD")

    def clone(self, name, *options):
        """A clone beside this repository, which may be shallow or partial."""
        self.git("config", "uploadpack.allowFilter", "true")
        self.git("config", "uploadpack.allowAnySHA1InWant", "true")
        self.git("clone", "-q", *options, self.path.as_uri(), str(self.path.parent / name))
        return Repo(self.path.parent / name)

    def judge(self, *paths, topic="", **changes):
        """Append the rows that `kb classify` would, taking the owned keys now in each file for kb's."""
        settings = self.path / topic / "topic.yaml"
        contract = read_settings(settings.read_bytes()).contract_hash if settings.exists() else ""
        log = self.path / topic / STATE_LOG
        log.parent.mkdir(exist_ok=True)
        for path in paths:
            document = documents.parse((self.path / topic / path).read_bytes())
            banks = {
                bank: BANK_VERSIONS[bank] for bank in (SOURCE_BANKS if path[0] == "r" else ARTICLE_BANKS)
            }
            written = {key: value_hash(value) for key, value in document.values.items() if key in OWNED_KEYS}
            row = Row(
                path, body_hash(document.body), contract, banks, written, updated="2026-05-05T09:00:00Z"
            )
            with log.open("ab") as file:
                file.write(f"{row._replace(**changes).pinned().encode()}\n".encode())
        return self

    def rows(self, topic=""):
        return latest_rows((self.path / topic / STATE_LOG).read_bytes())

    def run(self, *arguments, cwd="."):
        """The command line, in this process."""
        out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", "backslashreplace", newline="\n") for _ in "12")
        with chdir(self.path / cwd), redirect_stdout(out), redirect_stderr(err):
            code = main([str(argument) for argument in arguments])
        err.flush()
        return Result(code, *(stream.buffer.getvalue().decode(errors="replace") for stream in (out, err)))

    def spawn(self, *arguments, env=None, **options):
        """The command line, in a process of its own."""
        environment = {**os.environ, "PYTHONPATH": str(PROJECT), **(env or {})}
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        return subprocess.Popen([*COMMAND, *arguments], cwd=self.path, env=environment, **options)

    def json(self, *arguments, cwd="."):
        result = self.run(*arguments, "--format", "json", cwd=cwd)
        assert result.code in (0, 1), result.err
        return json.loads(result.out)

    def findings(self, rule=None, *arguments, cwd="."):
        found = self.json(*arguments, cwd=cwd)["findings"]
        return [finding for finding in found if rule in (None, finding["rule"])]

    def found(self, rule, *arguments, fields=("path", "subject"), cwd="."):
        """Some fields of one rule's findings; a single field comes bare."""
        findings = self.findings(rule, *arguments, cwd=cwd)
        if isinstance(fields, str):
            return [finding[fields] for finding in findings]
        return [tuple(finding[field] for field in fields) for finding in findings]
