"""Sharing some tasks with forked copies of this process.

`concurrent.futures` feeds its workers from threads, which starve while this process computes, and takes longer to
start than a small wiki takes to parse. A fork needs no feeding: it draws the numbers of its tasks from a pipe.
"""

import os
import pickle
import signal
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from typing import BinaryIO, NoReturn, TypeVar

MOST_TASKS = 64
"""Their results are all in memory at once, and a task's ticket is one byte."""

Result = TypeVar("Result")


def shared(
    task: Callable[[int], Result], numbers: range, forks: int, meanwhile: Callable[[], None]
) -> dict[int, Result]:
    """The results by number, less those of a fork that fails. This process takes its share after `meanwhile`."""
    tickets, dispenser = os.pipe()
    os.write(dispenser, bytes(range(len(numbers))))
    os.close(dispenser)

    def own_share() -> Iterator[tuple[int, Result]]:
        while ticket := os.read(tickets, 1):
            yield numbers[ticket[0]], task(numbers[ticket[0]])

    with ExitStack() as stack:
        stack.callback(os.close, tickets)
        deliveries: list[BinaryIO] = []
        # The system may refuse another process.
        with suppress(OSError):
            for _ in range(forks):
                reading, writing = os.pipe()
                deliveries.append(stack.enter_context(open(reading, "rb")))
                with open(writing, "wb") as outlet:
                    if (child := os.fork()) == 0:
                        _deliver(own_share(), outlet, deliveries)
                    stack.callback(_end, child)
        meanwhile()
        results = dict(own_share())
        for delivery in deliveries:
            with suppress(EOFError, pickle.UnpicklingError):
                results |= pickle.load(delivery)
        return results


def _deliver(share: Iterator[tuple[int, Result]], outlet: BinaryIO, inherited: list[BinaryIO]) -> NoReturn:
    """Does a fork's work. Its errors are left for the parent to meet again, and report."""
    try:
        # With no other reader, the fork's write ends it if the parent has gone.
        for pipe in inherited:
            pipe.close()
        pickle.dump(dict(share), outlet)
        outlet.flush()
    finally:
        os._exit(0)


def _end(child: int) -> None:
    # A program that calls the API may collect its children by itself.
    with suppress(ProcessLookupError, ChildProcessError):
        if os.waitpid(child, os.WNOHANG)[0] == 0:
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)
