"""Running batches of work on several cores, when there is enough of it to pay for the processes."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

BATCH_SIZE = 32
JOBS_VARIABLE = "KBCHECK_JOBS"

_DOCUMENTS_PER_FORK = 100
_DOCUMENTS_PER_SPAWN = 600
_MAX_WORKERS = 8

Batch = TypeVar("Batch")
Result = TypeVar("Result")
Progress = Callable[[int, int], None]


def _nothing() -> None:
    pass


class Workers:
    def __init__(self, progress: Progress | None = None) -> None:
        self._progress = progress
        self._pool: Executor | None = None

    def each(
        self,
        work: Callable[[Batch], Result],
        make_batch: Callable[[int], Batch],
        batches: int,
        documents: int,
        *,
        meanwhile: Callable[[], None] = _nothing,
        can_spawn: bool = True,
    ) -> Iterator[tuple[int, Result]]:
        """Each batch's number and result, in any order.

        `meanwhile` is other work for this process. `can_spawn` says that `work` and its batches can be pickled.
        """
        results = self._results(work, make_batch, batches, documents, meanwhile, can_spawn)
        for done, result in enumerate(results, 1):
            yield result
            if self._progress:
                self._progress(documents * done // batches, documents)

    def map(
        self, work: Callable[[Batch], list[Result]], batches: Iterable[Batch], documents: int
    ) -> Iterator[Result]:
        """One result for each document, in order."""
        listed = list(batches)
        early: dict[int, list[Result]] = {}
        due = 0
        for number, results in self.each(work, listed.__getitem__, len(listed), documents):
            early[number] = results
            while due in early:
                yield from early.pop(due)
                due += 1

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=True, cancel_futures=True)
            self._pool = None

    def _results(
        self,
        work: Callable[[Batch], Result],
        make_batch: Callable[[int], Batch],
        batches: int,
        documents: int,
        meanwhile: Callable[[], None],
        can_spawn: bool,
    ) -> Iterator[tuple[int, Result]]:
        if batches > 1 and (count := _process_count(documents // _DOCUMENTS_PER_FORK)) > 1:
            from kbcheck.system.forking import can_fork, forked

            if can_fork():
                yield from forked(lambda number: work(make_batch(number)), batches, count, meanwhile)
                return
            count = _process_count(documents // _DOCUMENTS_PER_SPAWN)
            if can_spawn and count > 1 and (pool := self._pool or _spawned_pool(count)):
                self._pool = pool
                meanwhile()
                yield from _pooled(pool, work, map(make_batch, range(batches)), ahead=4 * count)
                return
        meanwhile()
        yield from ((number, work(make_batch(number))) for number in range(batches))


def _process_count(worthwhile: int) -> int:
    forced = os.environ.get(JOBS_VARIABLE, "")
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return int(forced) if forced.isdecimal() else min(cores, _MAX_WORKERS, worthwhile)


def _pooled(
    pool: "Executor", work: Callable[[Batch], Result], batches: Iterator[Batch], ahead: int
) -> Iterator[tuple[int, Result]]:
    """Batches are made as they are needed, so that blobs from git do not all sit in memory."""
    running: deque[tuple[int, Future[Result]]] = deque()
    for number, batch in enumerate(batches):
        running.append((number, pool.submit(work, batch)))
        if len(running) > ahead:
            oldest, future = running.popleft()
            yield oldest, future.result()
    yield from ((number, future.result()) for number, future in running)


def _spawned_pool(count: int) -> "Executor | None":
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    try:
        return ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), initializer=_prepare_worker)
    except (OSError, NotImplementedError):
        # Some sandboxes have no semaphores.
        return None


def _prepare_worker() -> None:
    import multiprocessing
    import signal
    import threading

    def exit_with_parent() -> None:
        parent = multiprocessing.parent_process()
        assert parent
        parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with_parent, daemon=True).start()
