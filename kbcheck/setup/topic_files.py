"""What the repository's topics call for: kbcheck's settings for a plain wiki, and git's for kb's log."""

import os

from kbcheck.kb.log import STATE_LOG
from kbcheck.repo.git import Git
from kbcheck.repo.git_setup import has_merge_rule
from kbcheck.setup.steps import SetupStep, Write, appending
from kbcheck.system.paths import native
from kbcheck.topics.topic import Topic

_REPAIRS = """\
# `kbcheck --fix` also applies these repairs of syntax.
safe-fixes = ["invalid-frontmatter", "table-pipe", "unquoted-link"]
"""
NEW_SEVERITIES = """\
[severity]
# Damage stops a commit that brings it. What is there already stops none.
conflict-marker = "error"
tool-residue = "error"
garbled-text = "error"
stray-frontmatter = "error"
"""
"""For a configuration that is new, where no build can start to fail."""


def plan_settings(root: str, topics: list[Topic]) -> list[Write]:
    """One file at the top, unless it would also govern kb topics."""
    folders = [topic.root for topic in topics if _is_for_reading(topic) and not topic.config.name]
    if folders and not any(topic.policy.keeps_state_log for topic in topics):
        folders = [""]
    names = (native(root, f"{folder}kbcheck.toml") for folder in folders)
    return [Write(name, f"{_REPAIRS}\n{NEW_SEVERITIES}") for name in names if not os.path.lexists(name)]


def _is_for_reading(topic: Topic) -> bool:
    """A wiki, a vault or a site, and not the few pages of some program's repository."""
    return topic.layout == "wiki" or (topic.layout == "notes" and topic.dialect != "plain")


def plan_merge_rule(git: Git, topics: list[Topic]) -> SetupStep | None:
    if all(has_merge_rule(git, topic.log_path) for topic in topics if topic.policy.keeps_state_log):
        return None
    return appending(os.path.join(git.root, ".gitattributes"), f"**/{STATE_LOG} merge=union\n")


def plan_lock_ignore(git: Git, topics: list[Topic]) -> SetupStep | None:
    if all(git.is_ignored(f"{topic.log_path}.lock") for topic in topics if topic.policy.keeps_state_log):
        return None
    return appending(os.path.join(git.root, ".gitignore"), f"**/{STATE_LOG}.lock\n")
