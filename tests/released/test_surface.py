"""What users of each release rely on. The samples were made by that release's code, and are never made again."""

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

SURFACES = {
    file.parent.name: json.loads(file.read_text("utf-8"))
    for file in sorted(GOLDEN.glob("released/*/surface.json"))
}
LOG = ".decisions/state.jsonl"


def each(part):
    """Runs a test for every entry of a part of every release's surface."""
    entries = [(release, entry) for release, surface in SURFACES.items() for entry in surface.get(part, ())]
    return pytest.mark.parametrize(("release", "entry"), entries)


@pytest.fixture(params=SURFACES)
def release(request):
    return request.param


@pytest.fixture
def surface(release):
    return SURFACES[release]


@pytest.fixture
def samples(release):
    return GOLDEN / "released" / release


@pytest.fixture
def topic(samples, tmp_path):
    return Repo(record.check_out(samples, tmp_path))


@pytest.fixture
def changed_wiki(surface, repo):
    repo.commit(surface["wiki"]["files"])
    return repo.write(surface["wiki"]["change"])


@pytest.fixture
def gist(surface):
    """Findings without the wording, which may improve, and the rules and fields that have come since."""
    keys = [key for key in surface["findings"][0] if key not in ("message", "help")]
    return lambda findings: [
        {key: found[key] for key in keys} for found in findings if found["rule"] in surface["rules"]
    ]


@each("commands")
def test_a_command_keeps_its_flags_its_exit_code_and_its_json_fields(topic, entry, monkeypatch, surface):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO()))
    result, released = topic.run(*shlex.split(entry)), surface["commands"][entry]
    assert result.code == released["code"], result.err
    assert set(released["fields"]) - set(record.json_fields(result.out)) == set()


def test_every_rule_can_be_selected_ignored_and_explained(topic, surface, gist):
    names = ",".join(surface["rules"])
    assert gist(topic.findings(None, "--select", names)) == gist(surface["findings"])
    assert gist(topic.findings(None, "--ignore", names)) == []
    assert [name for name in surface["rules"] if topic.run("rule", name).code] == []


def test_the_findings_are_the_same_and_none_of_a_later_rule_is_an_error(topic, surface, gist):
    findings = topic.findings()
    assert gist(findings) == gist(surface["findings"])
    assert "error" not in {found["severity"] for found in findings}


@pytest.mark.parametrize("name", ["kbcheck.toml", ".kbcheck.toml", "pyproject.toml"])
def test_a_configuration_with_every_key(topic, name, surface, samples, gist):
    text = (samples / "kbcheck.toml").read_text("utf-8")
    if name == "pyproject.toml":
        text = "[tool.kbcheck]\n" + text.replace("\n[", "\n[tool.kbcheck.")
    findings = [found for found in topic.write({name: text}).findings() if found["rule"] != "stale-pack"]
    assert gist(findings) == gist(surface["configured"]) != gist(surface["findings"])


def test_the_python_api(topic, monkeypatch, capsys, surface, gist):
    monkeypatch.chdir(topic.path)
    exec(record.API, {})
    now, released = json.loads(capsys.readouterr().out), surface["api"]
    assert set(released["names"]) <= set(now["names"])
    assert set(released["parameters"]) <= set(now["parameters"])
    assert record.fields(released["findings"]) <= record.fields(now["findings"])
    assert gist(now["findings"]) == gist(released["findings"])
    with pytest.raises(kbcheck.KbcheckError):
        kbcheck.check(staged=True, from_ref="HEAD")


@each("hooks")
def test_a_hook_id_runs_the_same_command_at_the_same_stages(release, entry):
    hooks = {hook["id"]: hook for hook in YAML(typ="safe").load(PROJECT / ".pre-commit-hooks.yaml")}
    hook = hooks[entry["id"]]
    assert set(entry["stages"]) <= set(hook["stages"])
    for key in ("entry", "language", "pass_filenames", "always_run"):
        assert hook.get(key) == entry.get(key)


def test_the_actions_inputs_and_outputs(surface):
    action = YAML(typ="safe").load(PROJECT / "action.yml")
    assert (
        surface["inputs"].items()
        <= {name: spec["default"] for name, spec in action["inputs"].items()}.items()
    )
    assert set(surface["outputs"]) <= action["outputs"].keys()
    assert not any(spec.get("required") for spec in action["inputs"].values())


def undated(files):
    """The documents, and the log's rows with their keys in order and without the time at which they were written."""
    rows = [[*(json.loads(line) | {"updated": ""}).items()] for line in files[LOG].splitlines()]
    return {path: data for path, data in files.items() if not path.startswith(LOG)}, rows


@pytest.mark.parametrize("start", ["topic", "interrupted", "fixed"])
def test_a_fix_ends_with_the_released_bytes_and_rows_even_from_the_released_journal(topic, start, samples):
    assert (samples / "interrupted/.decisions/.kbcheck-journal").exists()
    expected = topic.files() | Repo(samples / "fixed").files()
    assert topic.copy(samples / start).run("--fix").code == 0
    assert undated(topic.files()) == undated(expected)


@posix_only
def test_hooks_that_init_wrote_still_guard_and_are_recognised(topic, tmp_path, monkeypatch, samples):
    monkeypatch.setenv("PYTHONPATH", str(PROJECT))
    for name, script in Repo(samples / "hooks").files().items():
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


def test_a_released_pack_is_read_and_is_written_again_as_it_was(topic, samples):
    hits = topic.json("search", "queen excluder", "--pack", "../pack")["hits"]
    assert hits[0]["anchor"] == "../pack/.llms/chunks/queen-excluder-5f86affb3759.md"
    assert topic.run("pack", "--out", "../new").code == 0
    assert Repo(topic / "../new").files() == Repo(samples / "pack").files()


def test_a_released_pack_is_replaced(topic):
    pack = Repo(topic / "../pack")
    assert b"crowded colony" in b"".join(pack.files().values())
    assert topic.write({"wiki/concepts/Swarming.md": None}).run("pack", "--out", pack.path).code == 0
    assert topic.run("pack", "--out", "../new").code == 0
    assert pack.files() == Repo(topic / "../new").files()
    assert b"crowded colony" not in b"".join(pack.files().values())


@each("moves")
@pytest.mark.parametrize("start", ["planned", "half done"])
def test_a_killed_move_is_finished_from_the_released_journal(topic, surface, entry, start):
    move = surface["moves"][entry]
    assert record.MOVE_JOURNAL in move[start]
    done = {path: text and text.encode() for path, text in move["done"].items()}
    expected = {path: data for path, data in (topic.files() | done).items() if data is not None}
    result = topic.write(move[start]).run(*shlex.split(entry))
    assert result.code == 0, result.err
    assert undated(topic.files()) == undated(expected)
    assert not (topic / record.MOVE_JOURNAL).exists()


@posix_only
@each("agents")
def test_agent_hooks_that_init_wrote_answer_in_the_same_form(changed_wiki, surface, entry, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(PROJECT))
    settings = surface["init"][record.AGENT_FILES[entry]]
    for event, call in surface["agents"][entry].items():
        reply = record.agent_reply(changed_wiki.path, settings, event, call["payload"], os.environ)
        assert set() < set(call["reply"]) <= set(reply)


@pytest.mark.parametrize("release", [name for name in SURFACES if "init" in SURFACES[name]])
class TestSinceTheSecondRelease:
    def test_a_wikis_own_settings_decide_the_same_findings(self, changed_wiki, surface):
        def places(report):
            known = (found for found in report["findings"] if found["rule"] in surface["rules"])
            return sorted((one["rule"], one["path"], one["subject"] or "", one["severity"]) for one in known)

        for command, released in surface["wiki"]["findings"].items():
            report = json.loads(changed_wiki.run(*command.split()).out)
            assert places(report) == places(released) != []
            assert record.fields(released) <= record.fields(report)

    def test_init_knows_what_it_wrote_and_adds_no_second_hook(self, topic, surface):
        written = {path: text for path, text in surface["init"].items() if not path.endswith("SKILL.md")}
        agents = [word for host in surface["agents"] for word in ("--agent", host)]
        options = ["--hooks", "pre-commit", "--push", "--workflow", *record.PINNED.split(), *agents]
        assert topic.write(surface["init"]).run("init", *options).code == 0
        now = {path: topic.read(path) for path in written}
        claude = [json.loads(files.pop(record.AGENT_FILES["claude"]))["hooks"] for files in (now, written)]
        assert now == written
        assert {event: claude[0][event] for event in claude[1]} == claude[1]

    def test_the_workflow_and_the_pre_commit_entry_name_what_still_exists(self, surface):
        load = YAML(typ="safe").load
        step = load(surface["init"][".github/workflows/kbcheck.yml"])["jobs"]["kbcheck"]["steps"][-1]
        inputs = load(PROJECT / "action.yml")["inputs"]
        required = {name for name, spec in inputs.items() if "default" not in spec}
        assert required <= step.get("with", {}).keys() <= inputs.keys()
        used = {hook["id"] for hook in load(surface["init"][".pre-commit-config.yaml"])["repos"][0]["hooks"]}
        assert set() < used <= {hook["id"] for hook in load(PROJECT / ".pre-commit-hooks.yaml")}
