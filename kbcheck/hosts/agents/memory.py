"""What the hook has told one agent session. It is kept beside the cache, outside the working tree."""

import json
import os
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from hashlib import sha256

from kbcheck.rules.base.finding import Finding
from kbcheck.system.cache import cache_folder
from kbcheck.system.locks import locked_file
from kbcheck.system.paths import is_within

_MAX_IDLE_SECONDS = 14 * 24 * 3600


class Memory:
    def __init__(self, name: str | None) -> None:
        """With no file name, nothing is known and nothing is kept."""
        self._name = name
        self._told: dict[str, dict[str, list[str]]] = {}
        """By repository and moment: the findings that have been named."""
        if name:
            with suppress(OSError, ValueError, AttributeError, TypeError), open(name, "rb") as file:
                self._told = {
                    root: {moment: list(map(str, keys)) for moment, keys in told.items()}
                    for root, told in json.load(file).items()
                }

    @property
    def roots(self) -> list[str]:
        return list(self._told)

    def untold(
        self, root: str, moment: str, findings: list[Finding], worth: Callable[[Finding], bool]
    ) -> list[Finding]:
        """Of those `worth` telling, which from now on count as told. One that is gone is news when it comes back."""
        present, told = dict(zip(_keys(findings), findings, strict=True)), self._told.setdefault(root, {})
        for any_moment, keys in told.items():
            told[any_moment] = [key for key in keys if key in present]
        known = set(told.setdefault(moment, []))
        fresh = {key: finding for key, finding in present.items() if key not in known and worth(finding)}
        told[moment] += fresh
        return list(fresh.values())

    def save(self) -> None:
        if self._name:
            with suppress(OSError), open(self._name, "w", encoding="ascii") as file:
                json.dump(self._told, file)


def _keys(findings: list[Finding]) -> Iterator[str]:
    """Lines move with every edit, so equal findings are told apart by their number."""
    seen: Counter[str] = Counter()
    for finding in findings:
        identity = ascii((finding.severity, *finding.identity))
        seen[identity] += 1
        yield _digest(f"{identity}{seen[identity]}")


def _digest(text: str) -> str:
    return sha256(text.encode(errors="backslashreplace")).hexdigest()[:20]


@contextmanager
def remembered(session: str, roots: list[str]) -> Iterator[Memory]:
    """Calls of one session take turns, since a host runs them side by side after parallel edits."""
    folder = os.path.realpath(os.path.join(cache_folder(), "agents"))
    name, is_kept = os.path.join(folder, _digest(session)), False
    with ExitStack() as stack:
        if not any(is_within(root, folder) for root in roots):
            with suppress(OSError):
                os.makedirs(folder, mode=0o700, exist_ok=True)
                if not os.path.exists(f"{name}.lock"):
                    _remove_idle(folder)
                stack.enter_context(locked_file(f"{name}.lock"))
                os.utime(f"{name}.lock")
                is_kept = True
        memory = Memory(f"{name}.json" if is_kept else None)
        yield memory
        memory.save()


def _remove_idle(folder: str) -> None:
    for name in os.listdir(folder):
        with suppress(OSError):
            file = os.path.join(folder, name)
            if name.endswith((".lock", ".json")) and time.time() - os.path.getmtime(file) > _MAX_IDLE_SECONDS:
                os.remove(file)
