"""Frontmatter that does not parse."""

from collections.abc import Iterator

from kbcheck.pages.document import Document
from kbcheck.pages.record import Flaw
from kbcheck.pages.roles import HUB, is_template
from kbcheck.rules.base import reads
from kbcheck.rules.base.finding import ERROR, shortened
from kbcheck.rules.base.rule import Rule
from kbcheck.text.repairs import quoting_repairs


class InvalidFrontmatter(Rule):
    name = "invalid-frontmatter"
    severity = ERROR
    summary = "The frontmatter is not valid YAML or TOML, or is not closed."
    why = (
        "Editors and kb ignore a block that does not parse, so the page loses its title, aliases and every other "
        "key. The usual cause is an unquoted `: ` in a value. The body's links and facts are still checked. A kb "
        "topic is held to kb's parser, which also refuses `?` in an unquoted item inside brackets."
    )
    bad = {"wiki/Swarm.md": "---\ntitle: Swarms: causes and cures\n---\n"}
    good = {"wiki/Swarm.md": '---\ntitle: "Swarms: causes and cures"\n---\n'}
    fix = "Unsafe: quotes a value that holds a colon, or a row of bare links, if the block then parses."
    reads = (reads.TEXT,)

    def inspect(self, document: Document) -> Iterator[Flaw]:
        error, block, is_kb = document.frontmatter.error, document.frontmatter.block, document.settings.is_kb
        # kb checks a template's links, and not its `created: {{date}}`.
        if not error or error.past_limit or (is_kb and document.role == HUB and is_template(document.path)):
            return
        repairs = quoting_repairs(document.text, block, like_kb=is_kb) if block else []
        language = "TOML" if block and block.is_toml else "YAML"
        yield Flaw(
            document.rest_of_line(error.offset),
            f"the frontmatter does not parse: {shortened(str(error), 200)}",
            "put the value in quotes"
            if repairs
            else f"correct the {language}; until then every key is ignored",
            repair=tuple((document.locator.span(start, end), new) for start, end, new in repairs),
        )
