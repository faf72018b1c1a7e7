"""Frontmatter that does not parse."""

from collections.abc import Iterator

from kbcheck.pages.document import Document
from kbcheck.pages.record import Flaw
from kbcheck.pages.roles import HUB, is_template
from kbcheck.rules.base import reads
from kbcheck.rules.base.finding import ERROR, Problem, shortened
from kbcheck.rules.base.page import Page
from kbcheck.rules.base.rule import Rule
from kbcheck.text.patterns import pattern
from kbcheck.text.repairs import quoting_repairs, runaway_quote
from kbcheck.text.spans import line_end

_UNFILLED = "unfilled"
_BLANK = pattern(r"\{\{[^{}]+\}\}|<%")


class InvalidFrontmatter(Rule):
    name = "invalid-frontmatter"
    severity = ERROR
    summary = "The frontmatter is not valid YAML or TOML, or is not closed."
    why = (
        "Editors and kb ignore a block that does not parse, so the page loses its title, aliases and every other "
        "key. The usual cause is an unquoted `: ` in a value. The body's links and facts are still checked. A kb "
        "topic is held to kb's parser, which also refuses `?` in an unquoted item inside brackets. "
        "`reason` is `unfilled` where the line has a blank such as `{{title}}`; among `notes` that page is a template, "
        "and is not reported."
    )
    bad = {"wiki/Swarm.md": "---\ntitle: Swarms: causes and cures\n---\n"}
    good = {"wiki/Swarm.md": '---\ntitle: "Swarms: causes and cures"\n---\n'}
    fix = (
        "Unsafe: quotes a value that holds a colon, a row of bare links, or a list's only item that is quoted in "
        "part, if the block then parses."
    )
    reads = (reads.TEXT,)

    def inspect(self, document: Document) -> Iterator[Flaw]:
        error, block, like_kb = (
            document.frontmatter.error,
            document.frontmatter.block,
            document.settings.policy.reads_like_kb,
        )
        # kb checks a template's links, and not its `created: {{date}}`.
        if not error or error.past_limit or (like_kb and document.role == HUB and is_template(document.path)):
            return
        repairs = quoting_repairs(document.text, block, like_kb=like_kb) if block else []
        language = "TOML" if block and block.is_toml else "YAML"
        offset, fault = error.offset, shortened(str(error), 200)
        if (
            block
            and not (block.is_toml or repairs)
            and (quote := runaway_quote(document.text, block, offset))
        ):
            offset, fault = quote, "this quote is not closed on its line"
        is_blank = _BLANK.search(
            document.text, document.text.rfind("\n", 0, offset) + 1, line_end(document.text, offset)
        )
        yield Flaw(
            document.rest_of_line(offset),
            f"the frontmatter does not parse: {fault}",
            "put the value in quotes"
            if repairs
            else f"correct the {language}; until then every key is ignored",
            repair=tuple((document.locator.span(start, end), new) for start, end, new in repairs),
            reason=_UNFILLED if is_blank and not like_kb else None,
        )

    def check_page(self, page: Page) -> Iterator[Problem]:
        """An editor fills the blanks when it makes a note, so among notes only a template has any."""
        is_notes = not page.topic.policy.has_page_per_subject
        return (one for one in super().check_page(page) if not (is_notes and one.reason == _UNFILLED))
