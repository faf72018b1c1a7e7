"""`stopwatch.py STDOUT STDERR PROGRAM [ARGUMENT...]` prints what a run took, and its exit code.

That is seconds by the clock, seconds of processor time with its children, and peak bytes.
A child's peak memory starts at its parent's, so the parent has to be a process as small as this one.
"""

import os
import sys
import time


def main(stdout: str, stderr: str, *command: str) -> None:
    flags = os.O_WRONLY | os.O_CREAT | os.O_TRUNC
    streams = [
        (os.POSIX_SPAWN_DUP2, os.open(path, flags, 0o600), number)
        for number, path in enumerate((stdout, stderr), 1)
    ]
    start = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawn(command[0], command, os.environ, file_actions=streams), 0)
    seconds = time.perf_counter() - start
    print(
        seconds,
        usage.ru_utime + usage.ru_stime,
        usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024),
        os.waitstatus_to_exitcode(status),
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
