"""A stand-in for GitHub's runner: how it reads a step's output, and how it runs a composite action."""

import json
import os
import re
import subprocess
from typing import NamedTuple

from markdown_it import MarkdownIt
from ruamel.yaml import YAML

SEVERITIES = ("error", "warning", "notice")


class Command(NamedTuple):
    name: str
    properties: dict
    message: str

    @property
    def place(self):
        return tuple(self.properties.get(key) for key in ("file", "line", "col"))


def commands_in(output):
    """`::name::` counts after any leading whitespace, and `##[name]` anywhere in any other line."""
    found, resume = [], None
    for line in re.split(r"\r\n|\r|\n", output):
        if resume:
            resume = None if line.strip() == f"::{resume}::" else resume
        elif match := re.match(r"::([\w-]+)(?: (.*?))?::(.*)", line.lstrip(), re.DOTALL):
            pairs = (pair.split("=", 1) for pair in (match[2] or "").split(",") if "=" in pair)
            properties = {
                key: _decoded(value.replace("%3A", ":").replace("%2C", ",")) for key, value in pairs
            }
            found.append(Command(match[1], properties, _decoded(match[3])))
            resume = match[3] if match[1] == "stop-commands" else None
        elif match := re.search(r"##\[([\w-]+)[^]]*](.*)", line):
            found.append(Command(match[1], {}, match[2]))
    return found


def annotations_in(output):
    return [command for command in commands_in(output) if command.name in SEVERITIES]


def _decoded(text):
    return text.replace("%0D", "\r").replace("%0A", "\n").replace("%25", "%")


def markup_in(summary):
    """What GitHub would make of a summary: its kinds of element, link targets, HTML, and text outside code."""
    blocks = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(summary)
    tokens = [*blocks, *(child for block in blocks for child in block.children or [])]
    return {
        "kinds": {token.type for token in tokens},
        "links": [token.attrs["href"] for token in tokens if token.type == "link_open"],
        "html": [token.content.strip() for token in tokens if token.type.startswith("html")],
        "text": " ".join(token.content for token in tokens if token.type == "text"),
        "code": [token.content for token in tokens if token.type == "code_inline"],
    }


class Job(NamedTuple):
    code: int
    log: str
    outputs: dict
    summary: str

    @property
    def annotations(self):
        return annotations_in(self.log)

    @property
    def files(self):
        return [annotation.properties.get("file") for annotation in self.annotations]


def run_action(action_path, workspace, temp, files, event_name, event, inputs, environment):
    """`temp` lasts as long as a job does; `files` is a fresh folder for this step's own."""
    action = YAML(typ="safe").load(action_path / "action.yml")
    assert inputs.keys() <= action["inputs"].keys()
    context = {f"inputs.{name}": inputs.get(name, spec["default"]) for name, spec in action["inputs"].items()}

    def expanded(text):
        return re.sub(r"\$\{\{ *(\S+) *}}", lambda match: context.get(match[1], ""), text)

    (files / "event.json").write_text(json.dumps(event))
    code, log, summary = 0, "", ""
    for step in action["runs"]["steps"]:
        assert step.keys() <= {"name", "id", "shell", "env", "run"}
        assert "${{" not in step["run"]
        script, output, summary_file = (files / f"{step['id']}.{kind}" for kind in ("sh", "output", "md"))
        script.write_text(step["run"])
        output.touch()
        summary_file.touch()
        variables = {
            **os.environ,
            "CI": "true",
            "GITHUB_ACTIONS": "true",
            "GITHUB_ACTION_PATH": str(action_path),
            "GITHUB_EVENT_NAME": event_name,
            "GITHUB_EVENT_PATH": str(files / "event.json"),
            "GITHUB_OUTPUT": str(output),
            "GITHUB_REPOSITORY": "owner/notes",
            "GITHUB_SERVER_URL": "https://github.test",
            "GITHUB_STEP_SUMMARY": str(summary_file),
            "GITHUB_WORKSPACE": str(workspace),
            "RUNNER_OS": "Linux",
            "RUNNER_TEMP": str(temp),
            "RUNNER_TOOL_CACHE": str(temp / "tools"),
            **environment,
            **{name: expanded(value) for name, value in step.get("env", {}).items()},
        }
        done = subprocess.run(
            ["bash", "--noprofile", "--norc", "-e", "-o", "pipefail", script],
            cwd=workspace,
            env=variables,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        code, log = done.returncode, log + done.stdout.decode()
        summary += summary_file.read_text("utf-8")
        for line in output.read_text("utf-8").splitlines():
            name, value = line.split("=", 1)
            context[f"steps.{step['id']}.outputs.{name}"] = value
        if code:
            break
    return Job(
        code, log, {name: expanded(spec["value"]) for name, spec in action["outputs"].items()}, summary
    )
