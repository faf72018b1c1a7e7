"""Frontmatter that kb does not see."""

from collections.abc import Iterator

from kbcheck.pages.document import Document
from kbcheck.pages.record import Flaw
from kbcheck.rules.base import reads
from kbcheck.rules.base.examples import KB_TOPIC
from kbcheck.rules.base.finding import WARNING
from kbcheck.rules.base.rule import KbRule
from kbcheck.text.decoding import BOM


class HiddenFrontmatter(KbRule):
    name = "hidden-frontmatter"
    severity = WARNING
    summary = "A byte order mark, blank line or stray space hides the frontmatter from kb."
    why = (
        "kb sees a block only if the file's first bytes are `---` and its fences stand alone. Otherwise it misses "
        "`locked`, and writes a second block in front of the first. kbcheck still reads the block. In kb topics only."
    )
    bad = {**KB_TOPIC, "raw/notes.md": "\n---\nlocked: true\n---\nField notes.\n"}
    good = {"raw/notes.md": "---\nlocked: true\n---\nField notes.\n"}
    hides = reads.FRONTMATTER
    reads = (reads.TEXT,)

    def inspect(self, document: Document) -> Iterator[Flaw]:
        if document.hiding_cause and (block := document.frontmatter.block):
            remedy = "save the file as UTF-8 without a BOM" if document.data.startswith(BOM) else "remove it"
            message = f"{document.hiding_cause} hides the frontmatter from kb"
            yield Flaw(document.rest_of_line(block.oddity_at), message, remedy)
