"""Document text and paths in HTML, where they must stay text."""

import os
from html import escape
from urllib.parse import quote

from kbcheck.system.paths import portable
from kbcheck.text.escaping import inert


def text(words: str) -> str:
    return escape(inert(words))


class Addresses:
    """Links from the report to the wiki's files. They are relative, so that the two can be moved together."""

    def __init__(self, output: str | None) -> None:
        self._folder = os.path.realpath(os.path.dirname(output or "") or ".")

    def of(self, path: str) -> str:
        """For a path from the working directory. A `:` is escaped, so no name reads as a scheme."""
        try:
            return quote(portable(os.path.relpath(path, self._folder)), errors="surrogateescape")
        except ValueError:
            # Windows has no relative path from one drive to another.
            return f"file:///{quote(portable(os.path.abspath(path)), '/:', errors='surrogateescape')}"

    def link(self, path: str) -> str:
        folder, slash, name = path.removesuffix("/").rpartition("/")
        label = f"<span>{text(folder + slash)}</span>{text(name)}{'/' if path.endswith('/') else ''}"
        return f'<a class="path" href="{self.of(path)}">{label}</a>'
