"""The Action's one checking step: from inputs and event to annotations, summary, outputs and exit code."""

import os
import shlex
import sys
from collections import Counter

from kbcheck.cli.action.inputs import Inputs, enter_working_directory, read_inputs
from kbcheck.cli.main import EXIT_TROUBLE
from kbcheck.cli.running import checked, exit_code, print_patch
from kbcheck.engine.options import Options, Range, Report
from kbcheck.errors import KbcheckError, NothingToCheckError
from kbcheck.hosts.action.base import Scope, everything, find_scope, sides_of_test_merge
from kbcheck.hosts.action.event import Event, read_event
from kbcheck.hosts.action.merge_lines import on_proposed_lines
from kbcheck.repo.git import Git
from kbcheck.report.github import annotations as github
from kbcheck.report.github.job_summary import JobDetails, append_job_summary
from kbcheck.report.github.workflow_commands import command
from kbcheck.report.output import emit
from kbcheck.report.presentation import Presentation
from kbcheck.rules.base.finding import SEVERITY_ORDER
from kbcheck.system.paths import is_within, native, portable
from kbcheck.text.escaping import inert
from kbcheck.topics.workspace import Workspace


def main() -> int:
    try:
        event = read_event()
        enter_working_directory()
        return _check(event, read_inputs())
    except KbcheckError as error:
        sys.stdout.write(command("error", "\n".join(map(inert, str(error).split("\n"))), title="kbcheck"))
        return EXIT_TROUBLE


def _check(event: Event, inputs: Inputs) -> int:
    options = inputs.options
    _prepare_git(Workspace(options.paths).root)
    workspace = Workspace(options.paths)
    git = workspace.git
    head = git.require_commit("HEAD") if git else ""
    scope = _scope(git, event, head, inputs)
    if git and scope.base:
        _require_paths(workspace, git, [head, scope.base])
        options = options._replace(
            change=Range(scope.base, head, from_merge_base=False, other_bases=scope.merged)
        )
    print(inert(scope.sentence))
    with checked(options) as report:
        _write_outputs(report)
        if options.diff:
            if inputs.sarif_file:
                _write_sarif(inputs.sarif_file, options, report)
            sys.stdout.flush()
            return print_patch(report, inputs.presentation)
        entries = github.entries_of(report, inputs.presentation)
        chosen = github.annotated(entries)
        if git and chosen and (merged := sides_of_test_merge(git, event, head)):
            chosen = on_proposed_lines(git, merged[1], chosen, report.read)
        sys.stdout.write(github.annotations(report, chosen, len(entries)))
        _print_report(report, inputs.presentation)
        context = JobDetails(scope.sentence, _command_to_repeat(report, scope, inputs), head)
        append_job_summary(report, entries, inputs.presentation.max_paths, context)
        if inputs.sarif_file:
            _write_sarif(inputs.sarif_file, options, report)
        return exit_code(report)


def _prepare_git(root: str) -> None:
    os.environ["GIT_TERMINAL_PROMPT"] = "0"
    workspace = os.environ.get("GITHUB_WORKSPACE")
    if workspace and is_within(os.path.realpath(workspace), root):
        # In a container the checkout belongs to another user, and actions/checkout trusts it only while it runs.
        count = int(os.environ.get("GIT_CONFIG_COUNT") or 0)
        os.environ[f"GIT_CONFIG_KEY_{count}"] = "safe.directory"
        os.environ[f"GIT_CONFIG_VALUE_{count}"] = root.replace(os.sep, "/")
        os.environ["GIT_CONFIG_COUNT"] = str(count + 1)


def _scope(git: Git | None, event: Event, head: str, inputs: Inputs) -> Scope:
    if inputs.options.change is not None:
        return Scope(None, "Checked the change that `args` names. Only new findings fail.")
    if git is None:
        return everything("the checkout is not a git repository")
    if inputs.scope == "all":
        return everything("`scope` is `all`")
    return find_scope(git, event, head)


def _require_paths(workspace: Workspace, git: Git, commits: list[str]) -> None:
    """A change touches nothing under a mistyped path, and the step would pass for ever."""
    for path in workspace.paths:
        if not os.path.lexists(native(workspace.root, path)) and all(
            git.attempt("cat-file", "-e", f"{commit}:{path}") is None for commit in commits
        ):
            raise KbcheckError(f"input `paths`: {workspace.shown(path)}: no such file or folder")


def _print_report(report: Report, presentation: Presentation) -> None:
    """The log, and whatever `--format` and `--output` in `args` ask for."""
    is_usual = presentation.format == "github"
    if is_usual or presentation.output:
        sys.stdout.write(github.log(report, presentation))
    if not is_usual or presentation.output:
        emit(report, presentation._replace(format="text") if is_usual else presentation)


def _command_to_repeat(report: Report, scope: Scope, inputs: Inputs) -> str:
    folder = portable(os.path.relpath(os.path.realpath(os.getcwd()), report.root))
    enter = f"cd {shlex.quote(folder)} && " if report.in_repository and folder != "." else ""
    change = ["--from-ref", scope.base[:12]] if scope.base else []
    return enter + shlex.join(["kbcheck", *change, *inputs.arguments])


def _write_outputs(report: Report) -> None:
    if name := os.environ.get("GITHUB_OUTPUT"):
        counts = Counter(finding.severity for finding in report.findings)
        with open(name, "a", encoding="utf-8", newline="\n") as file:
            file.writelines(f"{severity}s={counts[severity]}\n" for severity in SEVERITY_ORDER)


def _write_sarif(name: str, options: Options, report: Report) -> None:
    """Of a whole run: code scanning closes every alert that an upload leaves out."""
    os.makedirs(os.path.dirname(name) or ".", exist_ok=True)
    presentation = Presentation("sarif", output=name)
    if not report.is_change:
        emit(report, presentation)
        return
    paths = [path for path in options.paths if os.path.lexists(path)]
    try:
        with checked(options._replace(paths=paths, change=None, fix=False, diff=False)) as whole:
            emit(whole, presentation)
    except NothingToCheckError:
        emit(report, presentation)
