"""`immutable` and `append-only`, for the sources and logs that history and instructions agree on."""

from collections.abc import Iterator, Mapping
from posixpath import basename

from kbcheck.pages.vocabulary import FOLDER_PAGE_FILES
from kbcheck.repo.past.step import Step
from kbcheck.rules.base.finding import plural
from kbcheck.rules.files.protected_file import lost_lines
from kbcheck.setup.inferring.evolution import Evolution
from kbcheck.setup.inferring.instructions import Instructions
from kbcheck.setup.inferring.patterns import can_be_named, pattern_for
from kbcheck.setup.inferring.survey import Survey
from kbcheck.setup.inferring.toml_text import Setting
from kbcheck.system.files import MAX_LOG_BYTES

_LEAST_COMMITS = 2
_LEAST_FILES = 3
_COMMITS_FOR_A_LAPSE = 20
_EDITS_READ = 100
_UPKEEP = (*FOLDER_PAGE_FILES, ".gitkeep", ".gitignore", ".DS_Store")


def propose_protection(survey: Survey, instructions: Mapping[str, Instructions]) -> Iterator[Setting]:
    if survey.evolution.is_shallow:
        return
    yield from _immutable(survey, instructions)
    yield from _append_only(survey, instructions)


def _immutable(survey: Survey, instructions: Mapping[str, Instructions]) -> Iterator[Setting]:
    """The folders of sources that have stayed as they came."""
    base, evolution = survey.config.folder, survey.evolution
    commits = evolution.commits
    folders = {
        folder: instructions[topic.root].protects(basename(folder.rstrip("/")) + "/")
        for topic in survey.topics
        if not topic.policy.edits_sources
        for folder in topic.source_folders
    }
    patterns, comments, upkeep = [], [], set()
    for folder in sorted(folder for folder in folders if folder.startswith(base) and can_be_named(folder)):
        inside = [path for path in evolution.committed.files if path.startswith(folder)]
        files = [path for path in inside if _is_source(path, folder)]
        touching = [one for one in commits if any(_is_source(path, folder) for path in one.paths())]
        lapses = sum(any(_is_source(path, folder) for path in _spoilt(one)) for one in touching)
        # Only a commit that came after the first sources could have edited one.
        came_first = not {path for one in touching for path in one.added}.issuperset(files)
        age = len(commits) if came_first or not touching else commits.index(touching[-1])
        is_tested = len(files) >= _LEAST_FILES and age >= _LEAST_COMMITS
        if (
            is_tested
            and _is_kept(lapses, len(touching), folders[folder])
            and evolution.uncommitted.isdisjoint(files)
        ):
            patterns.append(pattern_for(folder, base))
            upkeep |= set(map(basename, inside)) & set(_UPKEEP)
            comments.append(
                f"{survey.shown(folder)} has {plural(len(files), 'file')}, and {lapses or 'none'} of the last "
                f"{plural(age, 'commit')} edited or deleted one."
            )
    if patterns:
        comments.append("A change that does so is now refused. Adding and moving stay free.")
        yield Setting(("immutable",), [*patterns, *(f"!{name}" for name in sorted(upkeep))], comments)


def _is_source(path: str, folder: str) -> bool:
    return path.startswith(folder) and basename(path) not in _UPKEEP


def _spoilt(commit: Step) -> list[str]:
    """The files that it edits or deletes. One that turns up elsewhere was moved."""
    arrived = set(commit.added.values())
    return [
        *(path for path, (old, new) in commit.edited.items() if old != new),
        *(path for path, blob in commit.removed.items() if blob not in arrived),
    ]


def _is_kept(lapses: int, commits: int, is_stated: bool | None) -> bool:
    """Whether history bears out a rule. One that the instructions state may have a rare lapse."""
    if is_stated is None:
        return not lapses
    return is_stated and lapses * _COMMITS_FOR_A_LAPSE <= commits


def _append_only(survey: Survey, instructions: Mapping[str, Instructions]) -> Iterator[Setting]:
    """The logs that have only grown."""
    evolution = survey.evolution
    logs = {
        path: instructions[topic.root].protects(basename(path))
        for topic in survey.topics
        for path in survey.records(topic)
        if topic.is_log(path)
    }
    patterns, comments = [], []
    for path in filter(can_be_named, logs):
        edits = [one.edited[path] for one in evolution.commits if path in one.edited][:_EDITS_READ]
        if len(edits) < _LEAST_COMMITS or path not in evolution.committed.files:
            continue
        lapses = sum(_loses_a_line(evolution, edit) for edit in edits)
        old, new = (
            tree.read_or_empty(path, MAX_LOG_BYTES) for tree in (evolution.committed, survey.vault.tree)
        )
        if _is_kept(lapses, len(edits), logs[path]) and not lost_lines(old, new):
            patterns.append(pattern_for(path, survey.config.folder))
            comments.append(
                f"{survey.shown(path)} lost a line in {lapses or 'none'} of its last {plural(len(edits), 'edit')}."
            )
    if patterns:
        comments.append("A change that removes or alters a line is now refused.")
        yield Setting(("append-only",), patterns, comments)


def _loses_a_line(evolution: Evolution, edit: tuple[str, str]) -> bool:
    """Whether the edit removes or alters a line, or a partial clone lacks what could show that it does not."""
    with evolution.git.without_fetching():
        old, new = evolution.git.blobs(edit, MAX_LOG_BYTES)
    return not (isinstance(old, bytes) and isinstance(new, bytes)) or bool(lost_lines(old, new))
