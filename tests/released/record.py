"""Make a release's samples: `PYTHON -P tests/released/record.py CHECKOUT golden/released/NAME`.

PYTHON is an interpreter that has the release installed, and CHECKOUT holds the release's files.
"""

import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from ruamel.yaml import YAML

CONFIGURATION = """\
exclude = ["drafts/"]
select = ["dead-link", "unlinked-mention", "invalid-fact", "unclassified", "stale-judgment", "key-conflict", "orphan"]
ignore = ["orphan"]
fail-on = "warning"
safe-fixes = ["unlinked-mention"]
layout = "kb"
link-prefixes = { "c/" = "wiki/concepts/" }
mentions = "likely"
ignore-terms = ["smoker"]
bank-versions = { classify = "2026-09-24.2" }
phone-region = "IE"

[severity]
unclassified = "error"
stale-judgment = "off"

[per-path-ignores]
"raw/supplier-letter.md" = ["invalid-fact"]

[roles]
sources = ["raw/"]
summaries = ["digests/"]
hubs = ["wiki/index/"]
unchecked = ["templates/"]
articles = ["wiki/"]

[pack]
out = "dist"
exclude = ["wiki/staff"]
sources = true
"""
# A wiki that is no kb topic, with the settings that only such a wiki uses. Each decides a finding.
WIKI = {
    "kbcheck.toml": """\
immutable = ["raw/"]
append-only = ["wiki/log.md"]
index = "wiki/contents.md"
dialect = "obsidian"
link-spelling = ["hyphens", "titles", "aliases", "root"]
unwritten-links = "warning"
external-sources = true

[[pages]]
paths = ["wiki/tools/"]
type = "tool"
required = ["maker"]
values = { status = ["owned", "wanted"] }
dates = ["bought"]
schema = "tool.json"
sections = ["Care"]
file-name = "kebab-case"
min-links = 1
max-lines = 8
""",
    "tool.json": '{"properties": {"weight": {"type": "number"}}}\n',
    "raw/letter.md": "Dear keeper, the frames are on their way.\n",
    "wiki/log.md": "# Log\n\n- Opened the hive.\n",
    "wiki/contents.md": "# Contents\n\n- [[brood-box]]\n- [[smoker]]\n",
    "wiki/brood-box.md": "---\nsources: [raw/kept-elsewhere.pdf]\n---\n# Nest\n\nSee [[Puffer]] and [[Pollination]].\n",
    "wiki/smoker.md": '---\naliases: [Puffer]\nkbcheck-ignore: ["dead-link:Fuel"]\n---\n'
    "# Smoker\n\nIt burns [[Fuel]] at the [[brood box]], which is the [[Nest]].\n",
    "wiki/tools/Hive_Tool.md": "---\ntype: tool\nstatus: lost\nbought: soon\nweight: heavy\n---\n"
    "# Hive tool\n\nA lever for frames that are stuck.\n",
}
WIKI_CHANGE = {"raw/letter.md": "Dear keeper.\n", "wiki/log.md": "# Log\n"}
WIKI_RULES = "dead-link,missing-source,page-schema,page-shape,protected-file,unindexed-page"
CHECKING = "--select dead-link,unclassified --ignore orphan --fail-on never --layout kb --config ../full.toml"
SHOWING = "--output ../report --max-paths 2 --color never --quiet"
READING = "--topic . --config ../full.toml --no-cache --format json"
MOVES = {
    "page": "mv wiki/concepts/Swarming.md wiki/concepts/Division.md",
    "heading": "mv wiki/concepts/Swarming.md#Swarming '#Division'",
    "merge": "mv --merge wiki/concepts/Swarming.md 'wiki/concepts/Queen excluder.md'",
}
MOVE_JOURNAL = ".git/kbcheck-move"
AGENT_FILES = {
    "claude": ".claude/settings.json",
    "codex": ".codex/hooks.json",
    "gemini": ".gemini/settings.json",
    "cursor": ".cursor/hooks.json",
    "copilot": ".github/hooks/kbcheck.json",
}
PINNED = "--repo https://github.com/example/kbcheck --rev v0.1.0"
# Each runs in a fresh repository that holds the topic. Together they use every flag.
COMMANDS = (
    "--version",
    "--format json",
    "check wiki --format json --statistics",
    *(f"--format {name} {SHOWING}" for name in ("text", "concise", "github")),
    "--format sarif",
    "--format gitlab",
    f"--staged {CHECKING} --no-cache --format json",
    "--from-ref HEAD~1 --to-ref HEAD --format json",
    "--fix --format json",
    "--diff --unsafe-fixes",
    "--fail-on notice",
    "rule dead-link",
    "rule --all",
    "init --hooks none --dry-run --no-workflow --no-merge-union --no-ignore-lock -y",
    "init --hooks pre-commit --push --repo https://github.com/example/kbcheck --rev v0.1.0 --dry-run --yes",
    "init --hooks git --repo https://github.com/example/kbcheck --rev v0.1.0 --workflow --merge-union --ignore-lock",
    f"hook pre-commit {CHECKING} --no-cache {SHOWING} --format concise --statistics",
    "hook pre-commit --fix --unsafe-fixes --named-files wiki/concepts/Swarming.md",
    "hook pre-merge-commit --diff",
    "hook pre-push origin URL",
    "hook manual --format json",
    f"search queen --limit 2 {READING}",
    "search queen --documents --format json",
    "search queen --pack ../pack --format json",
    "search queen --installed --format json",
    f"ask queen --limit 1 --max-tokens 500 {READING}",
    "ask queen --pack ../pack --format json",
    "ask queen --installed --format json",
    f"show wiki/concepts/Swarming.md --lines 1-20 {READING}",
    "show wiki/concepts/Swarming.md --max-tokens 40 --term queen --format json",
    "show --format json",
    "show --pack ../pack --format json",
    "show --installed --format json",
    f"pack --out ../new {READING}",
    "pack --out ../pack --check --format json",
    "--show-files",
    "--show-files --format json",
    "--changed --new-only --min-severity warning --max-findings 1 --format json",
    "init --infer --dry-run",
    "init --hooks none --no-infer --no-agent",
    f"init --hooks none {' '.join(f'--agent {host}' for host in AGENT_FILES)}",
    "hook pre-commit --new-only --min-severity notice --max-findings 0",
    "hook agent",
    "search queen --where type=wiki --format json",
    "search --where type=absent --format json",
    "search quean --format json",
    "ask queen --where type=wiki --format json",
    "ask iban --format json",
    "show Swarming --links --format json",
    "show Swarming#Swarming --format json",
    *MOVES.values(),
    f"{MOVES['page']} --diff --config ../full.toml --no-cache",
    "mv wiki/concepts wiki/terms",
)
KILLED = """
import os, sys
from kbcheck.cli.main import main
replace = os.replace
def replace_and_die(old, new):
    replace(old, new)
    if str(new).endswith(sys.argv[1]):
        os._exit(0)
os.replace = replace_and_die
main(sys.argv[2:])
sys.exit(2)
"""
"""Runs a command, and dies once it has written a file with the ending that is its first argument."""
API = """
import dataclasses, inspect, json, kbcheck
parameters = inspect.signature(kbcheck.check).parameters.values()
print(json.dumps({
    "names": kbcheck.__all__,
    "parameters": [str(one.replace(annotation=one.empty)) for one in parameters],
    "findings": [dataclasses.asdict(one) for one in kbcheck.check(".", select=["invalid-fact"], ignore=["orphan"])],
}))
"""
RULES = "from kbcheck.rules.registry import RULES; print(*sorted(RULES))"
PYTHON = "@PYTHON@"
"""Stands for the interpreter's path in a stored hook."""
ROOT = "@ROOT@"
"""Stands for the repository's path in a stored event."""


def fields(value, path=""):
    """Every place in a JSON value that holds something, with its type, as in `.findings[].line: int`."""
    if isinstance(value, dict):
        return {
            found
            for key, inner in value.items()
            for found in {f"{path}.{key}", *fields(inner, f"{path}.{key}")}
        }
    if isinstance(value, list):
        return {found for inner in value for found in fields(inner, f"{path}[]")}
    return set() if value is None else {f"{path}: {type(value).__name__}"}


def json_fields(out):
    return sorted(fields(json.loads(out))) if out.startswith(("{", "[")) else []


def agent_events(host):
    """By event, what a host sends before an edit to the wiki's source, after an edit, and at a stop."""
    before, after, stop = {
        "gemini": ("BeforeTool", "AfterTool", "AfterAgent"),
        "cursor": ("preToolUse", "postToolUse", "stop"),
        "copilot": ("preToolUse", "postToolUse", "agentStop"),
    }.get(host, ("PreToolUse", "PostToolUse", "Stop"))
    file = f"{ROOT}/raw/letter.md"
    if host == "copilot":
        session = {"sessionId": "one", "timestamp": 1, "cwd": ROOT}
        call = {**session, "toolName": "edit", "toolArgs": json.dumps({"path": file})}
        return {
            before: call,
            after: {**call, "toolResult": {"resultType": "success"}},
            stop: {**session, "stopReason": "end_turn", "stop_hook_active": False},
        }
    session = {
        "claude": {"session_id": "one", "cwd": ROOT, "transcript_path": "t", "permission_mode": "default"},
        "codex": {"session_id": "one", "cwd": ROOT, "turn_id": "1", "model": "m"},
        "gemini": {"session_id": "one", "cwd": ROOT, "transcript_path": "t", "timestamp": "2026-01-01"},
        "cursor": {"conversation_id": "one", "cursor_version": "3", "workspace_roots": [ROOT]},
    }[host]
    call = {"tool_name": "write_file" if host == "gemini" else "Write", "tool_input": {"file_path": file}}
    if host == "codex":
        patch = "*** Begin Patch\n*** Update File: raw/letter.md\n@@\n+x\n*** End Patch"
        call = {"tool_name": "apply_patch", "tool_input": {"command": patch}}
    ending = {"status": "completed", "loop_count": 0} if host == "cursor" else {"stop_hook_active": False}
    events = {before: call, after: call, stop: ending}
    return {event: {**session, "hook_event_name": event, **own} for event, own in events.items()}


def agent_reply(root, settings, event, payload, environment):
    """The JSON fields of the reply, when a host runs the command that its settings have for an event."""
    entry = json.loads(settings)["hooks"][event][0]
    done = subprocess.run(
        entry.get("hooks", [entry])[0]["command"],
        shell=True,
        cwd=root,
        env={**environment, "PATH": os.path.dirname(sys.executable) + os.pathsep + environment["PATH"]},
        input=json.dumps(payload).replace(ROOT, root.as_posix()),
        capture_output=True,
        encoding="utf-8",
    )
    assert (done.returncode, done.stderr) == (0, "")
    return json_fields(done.stdout)


def commit_all(root):
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    for command in ("init -q", "commit -q --allow-empty -m Start", "add -A", "commit -q -m Topic"):
        subprocess.run([*git, *command.split()], cwd=root, check=True)


def write(root, files):
    for path, text in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(text, "utf-8")


def changes(root):
    """The text of each file that differs from the commit, or None if it is gone, and the journal of a move."""
    status = subprocess.check_output(["git", "status", "-z", "--untracked-files=all"], cwd=root, text=True)
    paths = [entry[3:] for entry in status.split("\0") if entry and not entry.endswith(".lock")]
    paths += [MOVE_JOURNAL] if (root / MOVE_JOURNAL).exists() else []
    return {path: (root / path).read_text("utf-8") if (root / path).exists() else None for path in paths}


def check_out(samples, folder):
    """A repository of the topic at `folder/topic`, with the configuration and the pack beside it."""
    root = folder / "topic"
    shutil.copytree(samples / "topic", root)
    shutil.copyfile(samples / "kbcheck.toml", folder / "full.toml")
    if (samples / "pack").exists():
        shutil.copytree(samples / "pack", folder / "pack")
        shutil.copytree(samples / "pack", folder / "node_modules/@bees/docspack")
    commit_all(root)
    return root


def record(checkout, samples, scratch):
    environment = {**os.environ, "KBCHECK_CACHE_DIR": str(scratch / "cache")}

    def python(*arguments, root=None):
        root = root or check_out(samples, Path(tempfile.mkdtemp(dir=scratch)))
        options = {"cwd": root, "env": environment, "capture_output": True, "encoding": "utf-8", "input": ""}
        done = subprocess.run([sys.executable, *arguments], **options)
        assert done.returncode < 2, (arguments, done.stderr)
        return root, done

    def kbcheck(command, root=None):
        return python("-m", "kbcheck", *shlex.split(command), root=root)

    def killed(command, ending):
        return python("-c", KILLED, ending, *shlex.split(command))[0]

    def changed_wiki():
        root = Path(tempfile.mkdtemp(dir=scratch))
        write(root, WIKI)
        commit_all(root)
        write(root, WIKI_CHANGE)
        return root

    def conversation(host, settings):
        root = changed_wiki()
        return {
            event: {"payload": payload, "reply": agent_reply(root, settings, event, payload, environment)}
            for event, payload in agent_events(host).items()
        }

    shutil.copytree(checkout / "golden/demo", samples / "topic")
    (samples / "kbcheck.toml").write_text(CONFIGURATION)
    shutil.copytree(kbcheck("pack --out ../pack")[0].parent / "pack", samples / "pack")
    write(samples / "fixed", changes(kbcheck("--fix")[0]))
    write(samples / "interrupted", changes(killed("--fix", ".md")))
    agents = " ".join(f"--agent {host}" for host in AGENT_FILES)
    written = changes(kbcheck(f"init --hooks pre-commit --push --workflow {PINNED} {agents}")[0])
    (samples / "hooks").mkdir()
    for hook in (kbcheck("init --hooks git --push")[0] / ".git/hooks").iterdir():
        if not hook.suffix:
            (samples / "hooks" / hook.name).write_text(hook.read_text().replace(sys.executable, PYTHON))
    runs = {command: kbcheck(command)[1] for command in COMMANDS}
    action = YAML(typ="safe").load(checkout / "action.yml")
    surface = {
        "commands": {
            name: {"code": run.returncode, "fields": json_fields(run.stdout)} for name, run in runs.items()
        },
        "rules": python("-c", RULES)[1].stdout.split(),
        "findings": json.loads(runs["--format json"].stdout)["findings"],
        "configured": json.loads(kbcheck("--config ../full.toml --format json")[1].stdout)["findings"],
        "api": json.loads(python("-c", API)[1].stdout),
        "hooks": YAML(typ="safe").load(checkout / ".pre-commit-hooks.yaml"),
        "inputs": {name: spec["default"] for name, spec in action["inputs"].items()},
        "outputs": list(action["outputs"]),
        "init": written,
        "agents": {host: conversation(host, written[file]) for host, file in AGENT_FILES.items()},
        "wiki": {
            "files": WIKI,
            "change": WIKI_CHANGE,
            "findings": {
                command: json.loads(kbcheck(command, changed_wiki())[1].stdout)
                for command in (f"--select {WIKI_RULES} --format json", "--changed --new-only --format json")
            },
        },
        "moves": {
            command: {
                "planned": changes(killed(command, "kbcheck-move")),
                "half done": changes(killed(command, ".md")),
                "done": changes(kbcheck(command)[0]),
            }
            for command in MOVES.values()
        },
    }
    (samples / "surface.json").write_text(json.dumps(surface, indent=1) + "\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        record(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve(), Path(temporary).resolve())
