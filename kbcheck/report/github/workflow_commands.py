"""The lines by which a step talks to GitHub's runner."""

import os

# The runner cuts a message at 4,096 UTF-16 units, and a character takes at most two.
_MAX_MESSAGE = 2048


def command(name: str, message: str = "", **properties: str | int) -> str:
    if len(message) > _MAX_MESSAGE:
        message = f"{message[: _MAX_MESSAGE - 3]}..."
    listed = ",".join(f"{key}={_property(str(value))}" for key, value in properties.items())
    return f"::{name}{' ' if listed else ''}{listed}::{_data(message)}\n"


def suspended(output: bytes) -> bytes:
    """Text that has to stay as it is, between two lines that keep the runner from obeying any of it."""
    if b"::" not in output and b"##[" not in output:
        return output
    token = os.urandom(16).hex().encode()
    return b"::stop-commands::%s\n%s\n::%s::\n" % (token, output.removesuffix(b"\n"), token)


def _data(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")
