"""The entry point: picks the command, and turns whatever goes wrong into a sentence and an exit code."""

import gc
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib import import_module
from io import TextIOWrapper
from typing import NoReturn

from kbcheck import __version__
from kbcheck.errors import KbcheckError
from kbcheck.system.workers import allow_spawning

COMMANDS = ("check", "rule", "init", "hook", "mv", "rm", "health", "search", "ask", "show", "pack")

EXIT_TROUBLE = 2
EXIT_INTERRUPTED = 130
EXIT_CLOSED_PIPE = 141


def main(arguments: Sequence[str]) -> int:
    """Each command is a module with a `main(arguments) -> int`, imported only when it is run."""
    command, *rest = arguments if arguments and arguments[0] in COMMANDS else ["check", *arguments]
    return guarded(lambda: import_module(f"kbcheck.cli.{command}").main(rest))


def guarded(work: Callable[[], int]) -> int:
    try:
        try:
            return work()
        finally:
            sys.stdout.flush()
    except SystemExit as stop:
        return stop.code if isinstance(stop.code, int) else EXIT_TROUBLE
    except KbcheckError as error:
        complain(str(error))
    except KeyboardInterrupt:
        complain("interrupted")
        return EXIT_INTERRUPTED
    except BrokenPipeError:
        return EXIT_CLOSED_PIPE
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}" if error.filename else error.strerror or str(error))
    except Exception:
        import traceback

        complain(
            f"internal error in version {__version__}; please report it with the lines below",
            traceback.format_exc(),
        )
    return EXIT_TROUBLE


def complain(sentence: str, detail: str = "") -> None:
    from kbcheck.text.escaping import inert

    lines = [*f"kbcheck: {sentence}".split("\n"), *detail.splitlines()]
    with suppress(OSError):
        print("\n".join(map(inert, lines)), file=sys.stderr)


def in_github_actions() -> bool:
    return os.environ.get("GITHUB_ACTIONS") == "true"


def prepare_process() -> None:
    # A run makes many small objects and few cycles, and collecting as usual would take a third of its time.
    gc.set_threshold(500_000, 50, 100)
    allow_spawning()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            # A legacy terminal shows what it cannot encode as escapes.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")


def run() -> NoReturn:
    prepare_process()
    code = main(sys.argv[1:])
    with suppress(OSError):
        sys.stderr.flush()
    # Everything is written and closed by now, and freeing it all object by object is slow.
    os._exit(code)
