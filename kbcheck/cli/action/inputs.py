"""The Action's inputs, which `action.yml` hands over in the environment."""

import os
import shlex
from typing import NamedTuple

from kbcheck.cli.check import parse
from kbcheck.config import FAIL_LEVELS
from kbcheck.engine.options import Options
from kbcheck.errors import KbcheckError, did_you_mean
from kbcheck.report.presentation import Presentation

SCOPES = ("changed", "all")


class Inputs(NamedTuple):
    options: Options
    presentation: Presentation
    arguments: list[str]
    """The options and paths, as a person would pass them to kbcheck."""
    scope: str
    sarif_file: str


def enter_working_directory() -> None:
    folder = _input("working-directory") or "."
    if not os.path.isdir(folder):
        raise KbcheckError(f"input `working-directory`: {folder}: no such folder")
    os.chdir(folder)


def read_inputs() -> Inputs:
    fail_on = _choice("fail-on", FAIL_LEVELS)
    paths = [
        f"./{path}" if path.startswith("-") else path
        for line in map(str.strip, _input("paths").split("\n"))
        for path in ([line] if os.path.lexists(line) else _words("paths", line))
    ]
    arguments = [*(["--fail-on", fail_on] if fail_on else []), *_words("args", _input("args")), *paths]
    options, presentation = parse(["--format", "github", *arguments])
    return Inputs(
        options, presentation, arguments, _choice("scope", SCOPES) or "changed", _input("sarif-file")
    )


def _input(name: str) -> str:
    return os.environ.get(f"INPUT_{name.upper().replace('-', '_')}", "").strip()


def _choice(name: str, choices: tuple[str, ...]) -> str:
    value = _input(name)
    if value and value not in choices:
        raise KbcheckError(
            f"input `{name}`: `{value}` is not one of {', '.join(choices)}{did_you_mean(value, choices)}"
        )
    return value


def _words(name: str, text: str) -> list[str]:
    lexer = shlex.shlex(text, posix=True)
    lexer.whitespace_split = True
    # A backslash is part of a Windows path, and `#` of a file name.
    lexer.escape = lexer.commenters = ""
    try:
        return list(lexer)
    except ValueError as error:
        raise KbcheckError(f"input `{name}`: {str(error).lower()}") from None
