"""What users of 0.1.0 rely on. The samples were made by that release's code, and are never made again."""

import io
import json
import os
import shlex
import sys

import pytest
from ruamel.yaml import YAML

import kbcheck
from tests.hosts.scenes import broken, commit, commit_unchecked, posix_only, shell
from tests.released import record
from tests.support import GOLDEN, PROJECT, Repo

SAMPLES = GOLDEN / "released" / "0.1.0"
SURFACE = json.loads((SAMPLES / "surface.json").read_text("utf-8"))
LOG = ".decisions/state.jsonl"


@pytest.fixture
def topic(tmp_path):
    return Repo(record.check_out(SAMPLES, tmp_path))


def gist(findings):
    """Without the wording, which may improve, and the rules that have come since."""
    return [
        {key: found[key] for key in SURFACE["findings"][0] if key not in ("message", "help")}
        for found in findings
        if found["rule"] in SURFACE["rules"]
    ]


@pytest.mark.parametrize("command", SURFACE["commands"])
def test_a_command_keeps_its_flags_its_exit_code_and_its_json_fields(topic, command, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO()))
    result, released = topic.run(*shlex.split(command)), SURFACE["commands"][command]
    assert result.code == released["code"], result.err
    assert set(released["fields"]) - set(record.json_fields(result.out)) == set()


def test_every_rule_can_be_selected_ignored_and_explained(topic):
    names = ",".join(SURFACE["rules"])
    assert gist(topic.findings(None, "--select", names)) == gist(SURFACE["findings"])
    assert gist(topic.findings(None, "--ignore", names)) == []
    assert [name for name in SURFACE["rules"] if topic.run("rule", name).code] == []


def test_the_findings_are_the_same_and_none_of_a_later_rule_is_an_error(topic):
    findings = topic.findings()
    assert gist(findings) == gist(SURFACE["findings"])
    assert "error" not in {found["severity"] for found in findings}


@pytest.mark.parametrize("name", ["kbcheck.toml", ".kbcheck.toml", "pyproject.toml"])
def test_a_configuration_with_every_key(topic, name):
    text = (SAMPLES / "kbcheck.toml").read_text("utf-8")
    if name == "pyproject.toml":
        text = "[tool.kbcheck]\n" + text.replace("\n[", "\n[tool.kbcheck.")
    findings = [found for found in topic.write({name: text}).findings() if found["rule"] != "stale-pack"]
    assert gist(findings) == gist(SURFACE["configured"]) != gist(SURFACE["findings"])


def test_the_python_api(topic, monkeypatch, capsys):
    monkeypatch.chdir(topic.path)
    exec(record.API, {})
    now, released = json.loads(capsys.readouterr().out), SURFACE["api"]
    assert set(released["names"]) <= set(now["names"])
    assert set(released["parameters"]) <= set(now["parameters"])
    assert record.fields(released["findings"]) <= record.fields(now["findings"])
    assert gist(now["findings"]) == gist(released["findings"])
    with pytest.raises(kbcheck.KbcheckError):
        kbcheck.check(staged=True, from_ref="HEAD")


@pytest.mark.parametrize("released", SURFACE["hooks"], ids=lambda hook: hook["id"])
def test_a_hook_id_runs_the_same_command_at_the_same_stages(released):
    hooks = {hook["id"]: hook for hook in YAML(typ="safe").load(PROJECT / ".pre-commit-hooks.yaml")}
    hook = hooks[released["id"]]
    assert set(released["stages"]) <= set(hook["stages"])
    for key in ("entry", "language", "pass_filenames", "always_run"):
        assert hook.get(key) == released.get(key)


def test_the_actions_inputs_and_outputs():
    action = YAML(typ="safe").load(PROJECT / "action.yml")
    assert (
        SURFACE["inputs"].items()
        <= {name: spec["default"] for name, spec in action["inputs"].items()}.items()
    )
    assert set(SURFACE["outputs"]) <= action["outputs"].keys()
    assert not any(spec.get("required") for spec in action["inputs"].values())


def undated(files):
    """The documents, and the log's rows with their keys in order and without the time at which they were written."""
    rows = [[*(json.loads(line) | {"updated": ""}).items()] for line in files[LOG].splitlines()]
    return {path: data for path, data in files.items() if not path.startswith(LOG)}, rows


@pytest.mark.parametrize("start", ["topic", "interrupted", "fixed"])
def test_a_fix_ends_with_the_released_bytes_and_rows_even_from_the_released_journal(topic, start):
    assert (SAMPLES / "interrupted/.decisions/.kbcheck-journal").exists()
    expected = topic.files() | Repo(SAMPLES / "fixed").files()
    assert topic.copy(SAMPLES / start).run("--fix").code == 0
    assert undated(topic.files()) == undated(expected)


@posix_only
def test_hooks_that_init_wrote_still_guard_and_are_recognised(topic, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(PROJECT))
    for name, script in Repo(SAMPLES / "hooks").files().items():
        topic.write(
            {f".git/hooks/{name}": script.decode().replace(record.PYTHON, shlex.quote(sys.executable))}
        )
        os.chmod(topic / ".git/hooks" / name, 0o755)
    hooks = {file: file.read_bytes() for file in (topic / ".git/hooks").iterdir()}
    assert topic.run("init", "--hooks", "git", "--push").code == 0
    assert {file: file.read_bytes() for file in (topic / ".git/hooks").iterdir()} == hooks

    topic.git("init", "-q", "--bare", str(tmp_path / "remote"))
    topic.git("remote", "add", "origin", str(tmp_path / "remote"))
    assert commit(topic.stage({"notes.txt": "Harmless.\n"})).code == 0
    assert shell(topic, "git", "push", "origin", "HEAD").code == 0
    refusals = [commit(topic.stage({"wiki/concepts/Broken.md": broken()}))]
    commit_unchecked(topic)
    refusals.append(shell(topic, "git", "push", "origin", "HEAD"))
    assert [(done.code, "dead-link" in done.said) for done in refusals] == [(1, True)] * 2


def test_a_released_pack_is_read_and_is_written_again_as_it_was(topic):
    hits = topic.json("search", "queen excluder", "--pack", "../pack")["hits"]
    assert hits[0]["anchor"] == "../pack/.llms/chunks/queen-excluder-5f86affb3759.md"
    assert topic.run("pack", "--out", "../new").code == 0
    assert Repo(topic / "../new").files() == Repo(SAMPLES / "pack").files()
