"""Make a release's samples with its code: `python tests/released/record.py CHECKOUT golden/released/VERSION`."""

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
CHECKING = "--select dead-link,unclassified --ignore orphan --fail-on never --layout kb --config ../full.toml"
SHOWING = "--output ../report --max-paths 2 --color never --quiet"
READING = "--topic . --config ../full.toml --no-cache --format json"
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
)
KILLED_FIX = """
import os, sys
from kbcheck.cli.main import main
replace = os.replace
def replace_and_die(old, new):
    replace(old, new)
    if str(new).endswith(".md"):
        os._exit(0)
os.replace = replace_and_die
main(["--fix"])
"""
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


def check_out(samples, folder):
    """A repository of the topic at `folder/topic`, with the configuration and the pack beside it."""
    root = folder / "topic"
    shutil.copytree(samples / "topic", root)
    shutil.copyfile(samples / "kbcheck.toml", folder / "full.toml")
    if (samples / "pack").exists():
        shutil.copytree(samples / "pack", folder / "pack")
        shutil.copytree(samples / "pack", folder / "node_modules/@bees/docspack")
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    for command in ("init -q", "commit -q --allow-empty -m Start", "add -A", "commit -q -m Topic"):
        subprocess.run([*git, *command.split()], cwd=root, check=True)
    return root


def record(checkout, samples, scratch):
    environment = {**os.environ, "PYTHONPATH": str(checkout), "KBCHECK_CACHE_DIR": str(scratch / "cache")}

    def python(*arguments):
        root = check_out(samples, Path(tempfile.mkdtemp(dir=scratch)))
        options = {"cwd": root, "env": environment, "capture_output": True, "encoding": "utf-8", "input": ""}
        done = subprocess.run([sys.executable, *arguments], **options)
        assert done.returncode < 2, (arguments, done.stderr)
        return root, done

    def kbcheck(command):
        return python("-m", "kbcheck", *shlex.split(command))

    def keep_changes(root, name):
        status = subprocess.check_output(
            ["git", "status", "-z", "--untracked-files=all"], cwd=root, text=True
        )
        for path in (entry[3:] for entry in status.split("\0") if entry and not entry.endswith(".lock")):
            (samples / name / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(root / path, samples / name / path)

    shutil.copytree(checkout / "golden/demo", samples / "topic")
    (samples / "kbcheck.toml").write_text(CONFIGURATION)
    shutil.copytree(kbcheck("pack --out ../pack")[0].parent / "pack", samples / "pack")
    keep_changes(kbcheck("--fix")[0], "fixed")
    keep_changes(python("-c", KILLED_FIX)[0], "interrupted")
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
    }
    (samples / "surface.json").write_text(json.dumps(surface, indent=1) + "\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        record(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve(), Path(temporary).resolve())
