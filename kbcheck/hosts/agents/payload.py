"""What a host sends on standard input, in whichever host's spelling."""

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from kbcheck.errors import KbcheckError
from kbcheck.setup.agent_hosts import AFTER_EDIT, BEFORE_EDIT, EDITING_TOOLS, HOSTS, MOMENTS, STOP, Json
from kbcheck.text.patterns import pattern

_PATH_KEYS = ("file_path", "filePath", "path", "notebook_path")
_PATCH_KEYS = ("command", "input", "patch")
_PATCH_HEADER = pattern(r"(?m)^\*\*\* (Add File|Update File|Delete File|Move to): (.+)$")
_PATCH_EDIT = pattern(r"(?m)^[-+]")


class Call(NamedTuple):
    event: str
    moment: str
    """Empty for an event that the hook has nothing to say to."""
    session: str
    folders: list[str]
    """Where the agent works; paths are relative to the first."""
    edited: list[str]
    """The files that an editing tool writes over or deletes, where the host names them."""
    may_block: bool
    """False for a stop that a hook has already put off, or that is no finished turn."""


def read_payload(data: bytes) -> Json:
    try:
        payload = json.loads(data)
    except (ValueError, RecursionError):
        payload = None
    if not isinstance(payload, dict):
        raise KbcheckError("`hook agent` expects a JSON object from the agent's host on standard input")
    return payload


def read_call(payload: Json) -> Call:
    event = _text(payload, "hook_event_name", "hookEventName") or _unnamed_event(payload)
    roots = payload.get("workspace_roots")
    named = [_text(payload, "cwd"), *(roots if isinstance(roots, list) else ())]
    folders = [folder for folder in named if isinstance(folder, str) and os.path.isabs(folder)] or [
        os.getcwd()
    ]
    is_edit = _text(payload, "tool_name", "toolName") in EDITING_TOOLS
    paths = _edited_paths(payload.get("tool_input", payload.get("toolArgs"))) if is_edit else ()
    is_repeat = payload.get("stop_hook_active") or payload.get("loop_count")
    return Call(
        event,
        MOMENTS.get(event, ""),
        _text(payload, "conversation_id", "session_id", "sessionId") or folders[0],
        folders,
        [os.path.normpath(os.path.join(folders[0], path)) for path in paths if "\0" not in path],
        not is_repeat and payload.get("status", "completed") == "completed",
    )


def _text(fields: Json, *keys: str) -> str:
    return next((value for key in keys if isinstance(value := fields.get(key), str) and value), "")


def _unnamed_event(payload: Json) -> str:
    """Copilot's own spelling names no event."""
    hooks = HOSTS["copilot"].hooks
    if "toolName" in payload:
        return hooks[AFTER_EDIT if "toolResult" in payload else BEFORE_EDIT].event
    return hooks[STOP].event if "stopReason" in payload or "stop_hook_active" in payload else ""


def _edited_paths(arguments: Any) -> Iterator[str]:
    if isinstance(arguments, str):
        with suppress(ValueError):
            arguments = json.loads(arguments)
    if isinstance(arguments, str):
        yield from _patched_paths(arguments)
    elif isinstance(arguments, dict) and arguments.get("command") != "view":
        yield from filter(None, [_text(arguments, *_PATH_KEYS)])
        yield from _patched_paths(_text(arguments, *_PATCH_KEYS))
        if isinstance(several := arguments.get("replacements"), list):
            yield from (path for one in several for path in _edited_paths(one))


def _patched_paths(patch: str) -> Iterator[str]:
    """A file that the patch only moves is not among them."""
    parts = _PATCH_HEADER.split(patch)
    verbs, paths, bodies = parts[1::3], parts[2::3], parts[3::3]
    for at, (verb, path) in enumerate(zip(verbs, paths, strict=True)):
        is_moved = verb == "Update File" and verbs[at + 1 : at + 2] == ["Move to"]
        if not is_moved or _PATCH_EDIT.search(bodies[at + 1]):
            yield path.strip()
