"""Merges that were left unfinished."""

from collections.abc import Iterator

from kbcheck.pages.document import Document
from kbcheck.pages.record import Flaw
from kbcheck.rules.damage.debris_rule import WHERE, DebrisRule


class ConflictMarker(DebrisRule):
    name = "conflict-marker"
    summary = "A page holds the markers of an unfinished merge."
    why = (
        "The page says two things at once, and the middle marker turns the line above it into a heading. Each "
        f"conflict is one finding. Markers in a block of code are taken for an example. {WHERE}"
    )
    bad = {"wiki/Hive.md": "<<<<<<< HEAD\nTen frames.\n=======\nEight frames.\n>>>>>>> spring\n"}
    good = {"wiki/Hive.md": "Ten frames.\n"}
    hides = ""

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
