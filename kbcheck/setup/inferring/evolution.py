"""How the repository came to be as it is on the disk."""

from collections import Counter
from functools import cached_property

from kbcheck.repo.changes import Base
from kbcheck.repo.git import Git
from kbcheck.repo.past.commits import read_past
from kbcheck.repo.past.step import Step
from kbcheck.repo.tree import Tree
from kbcheck.repo.working_change import working_change


class Evolution:
    def __init__(self, git: Git) -> None:
        self.git = git
        self.is_shallow = bool(git.shallow_commits())

    @cached_property
    def commits(self) -> list[Step]:
        """The recent ones, latest first, less merges and the first commit."""
        steps = read_past(self.git, "HEAD", with_merging=False).steps
        parents = Counter(step.newer for step in steps)
        return [step for step in steps if parents[step.newer] == 1]

    @property
    def committed(self) -> Tree:
        return self._head.tree

    @property
    def uncommitted(self) -> set[str]:
        """The paths in which the disk differs from HEAD."""
        return set(self._head.changed)

    @cached_property
    def _head(self) -> Base:
        return working_change(self.git).bases[0]
