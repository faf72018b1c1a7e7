"""What the hook knows of one agent session in one repository."""

from collections.abc import Collection, Iterable
from typing import Any

from kbcheck.hosts.agents.disk_state import DiskState, are_unchanged

KIND = "agents"
"""Of the jottings that hold it."""


class Memory:
    def __init__(self, values: dict[str, Any]) -> None:
        self._values = values
        self._told: dict[str, list[str]] = values.setdefault("told", {})
        """By moment: the keys of the findings that have been named."""
        self.drafts: dict[str, str] = values.setdefault("drafts", {})
        """The uncommitted pages of which there is a copy, each with its stamp at that time."""

    def untold(self, moment: str, keys: Iterable[str]) -> list[str]:
        known = set(self._told.get(moment, ()))
        return [key for key in keys if key not in known]

    def tell(self, moment: str, keys: Iterable[str]) -> None:
        self._told.setdefault(moment, []).extend(keys)

    def forget_all_but(self, present: Collection[str]) -> None:
        """A finding that is gone is news when it comes back."""
        for keys in self._told.values():
            keys[:] = [key for key in keys if key in present]

    def settle(self, state: DiskState, moments: list[str]) -> None:
        """Notes that at these moments there is nothing more to say of this state."""
        self._values |= {"stamps": state.stamps, "checksums": state.checksums, "settled": moments}

    def is_settled(self, state: DiskState, moment: str) -> bool:
        values = self._values
        # The stamps name the installation, so what another version wrote is not read any further.
        is_known = values.get("stamps") == state.stamps and moment in values["settled"]
        return is_known and are_unchanged(values["checksums"])
