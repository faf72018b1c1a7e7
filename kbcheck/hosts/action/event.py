"""The event that started the workflow."""

import json
import os
from typing import Any, NamedTuple

from kbcheck.errors import KbcheckError
from kbcheck.text.patterns import pattern

_COMMIT_ID = pattern("[0-9a-f]{40}|[0-9a-f]{64}")


class Event(NamedTuple):
    name: str
    payload: Any

    def field(self, *keys: str) -> Any:
        value = self.payload
        for key in keys:
            value = value.get(key) if isinstance(value, dict) else None
        return value

    def commit(self, *keys: str) -> str | None:
        """None also for the zeros that stand for a ref that did not exist."""
        value = self.field(*keys)
        return value if isinstance(value, str) and _COMMIT_ID.fullmatch(value) and value.strip("0") else None


def read_event() -> Event:
    name = os.environ.get("GITHUB_EVENT_NAME", "")
    if name == "pull_request_target":
        raise KbcheckError(
            "`pull_request_target` checks out the target repository's branch, so none of the pull request "
            "would be checked, and it hands out a token that can write. Use `on: pull_request`: "
            "annotations and the summary work there for forks too"
        )
    if not (file_name := os.environ.get("GITHUB_EVENT_PATH")):
        return Event(name, {})
    with open(file_name, encoding="utf-8-sig", errors="replace") as file:
        try:
            return Event(name, json.load(file))
        except json.JSONDecodeError as error:
            raise KbcheckError(
                f"{file_name}:{error.lineno}: the event is not valid JSON: {error.msg}"
            ) from None
