"""Files that are not text, or are past a limit."""

from collections.abc import Iterator

from kbcheck.pages.document import Document
from kbcheck.pages.record import Flaw
from kbcheck.rules.base.finding import ERROR, WARNING
from kbcheck.rules.base.rule import Rule


class Unreadable(Rule):
    name = "unreadable"
    severity = ERROR
    summary = "A file cannot be read as UTF-8 text, or is past a limit."
    why = (
        "A file that is not read is not checked, and that should never pass in silence. The message names the "
        "cause: permissions, another encoding, a Git LFS pointer, a symlink that leaves the repository, or size. "
        "For a canvas, which must also be JSON, it is a warning."
    )
    bad = {"wiki/Hive.md": "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 120\n"}
    good = {"wiki/Hive.md": "# Hive\n"}
    reads = ()

    def inspect(self, document: Document) -> Iterator[Flaw]:
        if error := document.error:
            span, severity = (error.line, 1, error.line, 1), WARNING if document.is_canvas else ""
            yield Flaw(span, f"cannot be read: {error.cause}", error.remedy, severity=severity)
        elif (limit := document.frontmatter.error) and limit.past_limit:
            message = f"the frontmatter cannot be read: {limit}"
            yield Flaw(document.rest_of_line(limit.offset), message, "cut the frontmatter down")
