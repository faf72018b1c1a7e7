"""The resources of one run: its workspace, cache and workers."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from kbcheck.index.needs import Needs
from kbcheck.index.snapshots import Snapshots
from kbcheck.index.topic_index import WORTH_SAVING, TopicIndex
from kbcheck.pages.record import decode_json, encode_json
from kbcheck.repo.tree import Tree
from kbcheck.system.cache import Cache, CacheError
from kbcheck.system.workers import Progress, Workers
from kbcheck.topics.catalog import Catalog
from kbcheck.topics.small_files import SmallFiles
from kbcheck.topics.topic import Topic
from kbcheck.topics.workspace import Workspace
from kbcheck.vault.vault import Vault

Result = TypeVar("Result")


class Session:
    def __init__(
        self,
        workspace: Workspace,
        cache: Cache | None,
        workers: Workers,
        layout: str,
        needs: Callable[[Topic], Needs] | None,
    ) -> None:
        self.workspace = workspace
        self.cache = cache
        self.workers = workers
        self._layout = layout
        self._needs = needs
        # A search needs less of a document than a check, and neither should undo the other's indexes.
        self._purpose = "check" if needs else "search"
        self._snapshots = Snapshots(cache, f"{self._purpose} git") if cache else None
        self._small_files = SmallFiles(
            decode_json(cache.get("small files", "all") or "{}") if cache else None
        )
        self._unsaved_indexes: dict[str, TopicIndex] = {}
        self._unsaved_entries: list[tuple[str, str, str]] = []

    def disk_vault(self) -> Vault:
        """The working tree. With a cache, its files get the ids that git would give them."""
        tree = self.workspace.disk_tree()
        if self.cache:
            known = dict(zip(*decode_json(self.cache.get("disk", "stamps") or "[]"), strict=True))
            if (seen := tree.identify(known)) != known:
                self.put_later("disk", {"stamps": encode_json([list(seen), list(seen.values())])})
            if tree.differs_widely_from_index():
                self._snapshots = Snapshots(self.cache, f"{self._purpose} disk")
        return self.vault(tree)

    def vault(self, tree: Tree, configured_by: Tree | None = None) -> Vault:
        config_for = partial(self.workspace.config_for, configured_by or tree)
        needs = self._needs
        return Vault(
            Catalog(tree, config_for, self._layout, self._small_files),
            self.workers,
            self._snapshots,
            needs and (lambda topic: needs(topic)._replace(configured_by=configured_by)),
        )

    def keep(self, vault: Vault) -> None:
        """Have the vault's indexes cached when the run ends."""
        for root, index in vault.indexes.items():
            is_sound = self._snapshots and index.is_cacheable and index.has_words
            if is_sound and (index.unsaved_work >= WORTH_SAVING or index.records.stored is None):
                self._unsaved_indexes[root] = index

    def put_later(self, area: str, entries: dict[str, str]) -> None:
        self._unsaved_entries += [(area, key, value) for key, value in entries.items()]

    def flush(self) -> None:
        if self._small_files.has_learned():
            self.put_later("small files", {"all": encode_json(self._small_files.used)})
        if self.cache and self._snapshots and (self._unsaved_indexes or self._unsaved_entries):
            with self.cache.writing():
                for root, index in self._unsaved_indexes.items():
                    self._snapshots.save(root, index)
                for entry in self._unsaved_entries:
                    self.cache.put(*entry)


def in_session(
    workspace: Workspace,
    work: Callable[[Session], Result],
    *,
    use_cache: bool = True,
    layout: str = "",
    progress: Progress | None = None,
    needs: Callable[[Topic], Needs] | None = None,
) -> Result:
    """Run `work`; if the cache proves damaged, drop it and run `work` again without."""
    cache = Cache.open(workspace.root) if use_cache else None
    workers = Workers(progress)
    try:
        session = Session(workspace, cache, workers, layout, needs)
        result = work(session)
        workers.close()
        session.flush()
    except CacheError:
        assert cache
        cache.discard()
    else:
        return result
    finally:
        workers.close()
        if cache:
            cache.close()
    return in_session(workspace, work, use_cache=False, layout=layout, progress=progress, needs=needs)
