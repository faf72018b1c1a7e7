"""Blocks of code that lack their end."""

from collections.abc import Iterator

from kbcheck.pages.document import Document
from kbcheck.pages.record import Flaw
from kbcheck.rules.base import reads
from kbcheck.rules.base.finding import WARNING
from kbcheck.rules.base.rule import WRITTEN_ROLES, Rule
from kbcheck.text.patterns import pattern
from kbcheck.text.stray_blocks import fenced_block

_ODD_BLOCK = pattern(r"(```|~~~)(?![`~]).*+\n(?:\s*+\1|(?:.*+\n)*?\1\w)")
_RUN_ON = pattern(r"(```|~~~)(?![`~]|markdown|md).*+\n(?:.*+\n)*?\1\w(?=[\w+#-]*+[ \t\r]*+\n)")


class UnclosedFence(Rule):
    name = "unclosed-fence"
    severity = WARNING
    summary = "A code fence is never closed."
    why = (
        "What follows shows as code, and its links, headings and facts go unchecked. The cause may lie "
        "further up: a fence inside a fence closes it, unless the outer one is longer. Sources are left alone."
    )
    bad = {"wiki/Hive.md": "```sh\nweigh --all\n\n## Upkeep\n"}
    good = {"wiki/Hive.md": "```sh\nweigh --all\n```\n\n## Upkeep\n"}
    hides = reads.TEXT
    reads = (reads.TEXT,)
    roles = WRITTEN_ROLES

    def inspect(self, document: Document) -> Iterator[Flaw]:
        start = document.markdown.open_fence
        if start is None:
            yield from _run_on_blocks(document)
        # A fence around the whole page puts those inside out of step, and is `stray-frontmatter`'s.
        if start is not None and (document.frontmatter.block or not fenced_block(document.markdown)):
            suspect = _first_out_of_step(document)
            cause = (
                f"look at line {document.rest_of_line(suspect)[0]}"
                if suspect is not None
                else "the fault is in a fence above"
            )
            yield Flaw(
                document.rest_of_line(start),
                "this fence is never closed, so the page ends inside code",
                f"close it on a line of its own; if it was meant to close a block, {cause}",
            )


def _run_on_blocks(document: Document) -> Iterator[Flaw]:
    """A block that lacks its end takes that of the next one, and all that lies between them."""
    page = document.markdown
    for start, end in page.code:
        if page.text.startswith(("```", "~~~"), start) and (found := _RUN_ON.match(page.text, start, end)):
            line = document.rest_of_line(found.end() - 1)[0]
            message = f"this fence is not closed before the next one opens, on line {line}"
            advice = "close it on a line of its own; if it is to show a fence, make it longer than that"
            yield Flaw(document.rest_of_line(start), message, advice)


def _first_out_of_step(document: Document) -> int | None:
    """A block that is empty, or in which another opens, starts at a stray fence or lacks its own end."""
    page = document.markdown
    closed = (
        start
        for start, end in page.code
        if start != page.open_fence and _ODD_BLOCK.match(page.text, start, end)
    )
    return next(closed, None)
