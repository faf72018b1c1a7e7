"""The settings that fit a wiki, as steps."""

import os
from collections.abc import Iterator

from kbcheck.repo.disk_tree import DiskTree
from kbcheck.rules.base.finding import list_paths
from kbcheck.setup.inferring.drafts import ConfigDraft
from kbcheck.setup.inferring.inference import infer
from kbcheck.setup.inferring.toml_text import lines_of
from kbcheck.setup.steps import Advice, SetupStep, Write, by_hand, shown
from kbcheck.system.paths import native, tree_path
from kbcheck.text.decoding import encode
from kbcheck.topics.topic import Topic
from kbcheck.topics.workspace import Workspace


def plan_inferred(
    workspace: Workspace, tree: DiskTree, topics: list[Topic], planned: list[Write]
) -> Iterator[SetupStep]:
    """The steps that write the settings. One for a file in `planned` holds all of that, and takes its place."""
    root = workspace.root
    found = infer(workspace, tree, topics, {tree_path(root, step.name): step.added for step in planned})
    for draft in found.drafts:
        yield _step(native(root, draft.path), draft)
    for path, setting, obstacle in found.withheld:
        lines = "".join(f"\n    {line}" for line in lines_of(setting).splitlines())
        yield Advice(f"{shown(native(root, path))} {obstacle}, so this setting is left to you:{lines}")
    if found.uncommitted:
        pages = list_paths([workspace.shown(path) for path in found.uncommitted], 3)
        yield Advice(
            f"Old breaches block no commit, but those of uncommitted pages may be new, so check them: {pages}"
        )


def _step(name: str, draft: ConfigDraft) -> SetupStep:
    lines = "\n".join(draft.added)
    if os.path.islink(name):
        return by_hand(name, "is a symlink", lines)
    if draft.old is not None:
        return Write(name, lines, draft.old, encode(draft.text))
    if os.path.lexists(name):
        return by_hand(name, "is not a file", lines, "to a configuration")
    return Write(name, draft.text)
