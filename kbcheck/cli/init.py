"""`kbcheck init`: set a repository up."""

import os
import shlex
import sys
from argparse import BooleanOptionalAction, Namespace
from collections.abc import Iterator
from typing import NamedTuple

from kbcheck.cli.arguments import Parser
from kbcheck.errors import KbcheckError
from kbcheck.repo.disk_tree import DiskTree
from kbcheck.repo.git import Git, find_root
from kbcheck.repo.git_setup import default_branch, hook_folder, is_refused_by_add
from kbcheck.setup.agent_files import hosts_in_use, plan_agent
from kbcheck.setup.agent_hosts import HOSTS
from kbcheck.setup.git_hooks import calls_kbcheck, plan_git_hooks
from kbcheck.setup.hook_config import find_config
from kbcheck.setup.inferred_settings import plan_inferred
from kbcheck.setup.managed_hooks import find_manager, plan_managed_hooks
from kbcheck.setup.source import Source, installed_source, public_source
from kbcheck.setup.steps import Advice, SetupStep, Write, carry_out, say, shown
from kbcheck.setup.topic_files import plan_lock_ignore, plan_merge_rule, plan_settings
from kbcheck.setup.workflow import find_workflow, plan_workflow
from kbcheck.system.paths import is_markdown, is_within
from kbcheck.topics.catalog import Catalog
from kbcheck.topics.topic import Topic
from kbcheck.topics.workspace import Workspace

# Beyond this, reading the pages takes too long to do it only for a hint.
_MANY_PAGES = 500
_NO_SOURCE = "the workflow needs a URL from which GitHub can get kbcheck: pass --repo URL --rev REVISION"


class Offer(NamedTuple):
    flag: str
    what: str
    steps: list[SetupStep]
    answer: bool | None
    """As the flags give it."""
    is_shown_first: bool = False
    """The question alone does not say what would be written."""


def parse(arguments: list[str]) -> Namespace:
    parser = Parser(
        "init",
        "Set this repository up for kbcheck. It only adds, and shows all that it writes.",
        "kbcheck init [OPTION...]",
    )
    add = parser.add_argument
    add(
        "--hooks",
        choices=("pre-commit", "git", "none"),
        metavar="KIND",
        help="pre-commit (if it or prek is in use or installed), git or none",
    )
    add("--push", action="store_true", help="check pushes as well as commits")
    add("--repo", metavar="URL", help="kbcheck's git repository (default: where it was installed from)")
    add("--rev", metavar="REVISION", help="the tag or commit of it to pin")
    add("--dry-run", action="store_true", help="show what would be done")
    add = parser.add_argument_group("offers, which are questions on a terminal").add_argument
    add(
        "--infer",
        action=BooleanOptionalAction,
        help="the settings that fit this wiki; given alone, only those",
    )
    add("--workflow", action=BooleanOptionalAction, help="a GitHub workflow that runs the Action")
    add("--merge-union", action=BooleanOptionalAction, help="merge=union for kb's state log")
    add("--ignore-lock", action=BooleanOptionalAction, help="an ignore line for the log's lock file")
    add(
        "--agent",
        action="append",
        default=[],
        choices=HOSTS,
        metavar="HOST",
        help=f"hooks and a skill for {', '.join(HOSTS)}; may be repeated",
    )
    add("--no-agent", action="store_true", help="offer none")
    add("-y", "--yes", action="store_true", help="accept every offer")
    parsed = parser.parse_args(arguments)
    if parsed.agent and parsed.no_agent:
        parser.error("--agent and --no-agent cannot be used together")
    if (parsed.repo is None) != (parsed.rev is None):
        parser.error("--repo and --rev go together")
    if any(
        word is not None and not (word.strip() and word.isprintable()) for word in (parsed.repo, parsed.rev)
    ):
        parser.error("--repo and --rev must each be one line of text")
    return parsed


def main(arguments: list[str]) -> int:
    parsed = parse(arguments)
    root = find_root(os.path.realpath(os.getcwd()))
    if root is None:
        raise KbcheckError("this is not a git repository; run `git init` first")
    workspace = Workspace([root])
    try:
        steps = _plan(workspace, parsed)
    finally:
        workspace.close()
    for step in sorted(steps, key=lambda step: isinstance(step, Advice)):
        carry_out(step, root, dry_run=parsed.dry_run)
    if not steps and _only_infers(parsed):
        say("Found no habit that calls for a new setting; nothing was changed.")
    elif all(isinstance(step, Advice) for step in steps):
        say("Nothing was changed." if steps else "Already set up; nothing was changed.")
    elif not parsed.dry_run:
        _say_what_is_next(Git(root), steps)
    return 0


def _plan(workspace: Workspace, parsed: Namespace) -> list[SetupStep]:
    """All of it before any of it is done, so that bad input leaves nothing half set up."""
    git, tree = workspace.require_git(), workspace.disk_tree()
    topics = Catalog(tree, lambda folder: workspace.config_for(tree, folder), "").topics
    settings = plan_settings(git.root, topics)
    if _only_infers(parsed):
        return list(plan_inferred(workspace, tree, topics, settings))
    source = public_source(parsed.repo, parsed.rev) if parsed.repo else installed_source()
    steps = [*_plan_hooks(git, parsed, source), *settings]
    offers = [*_offers(git, topics, parsed, source), *_agent_offers(git.root, topics, parsed)]
    for offer in [*_inference_offer(workspace, tree, topics, settings, parsed), *offers]:
        if offer.answer is False:
            continue
        if offer.answer or parsed.yes or all(isinstance(step, Advice) for step in offer.steps):
            steps += offer.steps
        elif parsed.dry_run or not _is_terminal():
            steps.append(Advice(f"`kbcheck init --{offer.flag}` adds {offer.what}."))
        elif _agrees(offer, git.root):
            steps += offer.steps
    inferred = {step.name for step in steps if isinstance(step, Write) and step not in settings}
    steps = [
        step for step in steps if not (isinstance(step, Write) and step in settings and step.name in inferred)
    ]
    # Hosts share a skill.
    return [step for at, step in enumerate(steps) if step not in steps[:at]]


def _only_infers(parsed: Namespace) -> bool:
    """A report names `init --infer` as the cure for some findings, and whoever runs it has asked for no hook."""
    others = (parsed.hooks, parsed.push, parsed.repo, parsed.agent, parsed.yes)
    return bool(parsed.infer) and not any((*others, parsed.workflow, parsed.merge_union, parsed.ignore_lock))


def _inference_offer(
    workspace: Workspace, tree: DiskTree, topics: list[Topic], settings: list[Write], parsed: Namespace
) -> Iterator[Offer]:
    if parsed.infer is False:
        return
    what = "the settings that fit this wiki"
    may_accept = parsed.infer or parsed.yes or (_is_terminal() and not parsed.dry_run)
    if sum(map(is_markdown, tree.files)) > _MANY_PAGES:
        if not may_accept:
            yield Offer("infer", what, [Advice(f"`kbcheck init --infer` looks for {what}.")], None)
            return
        if _is_terminal():
            say(f"Looking for {what}, which takes a few whole checks...")
    try:
        steps = list(plan_inferred(workspace, tree, topics, settings))
    except KbcheckError as error:
        # The rest of the set-up does not need a check to succeed.
        if parsed.infer:
            raise
        steps = [Advice(f"No settings were inferred: {error}")]
    if steps:
        yield Offer("infer", what, steps, parsed.infer, is_shown_first=True)


def _plan_hooks(git: Git, parsed: Namespace, source: Source | None) -> Iterator[SetupStep]:
    folder = hook_folder(git)
    stages = ["pre-commit", "pre-merge-commit", *(["pre-push"] if parsed.push else [])]
    can_manage = find_config(git.root) or (find_manager() and not folder.is_configured)
    kind = parsed.hooks or ("pre-commit" if can_manage and not calls_kbcheck(folder, stages[0]) else "git")
    if kind == "pre-commit":
        yield from plan_managed_hooks(git.root, folder, stages, source)
    elif kind == "git":
        steps = list(plan_git_hooks(folder, stages))
        if steps and folder.is_shared and not parsed.hooks:
            yield Advice(
                f"No hook was installed: core.hooksPath makes {folder.name} serve all your repositories. "
                "`kbcheck init --hooks git` installs there anyway."
            )
        else:
            yield from steps


def _offers(git: Git, topics: list[Topic], parsed: Namespace, source: Source | None) -> Iterator[Offer]:
    what = "a GitHub workflow that checks pull requests"
    if step := _workflow_step(git, parsed, source, what):
        yield Offer("workflow", what, [step], parsed.workflow)
    if step := plan_merge_rule(git, topics):
        yield Offer(
            "merge-union", "a rule that merges kb's state log without conflicts", [step], parsed.merge_union
        )
    if step := plan_lock_ignore(git, topics):
        yield Offer("ignore-lock", "an ignore line for the log's lock file", [step], parsed.ignore_lock)


def _workflow_step(git: Git, parsed: Namespace, source: Source | None, what: str) -> SetupStep | None:
    if existing := find_workflow(git.root):
        if parsed.workflow and os.path.basename(existing) != "kbcheck.yml":
            return Advice(f"{shown(existing)} already names kbcheck, so no workflow was added.")
        return None
    if source and source.is_remote:
        return plan_workflow(git.root, source, default_branch(git))
    if parsed.workflow:
        raise KbcheckError(_NO_SOURCE)
    return Advice(f"`kbcheck init --workflow --repo URL --rev REVISION` adds {what}.")


def _agent_offers(root: str, topics: list[Topic], parsed: Namespace) -> Iterator[Offer]:
    """For the hosts that were asked for, or else for those that the repository shows signs of."""
    if parsed.no_agent:
        return
    for name in parsed.agent or hosts_in_use(root, [topic.root for topic in topics]):
        what = f"hooks that check {HOSTS[name].title}'s edits, and a skill"
        yield Offer(f"agent {name}", what, plan_agent(root, name), True if parsed.agent else None)


def _is_terminal() -> bool:
    return bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())


def _agrees(offer: Offer, root: str) -> bool:
    if offer.is_shown_first:
        for step in offer.steps:
            carry_out(step, root, dry_run=True)
    try:
        return input(f"Add {offer.what}? [Y/n] ").strip().lower() in ("", "y", "yes")
    except EOFError:
        print()
        return False


def _say_what_is_next(git: Git, steps: list[SetupStep]) -> None:
    written = [step.name for step in steps if isinstance(step, Write)]
    private = os.path.join(git.root, ".git")
    names = [name for name in written if is_within(git.root, name) and not is_within(private, name)]
    ignored = [name for name in names if is_refused_by_add(git, name)]
    if ignored:
        say(
            f"git ignores {', '.join(map(shown, ignored))}, so other clones go without; `git add -f` overrides that."
        )
    tracked = [shown(name) for name in names if name not in ignored]
    add = f"`{shlex.join(['git', 'add', *tracked])}`, and " if tracked else ""
    say(f"Next: {add}`kbcheck` to see where things stand.")
