"""Every rule, in the order of the manual."""

from kbcheck.rules import (
    conflicts,
    dead_links,
    facts,
    files,
    freshness,
    ignores,
    judgments,
    keys,
    link_syntax,
    link_targets,
    mentions,
    packs,
    sources,
    structure,
    topic_files,
    upkeep,
)

FAMILIES = (
    judgments.FAMILY,
    conflicts.FAMILY,
    mentions.FAMILY,
    facts.FAMILY,
    dead_links.FAMILY,
    sources.FAMILY,
    link_targets.FAMILY,
    link_syntax.FAMILY,
    files.FAMILY,
    topic_files.FAMILY,
    keys.FAMILY,
    freshness.FAMILY,
    structure.FAMILY,
    upkeep.FAMILY,
    packs.FAMILY,
    ignores.FAMILY,
)
RULES = {rule.name: rule for family in FAMILIES for rule in family.rules}

CLASSIFICATION_RULES = frozenset((judgments.UNCLASSIFIED.name, judgments.STALE_JUDGMENT.name))
STATE_RULES = CLASSIFICATION_RULES | {judgments.RENAMED_DOCUMENT.name, conflicts.KEY_CONFLICT.name}
"""Those that read the state log."""
ADVISING_RULES = STATE_RULES | {
    rule.name for rule in (dead_links.DEAD_LINK, sources.MISSING_SOURCE, link_targets.DEAD_ANCHOR)
}
"""Those whose help and fixes take work that `Context.advises` can switch off."""
