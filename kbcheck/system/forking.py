"""Sharing out tasks by `fork`, where a child starts at once and already has all that its parent knows."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NoReturn, TypeVar

Result = TypeVar("Result")

# Task numbers wait in a pipe, which must hold them all: a pipe has at least one page.
_MAX_TICKETS = 2048
_PIPE_BYTES = 1 << 20


def can_fork() -> bool:
    """It is safe only on Linux, and only while there is one thread."""
    threading = sys.modules.get("threading")
    return sys.platform == "linux" and (threading is None or threading.active_count() == 1)


def forked(
    task: Callable[[int], Result], tasks: int, processes: int, first: Callable[[], None]
) -> Iterator[tuple[int, Result]]:
    """Each task's number and result, in any order. This process does `first`, and then tasks like the others.

    Whatever a child fails to deliver, for any reason, is done again here, where an error can be raised.
    """
    import pickle
    import select

    tickets, ticket_writer = os.pipe()
    os.write(ticket_writer, b"".join(number.to_bytes(2) for number in range(min(tasks, _MAX_TICKETS))))
    os.close(ticket_writer)

    def claimed() -> Iterator[int]:
        while ticket := os.read(tickets, 2):
            yield from range(int.from_bytes(ticket), tasks, _MAX_TICKETS)

    def deliveries(timeout: float | None) -> Iterator[tuple[int, Result]]:
        while children and (ready := select.select(list(children), [], [], timeout)[0]):
            for pipe in ready:
                if message := _receive(pipe):
                    number, result = pickle.loads(message)
                    undone.discard(number)
                    yield number, result
                else:
                    _reap(pipe, children.pop(pipe))

    undone = set(range(tasks))
    children: dict[int, int] = {}
    try:
        with suppress(OSError):
            for _ in range(processes - 1):
                _start_child((pickle.dumps((number, task(number)), 5) for number in claimed()), children)
        first()
        for number in claimed():
            undone.discard(number)
            yield number, task(number)
            yield from deliveries(0)
        yield from deliveries(None)
        yield from ((number, task(number)) for number in sorted(undone))
    finally:
        os.close(tickets)
        while children:
            _reap(*children.popitem())


def _start_child(messages: Iterator[bytes], children: dict[int, int]) -> None:
    assert sys.platform == "linux"
    import fcntl

    reader, writer = os.pipe()
    with suppress(OSError):
        fcntl.fcntl(writer, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)
    try:
        if pid := os.fork():
            children[reader] = pid
        else:
            _serve(messages, writer, unused=[reader, *children])
    finally:
        os.close(writer)


def _serve(messages: Iterator[bytes], pipe: int, unused: list[int]) -> NoReturn:
    try:
        for descriptor in unused:
            os.close(descriptor)
        with open(pipe, "wb") as stream:
            for message in messages:
                stream.writelines((len(message).to_bytes(8), message))
                stream.flush()
    finally:
        os._exit(0)


def _receive(pipe: int) -> bytes | None:
    header = _read(pipe, 8)
    return header and _read(pipe, int.from_bytes(header))


def _read(pipe: int, size: int) -> bytes | None:
    pieces = []
    while size:
        pieces.append(os.read(pipe, min(size, _PIPE_BYTES)))
        if not pieces[-1]:
            return None
        size -= len(pieces[-1])
    return b"".join(pieces)


def _reap(pipe: int, pid: int) -> None:
    import signal

    os.close(pipe)
    with suppress(OSError):
        os.kill(pid, signal.SIGKILL)
        os.waitpid(pid, 0)
