"""Plain git hooks."""

import os
from collections.abc import Iterator

from kbcheck.repo.git_setup import HookFolder
from kbcheck.setup.source import own_command, own_python
from kbcheck.setup.steps import SetupStep, Write, by_hand, says_outside_comments

# git sends the pushed refs once, and both kbcheck and the rest of the script need them.
_KEEP_INPUT = 'refs=$(mktemp) && cat >"$refs" && exec <"$refs" 3<"$refs" && rm "$refs" || exit\n'


def calls_kbcheck(folder: HookFolder, stage: str) -> bool:
    return says_outside_comments(_script_name(folder, stage), b"kbcheck hook ")


def plan_git_hooks(folder: HookFolder, stages: list[str]) -> Iterator[SetupStep]:
    for stage in stages:
        name, call = _script_name(folder, stage), f'hook {stage} "$@"'
        if calls_kbcheck(folder, stage):
            continue
        if os.path.lexists(name):
            lines = f"{_KEEP_INPUT}kbcheck {call} <&3" if stage == "pre-push" else f"kbcheck {call}"
            yield by_hand(name, "exists", f"{lines} || exit", "after its first line")
            continue
        # Editors and git clients often run hooks without the PATH of the user's shell.
        private = "" if folder.is_in_worktree else f"[ -x {own_python()} ] && exec {own_command()} {call}\n"
        yield Write(name, f"#!/bin/sh\n{private}exec kbcheck {call}\n", is_executable=True)


def _script_name(folder: HookFolder, stage: str) -> str:
    """husky generates the hooks in `.husky/_`, and they run the user's from the folder above."""
    is_husky = folder.name.endswith(os.path.join(os.sep, ".husky", "_"))
    return os.path.join(os.path.dirname(folder.name) if is_husky else folder.name, stage)
