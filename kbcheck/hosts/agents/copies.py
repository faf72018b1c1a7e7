"""One agent session's copies of uncommitted pages, in the cache's folder."""

import os
from contextlib import suppress

from kbcheck.hosts.agents.memory import KIND
from kbcheck.system.files import read_file
from kbcheck.system.jottings import file_beside, stamp_of
from kbcheck.system.paths import native


class Copies:
    def __init__(self, root: str, session: str, stamps: dict[str, str]) -> None:
        self._root, self._session = root, session
        self.stamps = stamps
        """The pages of which there is a copy, each with its stamp at that time."""

    def name(self, path: str) -> str | None:
        """A later copy gets another name, so it overwrites none that was left behind."""
        key = f"{self._session} {self._root} {path} {self.stamps.get(path)}"
        return file_beside(KIND, key, [self._root]) if path in self.stamps else None

    def is_current(self, path: str) -> bool:
        return stamp_of(native(self._root, path)) == self.stamps.get(path)

    def longer(self, path: str) -> bytes | None:
        """The copy, if the page has become shorter."""
        name = self.name(path)
        data = read_file(name) if name else None
        size = os.path.getsize(native(self._root, path))
        return data if isinstance(data, bytes) and len(data) > size else None

    def is_cut_down(self, path: str) -> bool:
        """Whether the page has lost far more since its copy than it has gained."""
        copy, data = self.longer(path), read_file(native(self._root, path))
        if not (copy and isinstance(data, bytes)):
            return False
        gained = sum(map(len, set(data.splitlines()).difference(copy.splitlines())))
        return copy.startswith(data.rstrip()) or 2 * gained < len(copy) - len(data)

    def keep(self, path: str) -> None:
        """An earlier copy that is longer is left behind."""
        page, earlier = native(self._root, path), None if self.longer(path) else self.name(path)
        self.stamps[path] = stamp_of(page)
        if (name := self.name(path)) and isinstance(data := read_file(page), bytes):
            with suppress(OSError):
                with open(name, "wb") as file:
                    file.write(data)
                if earlier and earlier != name:
                    os.remove(earlier)

    def release(self, path: str) -> None:
        """Stops watching the page. Its copy is left behind, unless the page has the same bytes."""
        name = self.name(path)
        del self.stamps[path]
        if name and read_file(name) == read_file(native(self._root, path)):
            with suppress(OSError):
                os.remove(name)
