"""Adding a repository entry to the configuration of pre-commit or prek, and leaving every other byte."""

import json
import os
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from kbcheck.config import read_toml
from kbcheck.errors import KbcheckError
from kbcheck.setup.steps import SetupStep, Write, appending, by_hand, line_ending, read_existing, shown
from kbcheck.text.decoding import encode
from kbcheck.text.patterns import pattern

CONFIG_NAMES = ("prek.toml", ".pre-commit-config.yaml", ".pre-commit-config.yml")
USUAL_NAME = CONFIG_NAMES[1]

Entry = dict[str, Any]
"""One item of `repos`."""

_REPOS_KEY = pattern(r"""(\ufeff?["']?repos["']? *:)( *\[ *\])?(\s*(?:#.*)?\s*)""")
_FIRST_ITEM = pattern(r"( *)(- +)?(?=[^\s#])")
_NEXT_KEY = pattern(r"[^\s#-]|---")
_PLAIN = pattern(r"[A-Za-z][\w./()@ -]*(?::[\w./@-]+)*")


def find_config(root: str) -> str | None:
    return next((name for file in CONFIG_NAMES if os.path.lexists(name := os.path.join(root, file))), None)


def configured_ids(name: str) -> set[str]:
    hooks = (entry.get("hooks") for entry in _repos(name, read_existing(name)) if isinstance(entry, dict))
    listed = (hook for found in hooks if isinstance(found, list) for hook in found)
    return {str(hook.get("id")) for hook in listed if isinstance(hook, dict)}


def new_config(name: str, entry: Entry, stages: list[str]) -> Write:
    # Without `default_stages`, a hook that is added later would run at each of these stages.
    head = f"default_install_hook_types: {_yaml_value(stages)}\ndefault_stages: [pre-commit]\n"
    return Write(name, f"{head}repos:\n{_as_yaml(entry)}")


def extended_config(name: str, entry: Entry) -> SetupStep:
    old = read_existing(name)
    is_toml = name.endswith(".toml")
    snippet = _as_toml(entry) if is_toml else _as_yaml(entry)
    if os.path.islink(name):
        return by_hand(name, "is a symlink", snippet)
    step = appending(name, f"\n{snippet}") if is_toml else _inserted(name, old, entry)
    expected = [*_repos(name, old), entry]
    try:
        if isinstance(step, Write) and step.new and _repos(name, step.new) == expected:
            return step
    except KbcheckError:
        pass
    return by_hand(name, "writes `repos` in a style that cannot be extended safely", snippet)


def _repos(name: str, data: bytes) -> list[Any]:
    config = read_toml(data, shown(name))[1] if name.endswith(".toml") else _read_yaml(name, data)
    repos = (config.get("repos") or []) if isinstance(config, dict) else None
    if not isinstance(repos, list):
        raise KbcheckError(f"{shown(name)}:1: expected a mapping whose `repos` is a list")
    return repos


def _read_yaml(name: str, data: bytes) -> Any:
    try:
        return YAML(typ="safe", pure=True).load(data) or {}
    except (YAMLError, ValueError) as error:
        mark = getattr(error, "problem_mark", None)
        cause = getattr(error, "problem", None) or str(error).partition("\n")[0]
        raise KbcheckError(f"{shown(name)}:{mark.line + 1 if mark else 1}: not valid YAML: {cause}") from None


def _inserted(name: str, old: bytes, entry: Entry) -> SetupStep:
    """As text: a YAML library would rewrite the indentation and quoting of the whole file."""
    lines = [line.decode(errors="surrogateescape") for line in old.splitlines(keepends=True)]
    keys = ((at, found) for at, line in enumerate(lines) if (found := _REPOS_KEY.fullmatch(line)))
    start, key = next(keys, (0, None))
    if key is None:
        return appending(name, f"repos:\n{_as_yaml(entry)}")
    lines[start] = key[1] + key[3]
    end = next((at for at in range(start + 1, len(lines)) if _NEXT_KEY.match(lines[at])), len(lines))
    while not lines[end - 1].strip() or lines[end - 1].startswith("#"):
        end -= 1
    first = next(filter(None, map(_FIRST_ITEM.match, lines[start + 1 : end])), None)
    added = _as_yaml(entry, first[1], first[2] or "- ") if first else _as_yaml(entry)
    gap = "" if lines[end - 1].endswith("\n") else "\n"
    lines.insert(end, (gap + added).replace("\n", line_ending(old)))
    return Write(name, added, old, encode("".join(lines)))


def _as_yaml(entry: Entry, indent: str = "  ", dash: str = "- ") -> str:
    inner = indent + " " * len(dash)
    lines: list[str] = []
    for key, value in entry.items():
        lead = inner if lines else indent + dash
        if key == "hooks":
            lines += [f"{lead}hooks:\n", *(_as_yaml(hook, inner + indent, dash) for hook in value)]
        else:
            lines.append(f"{lead}{key}: {_yaml_value(value, is_revision=key == 'rev')}\n")
    return "".join(lines)


def _yaml_value(value: Any, *, is_revision: bool = False) -> str:
    if isinstance(value, list):
        return f"[{', '.join(value)}]"
    # A revision without a digit could be a word like `no`, which YAML 1.1 reads as false.
    is_plain = isinstance(value, str) and _PLAIN.fullmatch(value) and not (is_revision and value.isalpha())
    return value if is_plain else json.dumps(value, ensure_ascii=False)


def _as_toml(entry: Entry, table: str = "repos") -> str:
    pairs = (
        f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in entry.items() if key != "hooks"
    )
    hooks = (f"\n{_as_toml(hook, 'repos.hooks')}" for hook in entry.get("hooks", []))
    return "".join([f"[[{table}]]\n", *pairs, *hooks])
