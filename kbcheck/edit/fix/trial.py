"""Checking the vault as a draft would leave it."""

import os
from collections import Counter
from typing import NamedTuple

from kbcheck.edit.fix.draft import FixStep
from kbcheck.edit.fix.licence import licence_for
from kbcheck.edit.guard import Harm, harms
from kbcheck.engine.checker import Checker
from kbcheck.engine.compare import Comparison
from kbcheck.links.lookup import NO_EXTENSION
from kbcheck.repo.tree import EditedTree, Tree
from kbcheck.rules.base.actions import LinkInPlace, Retarget
from kbcheck.rules.base.finding import Finding
from kbcheck.rules.registry import RULES
from kbcheck.system.paths import is_within, native, tree_path


class FixTrial(NamedTuple):
    checker: Checker
    reached: set[str]
    """The documents whose findings may have changed."""
    harm: list[Harm]
    """What the steps did and did not declare, or else the findings that they created or failed to clear."""


def try_out(current: Checker, original: Tree, edits: dict[str, bytes], steps: list[FixStep]) -> FixTrial:
    """`edits` lead from the original tree to the current one, and on through the steps."""
    old = current.vault
    # A symlink shows its target's new text, from another folder and under another row.
    symlinks = {link: path for link, path in _symlink_targets(original).items() if path in edits}
    tree = EditedTree(original, edits | {link: edits[path] for link, path in symlinks.items()})
    changed = {path for path in tree.edits if tree.files[path] != old.tree.files.get(path)}
    checker = current.on(old.with_tree(tree))
    if harm := list(harms(old, checker.vault, licence_for(old, steps, symlinks))):
        return FixTrial(checker, set(), harm)
    # Every rule has a say in what is harm, whichever this run selects.
    options = checker.options._replace(select=(), ignore=())
    before, after = (
        Checker(vault, checker.history, options, advises=False) for vault in (old, checker.vault)
    )
    comparison = Comparison(before, checker.vault, changed, {})
    findings = after.check_documents(sorted(comparison.reach.paths))
    # A page that could not be read properly had its faults before, whatever its lines were.
    revealed = {step.path for step in steps if RULES[step.finding.rule].hides}
    findings = [
        found
        for found in findings
        if not RULES[found.rule].may_follow_a_fix and revealed.isdisjoint((found.path, found.other))
    ]
    new = [findings[position] for position in sorted(comparison.new_among(findings))]
    # A link that was dead keeps the form that its author gave it, even one that only a site follows.
    mended = {(found.path, found.span[0]) for found, action in steps if isinstance(action, Retarget)}
    new = [
        found for found in new if found.reason != NO_EXTENSION or (found.path, found.span[0]) not in mended
    ]
    harm = [
        Harm(found.path, found.span[0], found.message)
        for found in new or _not_cleared(current, checker, steps)
    ]
    return FixTrial(checker, comparison.reach.paths, harm or _hiding_links(current, checker, steps))


def _not_cleared(before: Checker, after: Checker, steps: list[FixStep]) -> list[Finding]:
    """Such a fix would be made again in each round, and again by each run."""
    paths = sorted({step.finding.path for step in steps if before.vault.record(step.finding.path)})
    old, new = (
        Counter(found.identity for found in side.on(side.vault, advises=False).check_documents(paths))
        for side in (before, after)
    )
    return [found for found, _ in steps if 0 < old[found.identity] <= new[found.identity]]


def _hiding_links(before: Checker, after: Checker, steps: list[FixStep]) -> list[Harm]:
    """A backtick, `$` or `%%` in a file's name can pair with one in the prose, and swallow what lies between."""
    in_body = [step for step in steps if isinstance(step.action, LinkInPlace | Retarget)]
    added = Counter(found.path for found, action in in_body if isinstance(action, LinkInPlace))
    paths = {step.finding.path for step in in_body}
    wrong = {path for path in paths if _body_links(after, path) != _body_links(before, path) + added[path]}
    # On no line, since any of the file's steps may be the one.
    return [Harm(path, 0, "a link would be hidden") for path in wrong]


def _body_links(checker: Checker, path: str) -> int:
    record = checker.vault.record(path)
    return sum(not link.key for link in record.links) if record else 0


def _symlink_targets(tree: Tree) -> dict[str, str]:
    """The path that each symlink leads to, where that lies in the tree."""
    targets = {
        link: os.path.realpath(native(tree.root, link)) for link in tree.symlinks if link in tree.files
    }
    return {link: tree_path(tree.root, name) for link, name in targets.items() if is_within(tree.root, name)}
