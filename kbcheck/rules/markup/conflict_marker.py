"""Merges that were left unfinished."""

from collections.abc import Iterator

from kbcheck.pages.document import Document
from kbcheck.pages.record import Flaw
from kbcheck.rules.base import reads
from kbcheck.rules.base.finding import WARNING
from kbcheck.rules.base.rule import WRITTEN_ROLES, Rule


class ConflictMarker(Rule):
    name = "conflict-marker"
    severity = WARNING
    is_urgent = holds_a_stop = True
    summary = "A page holds the markers of an unfinished merge."
    why = (
        "The page says two things at once, and the middle marker turns the line above it into a heading. Each "
        "conflict is one finding. Markers in a block of code are taken for an example, and sources are left alone."
    )
    bad = {"wiki/Hive.md": "<<<<<<< HEAD\nTen frames.\n=======\nEight frames.\n>>>>>>> spring\n"}
    good = {"wiki/Hive.md": "Ten frames.\n"}
    reads = (reads.TEXT,)
    roles = WRITTEN_ROLES

    def inspect(self, document: Document) -> Iterator[Flaw]:
        for start, end in document.markdown.conflicts:
            line, _, last_line, _ = document.locator.span(start, end)
            if line == last_line:
                message, advice = (
                    "this marker is left from a merge",
                    "check the text around it, and delete it",
                )
            else:
                message = f"a merge was left unfinished from here to line {last_line}"
                advice = "keep the text that is right, and delete the markers"
            yield Flaw(document.rest_of_line(start), message, advice)
