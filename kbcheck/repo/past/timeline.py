"""The states that a tree has been in, and the steps between them. Merges make it a graph."""

from functools import cached_property, lru_cache, partial

from kbcheck.repo.past.moves import Moves
from kbcheck.repo.past.step import NOW, Step
from kbcheck.repo.past.versions import File, Pool, Snapshot, Versions
from kbcheck.repo.tree import Tree
from kbcheck.system.paths import is_markdown


class Timeline:
    def __init__(self, tree: Tree, steps: list[Step], gap: str = "") -> None:
        """No step comes before one that is later than it. `gap` says why there may be more."""
        self.steps, self.gap = steps, gap
        self.versions = Versions(tree)
        self.positions = {step: position for position, step in enumerate(steps)}
        self._tree = tree
        self._into: dict[str, list[Step]] = {}
        self._out_of: dict[str, Step] = {}
        for step in steps:
            self._into.setdefault(step.newer, []).append(step)
            self._out_of.setdefault(step.older, step)
        self._moves: dict[Step, Moves] = {}
        self.written_pages = lru_cache(maxsize=8)(self._pool_written_pages)
        self.snapshot = lru_cache(maxsize=8)(self._read_snapshot)

    def id_now(self, path: str) -> str:
        return self._tree.files.get(path, "")

    def steps_into(self, state: str) -> list[Step]:
        """The steps that lead to a state: more than one at a merge."""
        return self._into.get(state, [])

    def steps_since(self, state: str) -> list[Step]:
        """One way from a state to the present, oldest first."""
        route = []
        while state != NOW:
            route.append(self._out_of[state])
            state = route[-1].newer
        return route

    def steps_removing(self, name: str) -> list[Step]:
        """Those in which a file of that name left its path, latest first."""
        return self._removals.get(name, [])

    def moves(self, step: Step) -> Moves:
        if step not in self._moves:
            before = partial(self.snapshot, step.older)
            self._moves[step] = Moves(
                self.versions, step.removed, step.added, before, is_stored=step.newer != NOW
            )
        return self._moves[step]

    @cached_property
    def _removals(self) -> dict[str, list[Step]]:
        removals: dict[str, list[Step]] = {}
        for step in self.steps:
            for name in step.removed_by_name:
                removals.setdefault(name, []).append(step)
        return removals

    def _pool_written_pages(self, step: Step) -> Pool:
        written = [*step.added.items(), *((path, new) for path, (_, new) in step.edited.items())]
        return Pool(self.versions, (File(path, blob) for path, blob in written if is_markdown(path)))

    def _read_snapshot(self, state: str) -> Snapshot:
        files = dict(self._tree.files)
        for step in reversed(self.steps_since(state)):
            for path in step.added:
                files.pop(path, None)
            files |= step.removed
            files.update((path, old) for path, (old, _) in step.edited.items())
        return Snapshot(self.versions, files)
