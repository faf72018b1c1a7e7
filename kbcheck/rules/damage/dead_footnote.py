"""Footnotes that are referred to and never defined."""

import re
from collections.abc import Iterator

from kbcheck.pages.document import Document
from kbcheck.pages.record import Flaw
from kbcheck.pages.roles import NOTE, PagePath
from kbcheck.rules.base import reads
from kbcheck.rules.base.finding import WARNING, shortened
from kbcheck.rules.base.rule import WRITTEN_ROLES, Rule
from kbcheck.text.chars import fold
from kbcheck.text.markdown import Markdown
from kbcheck.text.patterns import CONTAINERS, pattern
from kbcheck.text.spans import covers

# What follows tells a link's label, a definition and most regular expressions from a footnote.
_REFERENCE = pattern(r"(?<!\[)\[\^([^\W_][^\s\[\]\\\0]{0,200})\](?![(+{]|\*[^*\s.,])")
_DEFINITION = pattern(rf"(?m)^{CONTAINERS}\[\^([^\s\[\]]{{1,200}})\]:")
_CHARACTER_CLASS = pattern(r"(?:[a-z]-[a-z]|[A-Z]-[A-Z]|0-9|[\W_])+|[^\W\d]|(?i:abc|xyz|aeiouy?)")
_INCLUDES = ("--8<--", "{% include", "{{% include", "{{< include", "{{#include", "@include:")


class DeadFootnote(Rule):
    name = "dead-footnote"
    severity = WARNING
    is_urgent = True
    summary = "A footnote is not defined."
    why = (
        "The reader sees `[^1]` and gets no note, so a claim looks sourced and is not. It happens when a page is cut "
        "short or a passage moves without its notes. A character class such as `[^a-z]` is left alone, as is a page "
        "that includes another file. `subject` is the label."
    )
    bad = {"wiki/Hive.md": "Hives need shade.[^talk]\n"}
    good = {"wiki/Hive.md": "Hives need shade.[^talk]\n\n[^talk]: From a talk in May.\n"}
    reads = (reads.TEXT,)
    roles = (*WRITTEN_ROLES, NOTE)

    def inspect(self, document: Document) -> Iterator[Flaw]:
        text, page = document.text, document.markdown
        if "^" not in text or "[^" not in text or any(mark in text for mark in _INCLUDES):
            return
        if document.role == NOTE and PagePath(document.path).may_be_template():
            return
        defined = {fold(one[1]) for one in _DEFINITION.finditer(text, page.body_start) if _counts(page, one)}
        known = set(defined)
        for reference in _REFERENCE.finditer(page.markup, page.body_start):
            label = reference[1]
            is_class = _CHARACTER_CLASS.fullmatch(label) and not (defined and len(label) == 1)
            if fold(label) not in known and not is_class:
                known.add(fold(label))
                yield Flaw(
                    document.locator.span(*reference.span()),
                    f"the footnote `[^{shortened(label, 60)}]` is not defined",
                    "define it on a line that starts with its label and a colon, or delete the mark",
                    subject=label,
                )


def _counts(page: Markdown, definition: re.Match[str]) -> bool:
    """A fence that is left open swallows the definitions, and is the one fault."""
    at = definition.start(1)
    is_swallowed = page.open_fence is not None and at > page.open_fence
    return is_swallowed or not (covers(page.code, at) or covers(page.comments, at))
