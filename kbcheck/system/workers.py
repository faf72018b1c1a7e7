"""Running batches of work on several cores, when there is enough of it to pay for the processes.

A forked worker already has all that its parent knows. A spawned one is sent its batches, and first imports the main
module again, which would rerun a script that calls the API: so only kbcheck's own commands spawn.
"""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

BATCH_SIZE = 16
JOBS_VARIABLE = "KBCHECK_JOBS"

_DOCUMENTS_PER_FORK = 40
_DOCUMENTS_PER_SPAWN = 600
_MAX_PROCESSES = 8
# Batches are made as they are needed, so that blobs from git do not all sit in memory.
_WAITING_BATCHES = 128

Batch = TypeVar("Batch")
Result = TypeVar("Result")
Progress = Callable[[int, int], None]

_may_spawn = False


def allow_spawning() -> None:
    """For a process whose main module is kbcheck's."""
    global _may_spawn
    _may_spawn = True


def can_fork() -> bool:
    """It is safe only on Linux, and only while there is one thread."""
    threading = sys.modules.get("threading")
    return sys.platform == "linux" and (threading is None or threading.active_count() == 1)


class Workers:
    def __init__(self, progress: Progress | None = None) -> None:
        self._progress = progress
        self._pools: list[Executor] = []

    def each(
        self,
        work: Callable[[Batch], Result],
        make_batch: Callable[[int], Batch],
        batches: int,
        documents: int,
        *,
        meanwhile: Callable[[], None] = lambda: None,
        can_spawn: bool = True,
        weight: float = 1,
    ) -> Iterator[tuple[int, Result]]:
        """Each batch's number and result, in order. What no worker delivers is done in this process.

        `meanwhile` is other work for this process. `can_spawn` says that `work` and its batches can be pickled.
        `weight` is the time that sharing saves on a document, where for parsing it is 1.
        """

        def task(number: int) -> Result:
            return work(make_batch(number))

        each_takes = _DOCUMENTS_PER_FORK if can_fork() else _DOCUMENTS_PER_SPAWN
        processes = min(batches, _process_count(int(documents * weight) // each_takes))
        results: Iterator[Result]
        if processes > 1 and can_fork():
            results = _by_forks(task, batches, processes, meanwhile)
        elif processes > 1 and can_spawn and _may_spawn and (pool := _new_pool(processes)):
            self._pools.append(pool)
            results = _by_pool(pool, work, make_batch, batches, meanwhile)
        else:
            meanwhile()
            results = map(task, range(batches))
        for number, result in enumerate(results):
            yield number, result
            if self._progress:
                self._progress(documents * (number + 1) // batches, documents)

    def close(self) -> None:
        """Stops the workers of loops that were left early."""
        while self._pools:
            self._pools.pop().shutdown(cancel_futures=True)


def _process_count(worthwhile: int) -> int:
    forced = os.environ.get(JOBS_VARIABLE, "")
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return int(forced) if forced.isdecimal() else min(cores, _MAX_PROCESSES, worthwhile)


def _by_forks(
    task: Callable[[int], Result], batches: int, processes: int, meanwhile: Callable[[], None]
) -> Iterator[Result]:
    from kbcheck.system.forking import MOST_TASKS, shared

    # What the first batch compiles and imports, no fork has to.
    yield task(0)
    for first in range(1, batches, MOST_TASKS):
        numbers = range(first, min(first + MOST_TASKS, batches))
        results = shared(task, numbers, processes - 1, meanwhile if first == 1 else lambda: None)
        yield from (results.pop(number) if number in results else task(number) for number in numbers)


def _by_pool(
    pool: "Executor",
    work: Callable[[Batch], Result],
    make_batch: Callable[[int], Batch],
    batches: int,
    meanwhile: Callable[[], None],
) -> Iterator[Result]:
    waiting = (_submitted(pool, work, make_batch(number)) for number in range(batches))
    try:
        futures = deque(islice(waiting, _WAITING_BATCHES))
        meanwhile()
        for number in range(batches):
            future = futures.popleft()
            futures += islice(waiting, 1)
            yield future.result() if future and not future.exception() else work(make_batch(number))
    finally:
        pool.shutdown(cancel_futures=True)


def _new_pool(count: int) -> "Executor | None":
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    # A worker of the caller's own pool may have no children, and some sandboxes have no semaphores.
    if not multiprocessing.current_process().daemon:
        with suppress(OSError, NotImplementedError):
            return ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _start_worker)
    return None


def _submitted(pool: "Executor", work: Callable[[Batch], Result], batch: Batch) -> "Future[Result] | None":
    """None if the pool is broken, or the system refuses another process."""
    try:
        return pool.submit(work, batch)
    except (OSError, RuntimeError):
        return None


def _start_worker() -> None:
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
