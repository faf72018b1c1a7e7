"""`kbcheck init --agent`."""

import json
import os
import re
import shlex
import subprocess
import sys

import pytest

from kbcheck.setup.agent_hosts import HOSTS
from tests.support import COMMAND, PROJECT

SETTINGS = ".claude/settings.json"
THEIRS = {"matcher": "Write", "hooks": [{"type": "command", "command": "format é"}]}


def init(repo, *arguments):
    result = repo.run("init", "--hooks", "none", "--no-workflow", *arguments)
    assert result.code == 0, result.err
    return result.out


def call(host):
    return f"kbcheck hook agent --host {host} ; exit 0"


@pytest.mark.parametrize(
    ("host", "file", "stop"),
    [
        (
            "claude",
            SETTINGS,
            {"Stop": [{"hooks": [{"type": "command", "timeout": 60, "command": call("claude")}]}]},
        ),
        (
            "codex",
            ".codex/hooks.json",
            {"Stop": [{"hooks": [{"type": "command", "timeout": 60, "command": call("codex")}]}]},
        ),
        (
            "gemini",
            ".gemini/settings.json",
            {"AfterAgent": [{"hooks": [{"type": "command", "timeout": 60000, "command": call("gemini")}]}]},
        ),
        ("cursor", ".cursor/hooks.json", {"stop": [{"timeout": 60, "command": call("cursor")}]}),
        (
            "copilot",
            ".github/hooks/kbcheck.json",
            {"agentStop": [{"type": "command", "timeoutSec": 60, "command": call("copilot")}]},
        ),
    ],
)
def test_each_host_gets_its_hooks_and_a_skill_once(repo, host, file, stop):
    init(repo, "--agent", host, "--dry-run")
    assert repo.files() == {}
    init(repo, "--agent", host)
    skill = f".{'claude' if host == 'claude' else 'agents'}/skills/kbcheck/SKILL.md"
    files, settings = repo.files(), json.loads(repo.read(file))
    assert set(files) == {file, skill}
    assert (len(settings["hooks"]), settings["hooks"] | stop) == (3 + (host == "claude"), settings["hooks"])
    assert settings.get("version") == (1 if host in ("cursor", "copilot") else None)
    assert re.match(r"---\nname: kbcheck\ndescription: [^:\n]{1,1024}\n---\n", repo.read(skill))
    assert "Already set up" in init(repo, "--agent", host)
    assert repo.files() == files


def test_hosts_share_a_skill(repo):
    assert init(repo, *(word for host in HOSTS for word in ("--agent", host))).count("name: kbcheck") == 2


@pytest.mark.parametrize(
    "text",
    [
        "{}",
        '{"n": 1.50, "hooks": { }}',
        json.dumps({"hooks": {"PostToolUse": [THEIRS], "Stop": [], "Other": 1}, "model": "}"}, indent=4),
        "\ufeff" + json.dumps({"env": {"hooks": "é"}}, indent="\t", ensure_ascii=False).replace("\n", "\r\n"),
    ],
)
def test_every_character_of_the_settings_is_kept(repo, text):
    init(repo.write({SETTINGS: text}), "--agent", "claude")
    merged = repo.read(SETTINGS)
    rest = iter(merged)
    assert all(char in rest for char in text)
    assert "\n" not in merged.replace("\r\n", "") or "\r" not in text
    old, new = (json.loads(one.removeprefix("\ufeff")) for one in (text, merged))
    for event in ("PreToolUse", "PostToolUse", "PostToolUseFailure", "Stop"):
        assert new["hooks"][event].pop()["hooks"][0]["command"] == call("claude")
        assert new["hooks"].pop(event) == old.setdefault("hooks", {}).pop(event, [])
    assert new == old


@pytest.mark.parametrize("data", [b'{"a": 1,}', b"// note\n{}", b"[]", b'{"hooks": {"Stop": {}}}', b"\xff"])
def test_settings_that_cannot_be_merged_are_left_with_the_lines_to_add(repo, data):
    out = init(repo.write({SETTINGS: data}), "--agent", "claude")
    assert repo.files()[SETTINGS] == data
    assert "left alone" in out
    assert out.count(call("claude")) == 4


@pytest.mark.skipif(sys.platform == "win32", reason="needs symlinks")
def test_nothing_is_written_outside_the_repository_or_over_a_file(repo, tmp_path):
    (tmp_path / "shared").mkdir()
    (repo / ".claude").symlink_to(tmp_path / "shared")
    out = init(repo.write({".codex": ""}), "--agent", "claude", "--agent", "codex")
    assert (out.count("left alone"), os.listdir(tmp_path / "shared")) == (3, [])


def test_plain_init_offers_the_hosts_in_use(repo):
    assert "--agent" not in init(repo)
    out = init(repo.write({"CLAUDE.md": "Rules.\n", ".cursor/rules/a.mdc": ""}))
    assert re.findall(r"init --agent (\w+)", out) == ["claude", "cursor"]
    assert "--agent" not in init(repo, "--no-agent", "--yes")
    assert not (repo / SETTINGS).exists()
    init(repo, "--yes")
    assert ((repo / SETTINGS).exists(), "--agent" in init(repo)) == (True, False)


@pytest.mark.skipif(sys.platform == "win32", reason="the command is run by sh")
def test_the_written_command_works_and_passes_where_kbcheck_is_missing(repo, tmp_path):
    init(repo.write({"wiki/a.md": "[b](gone/b.md)\n"}), "--agent", "cursor")
    command = json.loads(repo.read(".cursor/hooks.json"))["hooks"]["stop"][0]["command"]
    payload = json.dumps({"hook_event_name": "stop", "workspace_roots": [str(repo.path)]})

    def run(path):
        environment = {**os.environ, "PATH": path, "PYTHONPATH": str(PROJECT)}
        done = subprocess.run(
            ["/bin/sh", "-c", command], input=payload, env=environment, capture_output=True, text=True
        )
        return done.returncode, "followup_message" in done.stdout

    assert run(str(tmp_path)) == (0, False)
    (tmp_path / "kbcheck").write_text(f'#!/bin/sh\nexec {shlex.join(COMMAND)} "$@"\n')
    (tmp_path / "kbcheck").chmod(0o755)
    assert run(f"{tmp_path}{os.pathsep}{os.environ['PATH']}") == (0, True)


@pytest.mark.parametrize("ignoring", [".gitignore", ".git/info/exclude"])
def test_the_suggested_git_add_works_where_git_ignores_a_hosts_folder(repo, ignoring):
    out = init(repo.write({ignoring: ".claude/\n"}), "--agent", "claude", "--agent", "cursor")
    assert f"git ignores {SETTINGS}, .claude/skills/kbcheck/SKILL.md" in out
    repo.git(*shlex.split(re.search(r"Next: `git (.*?)`", out)[1]))
    assert repo.git("ls-files").split() == [".agents/skills/kbcheck/SKILL.md", ".cursor/hooks.json"]


def test_hooks_of_an_earlier_release_gain_only_the_event_that_they_lack(repo):
    old = [{"hooks": [{"type": "command", "command": "kbcheck hook agent --host claude || exit 0"}]}]
    hooks = dict.fromkeys(("PreToolUse", "PostToolUse", "Stop"), old)
    init(repo.write({SETTINGS: json.dumps({"hooks": hooks})}), "--agent", "claude")
    now = json.loads(repo.read(SETTINGS))["hooks"]
    assert "Bash" in now.pop("PostToolUseFailure")[0]["matcher"].split("|")
    assert now == hooks
