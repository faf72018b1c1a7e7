"""Pages that end inside code."""

from collections.abc import Iterator

from kbcheck.pages.document import Document
from kbcheck.pages.record import Flaw
from kbcheck.rules.base import reads
from kbcheck.rules.base.finding import WARNING
from kbcheck.rules.base.rule import WRITTEN_ROLES, Rule


class UnclosedFence(Rule):
    name = "unclosed-fence"
    severity = WARNING
    summary = "A code fence is never closed."
    why = (
        "The rest of the page shows as code, and its links, headings and facts go unchecked. The cause may lie "
        "further up: a fence inside a fence closes it, unless the outer one is longer. Sources are left alone."
    )
    bad = {"wiki/Hive.md": "```sh\nweigh --all\n\n## Upkeep\n"}
    good = {"wiki/Hive.md": "```sh\nweigh --all\n```\n\n## Upkeep\n"}
    hides = reads.TEXT
    reads = (reads.TEXT,)
    roles = WRITTEN_ROLES

    def inspect(self, document: Document) -> Iterator[Flaw]:
        if (start := document.markdown.open_fence) is not None:
            yield Flaw(
                document.rest_of_line(start),
                "this fence is never closed, so the page ends inside code",
                "close it on a line of its own; if it was meant to close a block, the fault is in a fence above",
            )
