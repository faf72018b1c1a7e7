"""Each tool's way with links, as data."""

from typing import NamedTuple

from kbcheck.links import kb_steps, steps
from kbcheck.links.lookup import Step
from kbcheck.pages.link_reader import LinkSyntax
from kbcheck.topics.topic import Topic


class Dialect(NamedTuple):
    name: str
    syntax: LinkSyntax
    wikilinks: tuple[Step, ...]
    """Tried in order, for bare frontmatter entries too. A link that no step answers for is dead."""
    markdown_links: tuple[Step, ...]


PLAIN = Dialect(
    "plain",
    LinkSyntax(),
    wikilinks=(
        steps.configured_prefix,
        steps.sole_name,
        steps.neighbour,
        steps.path_from_a_base,
        steps.path_ending,
        steps.guessed_prefix,
        steps.out_of_sight,
    ),
    markdown_links=(
        steps.configured_prefix,
        steps.path_from_a_base,
        steps.url_ending,
        steps.guessed_prefix,
        steps.out_of_sight,
    ),
)
KB = Dialect(
    "kb",
    LinkSyntax(),
    wikilinks=(
        steps.configured_prefix,
        kb_steps.sole_stem,
        kb_steps.dotted_path,
        kb_steps.topic_path,
        kb_steps.vault_path,
        kb_steps.vault_path_of_any_clone,
        kb_steps.stem,
        steps.attachment,
        steps.out_of_sight,
    ),
    markdown_links=(steps.configured_prefix, steps.path_from_a_base, steps.url_ending, steps.out_of_sight),
)


def dialect_of(topic: Topic) -> Dialect:
    return KB if topic.is_kb else PLAIN
