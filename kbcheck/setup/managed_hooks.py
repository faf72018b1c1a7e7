"""Hooks that pre-commit or prek runs."""

import os
import shutil
from collections.abc import Iterator

from kbcheck.repo.git_setup import HookFolder
from kbcheck.setup.hook_config import (
    USUAL_NAME,
    Entry,
    configured_ids,
    extended_config,
    find_config,
    new_config,
)
from kbcheck.setup.source import Source, is_on_path, own_command
from kbcheck.setup.steps import Advice, Run, SetupStep, read_existing, shown

_LOCAL_HOOKS = {
    "kbcheck": ("kbcheck", ["pre-commit", "pre-merge-commit", "manual"]),
    "kbcheck-push": ("kbcheck (push)", ["pre-push"]),
}


def find_manager(config: str | None = None) -> str | None:
    """Only prek reads the other names."""
    names = ("pre-commit", "prek") if config is None or config.endswith(USUAL_NAME) else ("prek",)
    return next(filter(None, map(shutil.which, names)), None)


def plan_managed_hooks(
    root: str, folder: HookFolder, stages: list[str], source: Source | None
) -> Iterator[SetupStep]:
    config = find_config(root)
    present = configured_ids(config) if config else set()
    missing = [] if present & {"kbcheck", "kbcheck-fix"} else ["kbcheck"]
    if "pre-push" in stages and "kbcheck-push" not in present:
        missing.append("kbcheck-push")
    if missing:
        entry = entry_for(missing, source)
        yield (
            extended_config(config, entry)
            if config
            else new_config(os.path.join(root, USUAL_NAME), entry, stages)
        )
        if source is None or not source.is_remote:
            yield Advice(_reach(source))
    if any(not name.startswith("kbcheck") for name in present):
        # Installing a stage would also run there each of the user's hooks that names no stages.
        stages = [stage for stage in stages if stage != "pre-merge-commit"]
    yield from _plan_installation(folder, stages, find_manager(config))


def entry_for(ids: list[str], source: Source | None) -> Entry:
    if source:
        return {"repo": source.url, "rev": source.revision, "hooks": [{"id": name} for name in ids]}
    command = "kbcheck" if is_on_path() else own_command()
    return {"repo": "local", "hooks": [_local_hook(name, command) for name in ids]}


def _local_hook(hook_id: str, command: str) -> Entry:
    name, stages = _LOCAL_HOOKS[hook_id]
    return {
        "id": hook_id,
        "name": name,
        "entry": f"{command} hook {stages[0]}",
        "language": "system",
        "stages": stages,
        "pass_filenames": False,
        "always_run": True,
        "verbose": True,
    }


def _reach(source: Source | None) -> str:
    needs = (
        "each clone needs kbcheck on its PATH" if source is None and is_on_path() else "it works only here"
    )
    return f"This kbcheck did not come from a URL that others can reach, so {needs} (see --repo and --rev)."


def _plan_installation(folder: HookFolder, stages: list[str], manager: str | None) -> Iterator[SetupStep]:
    absent = []
    for stage in stages:
        name = os.path.join(folder.name, stage)
        if not os.path.lexists(name):
            absent.append(stage)
        elif not (os.path.isfile(name) and _is_managers(read_existing(name))):
            yield Advice(
                f"{shown(name)} exists, so it was left alone. `pre-commit install -t {stage}` keeps it running too."
            )
    flags = [word for stage in absent for word in ("-t", stage)]
    if absent and folder.is_configured:
        yield Advice("pre-commit does not install its hooks while core.hooksPath is set; `--hooks git` does.")
    elif absent and manager:
        yield Run([manager, "install", *flags])
    elif absent:
        yield Advice(f"Install pre-commit or prek, and run its `install {' '.join(flags)}`.")


def _is_managers(script: bytes) -> bool:
    return b"hook-impl" in script
