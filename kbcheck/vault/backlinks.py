"""Which of the documents that link to a name reach which file of that name."""

from collections.abc import Callable, Iterator


class Backlinks:
    """Each document is resolved once however many files ask, and only when one of them still wants an answer."""

    def __init__(self, origins: list[str], reached_from: Callable[[str], set[str | None]]) -> None:
        self._waiting, self._reached_from = origins[::-1], reached_from
        self._by_file: dict[str | None, list[str]] = {}

    def to(self, path: str) -> Iterator[str]:
        found, given = self._by_file.setdefault(path, []), 0
        while given < len(found) or self._waiting:
            if given < len(found):
                yield found[given]
                given += 1
            else:
                origin = self._waiting.pop()
                for file in self._reached_from(origin):
                    self._by_file.setdefault(file, []).append(origin)
