"""Files that are not text, or are past a limit."""

from collections.abc import Iterator

from kbcheck.pages.document import Document
from kbcheck.pages.record import Flaw
from kbcheck.pages.roles import NOTE, UNCHECKED
from kbcheck.rules.base.finding import ERROR, WARNING, Problem
from kbcheck.rules.base.page import Page
from kbcheck.rules.base.rule import CHECKED_ROLES, Rule
from kbcheck.rules.damage.debris_rule import is_a_specimen


class Unreadable(Rule):
    name = "unreadable"
    severity = ERROR
    summary = "A file cannot be read as UTF-8 text, or is past a limit."
    why = (
        "A file that is not read is not checked, and that should never pass in silence. The message names the "
        "cause: permissions, another encoding, a Git LFS pointer, a symlink that leaves the repository, or size. "
        "It is a warning for a log, a note beside the wiki, and a canvas, which must also be JSON."
    )
    bad = {"wiki/Hive.md": "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 120\n"}
    good = {"wiki/Hive.md": "# Hive\n"}
    reads = ()
    roles = (*CHECKED_ROLES, NOTE, UNCHECKED)

    def check_page(self, page: Page) -> Iterator[Problem]:
        for problem in super().check_page(page):
            if page.record.role in CHECKED_ROLES:
                yield problem
            elif not is_a_specimen(page):
                yield problem._replace(severity=WARNING)

    def inspect(self, document: Document) -> Iterator[Flaw]:
        if error := document.error:
            span, severity = (error.line, 1, error.line, 1), WARNING if document.is_canvas else ""
            yield Flaw(span, f"cannot be read: {error.cause}", error.remedy, severity=severity)
        elif (limit := document.frontmatter.error) and limit.past_limit:
            message = f"the frontmatter cannot be read: {limit}"
            yield Flaw(document.rest_of_line(limit.offset), message, "cut the frontmatter down")
