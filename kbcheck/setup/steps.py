"""What `kbcheck init` does to a repository, as data that can be shown before it is done."""

import os
import shlex
import subprocess
from typing import NamedTuple

from kbcheck.errors import KbcheckError
from kbcheck.system.atomic import replace_file
from kbcheck.system.files import read_file
from kbcheck.text.decoding import UnreadableError, encode
from kbcheck.text.escaping import inert


class Write(NamedTuple):
    name: str
    added: str
    old: bytes | None = None
    """None for a new file."""
    new: bytes | None = None
    """All of the file, where that is more than `added`."""
    is_executable: bool = False


class Run(NamedTuple):
    command: list[str]


class Advice(NamedTuple):
    """Something that is left to the user."""

    text: str


SetupStep = Write | Run | Advice


def shown(name: str) -> str:
    try:
        return os.path.relpath(name).replace(os.sep, "/")
    except ValueError:
        # Windows has no relative path from one drive to another.
        return name


def read_existing(name: str) -> bytes:
    data = read_file(os.path.realpath(name))
    if isinstance(data, UnreadableError):
        raise KbcheckError(f"{shown(name)}: cannot be read: {data}")
    return data


def says_outside_comments(name: str, words: bytes) -> bool:
    """For shell scripts and YAML."""
    lines = read_existing(name).splitlines() if os.path.isfile(name) else []
    return any(words in (b" " + line).replace(b"\t", b" ").partition(b" #")[0] for line in lines)


def line_ending(data: bytes) -> str:
    return "\r\n" if b"\r\n" in data else "\n"


def appending(name: str, lines: str) -> SetupStep:
    if os.path.islink(name):
        return by_hand(name, "is a symlink", lines)
    if not os.path.exists(name):
        return Write(name, lines)
    old = read_existing(name)
    gap = "\n" if old and not old.endswith(b"\n") else ""
    return Write(name, lines, old, old + encode((gap + lines).replace("\n", line_ending(old))))


def by_hand(name: str, obstacle: str, lines: str, place: str = "to it") -> Advice:
    indented = "".join(f"\n    {line}" for line in lines.splitlines())
    return Advice(f"{shown(name)} {obstacle}, so it was left alone. Add this {place}:{indented}")


def carry_out(step: SetupStep, root: str, *, dry_run: bool) -> None:
    if isinstance(step, Advice):
        say(step.text)
    elif isinstance(step, Run):
        program, *arguments = step.command
        words = shlex.join([os.path.basename(program), *arguments])
        if not dry_run:
            _run(step, root, words)
        say(f"{'Would run' if dry_run else 'Ran'} `{words}`")
    else:
        if not dry_run:
            _write(step)
        verbs = ("Would create", "Would add to") if dry_run else ("Created", "Added to")
        say(f"{verbs[step.old is not None]} {shown(step.name)}:")
        say("\n".join(f"  + {line}".rstrip() for line in step.added.splitlines()))


def say(text: str) -> None:
    print("\n".join(map(inert, text.split("\n"))))


def _write(step: Write) -> None:
    data = step.new or encode(step.added)
    if step.old is not None:
        if not replace_file(step.name, data, expected=step.old):
            raise KbcheckError(f"{shown(step.name)}: it changed meanwhile; run `kbcheck init` again")
        return
    os.makedirs(os.path.dirname(step.name), exist_ok=True)
    mode = 0o777 if step.is_executable else 0o666
    with open(step.name, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
        file.write(data)


def _run(step: Run, root: str, words: str) -> None:
    done = subprocess.run(step.command, cwd=root, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    if done.returncode:
        raise KbcheckError(
            f"`{words}` failed:\n{(done.stdout + done.stderr).decode(errors='replace').strip()}"
        )
