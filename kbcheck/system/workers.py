"""Running batches of work on several cores, when there is enough of it to pay for the processes.

This process takes its share. A forked worker already has all that its parent knows. A spawned one is sent its
batches, and first imports the main module again, which would rerun a script that calls the API: so only kbcheck's
own commands spawn.
"""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

BATCH_SIZE = 16
JOBS_VARIABLE = "KBCHECK_JOBS"

_DOCUMENTS_PER_PROCESS = {"fork": 100, "spawn": 600}
_MAX_PROCESSES = 8
# Batches are made as they are needed, so that blobs from git do not all sit in memory.
_WAITING_BATCHES = 128

Batch = TypeVar("Batch")
Result = TypeVar("Result")
Progress = Callable[[int, int], None]

_may_spawn = False
_worker_task: Callable[[Any], Any]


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

        method = "fork" if can_fork() else "spawn"
        worthwhile = int(documents * weight) // _DOCUMENTS_PER_PROCESS[method]
        workers = min(batches, _process_count(worthwhile)) - 1
        pool = None
        untaken = deque(range(batches))
        futures: dict[int, Future[Result] | None] = {}
        own: dict[int, Result] = {}
        if workers > 0 and (method == "fork" or (can_spawn and _may_spawn)):
            # What the first batch compiles and imports, no fork has to.
            own[0] = task(untaken.popleft())
            pool = _new_pool(workers, method, task if method == "fork" else work)
            self._pools += [pool] if pool else []

        def hand_out() -> None:
            """Keeps the workers in half their share of what is left, so that all processes end together."""
            busy = sum(not future.done() for future in futures.values() if future)
            while pool and len(futures) < _WAITING_BATCHES and 2 * busy < workers * (len(untaken) - 1):
                number = untaken.popleft()
                futures[number] = _submitted(pool, number if method == "fork" else make_batch(number))
                busy += 1

        def result_of(number: int) -> Result:
            hand_out()
            while untaken and (future := futures.get(number)) and not future.done():
                taken = untaken.popleft()
                own[taken] = task(taken)
                hand_out()
            if untaken and untaken[0] == number:
                untaken.popleft()
            if number in own:
                return own.pop(number)
            future = futures.pop(number, None)
            return future.result() if future and not future.exception() else task(number)

        try:
            hand_out()
            meanwhile()
            for number in range(batches):
                yield number, result_of(number)
                if self._progress:
                    self._progress(documents * (number + 1) // batches, documents)
        finally:
            if pool:
                pool.shutdown(cancel_futures=True)

    def close(self) -> None:
        """Stops the workers of loops that were left early."""
        while self._pools:
            self._pools.pop().shutdown(cancel_futures=True)


def _process_count(worthwhile: int) -> int:
    forced = os.environ.get(JOBS_VARIABLE, "")
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return int(forced) if forced.isdecimal() else min(cores, _MAX_PROCESSES, worthwhile)


def _new_pool(count: int, method: str, task: Callable[[Any], Any]) -> "Executor | None":
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    # A worker of the caller's own pool may have no children, and some sandboxes have no semaphores.
    if not multiprocessing.current_process().daemon:
        with suppress(OSError, NotImplementedError):
            return ProcessPoolExecutor(count, multiprocessing.get_context(method), _start_worker, (task,))
    return None


def _submitted(pool: "Executor", argument: object) -> "Future[Any] | None":
    """None if the pool is broken, or the system refuses another process."""
    try:
        return pool.submit(_run_task, argument)
    except (OSError, RuntimeError):
        return None


def _start_worker(task: Callable[[Any], Any]) -> None:
    import multiprocessing
    import signal
    import threading

    def exit_with_parent() -> None:
        parent = multiprocessing.parent_process()
        assert parent
        parent.join()
        os._exit(1)

    global _worker_task
    _worker_task = task
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with_parent, daemon=True).start()


def _run_task(argument: object) -> Any:
    return _worker_task(argument)
