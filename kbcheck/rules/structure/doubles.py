"""What the rules on two pages that double each other share: which is the newer, and how to make them one."""

from abc import ABC, abstractmethod

from kbcheck.pages.record import DRAFT, LOCKED, PRIVATE
from kbcheck.pages.roles import SOURCE
from kbcheck.pages.visibility_flags import HIDDEN
from kbcheck.rules.base import reads
from kbcheck.rules.base.finding import NOTICE, Finding, Problem
from kbcheck.rules.base.ignores import entry_key
from kbcheck.rules.base.page import Page
from kbcheck.rules.base.rule import Rule
from kbcheck.rules.base.topic_view import TopicView
from kbcheck.system.paths import folder_of, without_page_ending

# The newer is the one that a change adds, or else the one with the later `created`, or else the later by name.
ON_THE_NEWER = "It is reported on the newer page, and `kbcheck-ignore` on either page silences it."
MERGE_EACH = "merge each with its double (`kbcheck mv --merge`), or say in each what sets it apart"


class DoubleRule(Rule, ABC):
    severity = NOTICE
    is_urgent = True
    reads: tuple[str, ...] = (reads.FRONTMATTER, reads.MARKS)

    @abstractmethod
    def problem(self, page: Page, older: str, reason: str | None) -> Problem: ...

    def turned(self, page: Page, finding: Finding) -> list[Problem]:
        return [self.problem(page, finding.path, finding.reason)]


def age(view: TopicView, rule: str, path: str) -> tuple[bool, str, str, str]:
    """Sorts the older page first. History is not asked, since a shallow clone has none.

    A page that ignores the rule comes last, so that the finding stands where it is silenced.
    """
    standing = view.standing(path)
    is_silenced = any(entry_key(entry)[0] == rule for entry in standing.ignores)
    return is_silenced, standing.day, without_page_ending(path), path


def tree_of(view: TopicView, path: str) -> str:
    """The part of the topic within which pages are compared."""
    return folder_of(path) if view.topic.dialect == "site" else view.topic.space_of(path)


def merge_advice(page: Page, older: str) -> str:
    """The command, where `kbcheck mv` would carry it out."""
    from shlex import join

    fixed = [path for path in (older, page.path) if _is_fixed(page, path)]
    if len(fixed) == 2:
        return f"both must stay as they are: cite and link to {page.name_of(older)} alone"
    if fixed:
        free = page.name_of(page.path if fixed == [older] else older)
        return f"{page.name_of(fixed[0])} must stay as it is: link to it from {free}, and keep there only what it lacks"
    if _is_hidden(page, page.path) != _is_hidden(page, older):
        return "only one of them is public: link to that from the other, and keep there only what it lacks"
    paths = (f"./{path}" if path.startswith("-") else path for path in (page.path, older))
    command = f"`kbcheck mv --merge {join(paths)}`, which removes this page if it is committed"
    return f"merge them ({command}), or say in each what sets it apart"


def _is_fixed(view: TopicView, path: str) -> bool:
    standing, config = view.standing(path), view.topic.config
    is_protected = config.matches(config.immutable, path) or config.matches(config.append_only, path)
    return is_protected or standing.role == SOURCE or LOCKED in standing.traits


def _is_hidden(view: TopicView, path: str) -> bool:
    return not {DRAFT, HIDDEN, PRIVATE}.isdisjoint(view.standing(path).traits)
