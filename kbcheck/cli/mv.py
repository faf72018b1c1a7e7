"""`kbcheck mv`: move a page, an attachment, a folder or a heading, and mend the links to it."""

import shlex
import sys

from kbcheck.cli.arguments import Parser
from kbcheck.cli.main import EXIT_TROUBLE, complain, in_github_actions
from kbcheck.edit.move.request import read_wish, workspace_of
from kbcheck.edit.move.run import MoveOutcome, move
from kbcheck.report.github.workflow_commands import suspended
from kbcheck.report.moves import move_text
from kbcheck.topics.workspace import Workspace

_EXAMPLES = """\
examples:
  kbcheck mv wiki/old.md wiki/new.md             a page or an attachment
  kbcheck mv wiki/drafts wiki/concepts/          a folder, into another
  kbcheck mv 'wiki/a.md#Old' '#New'              rename a heading
  kbcheck mv 'wiki/a.md#Costs' wiki/b.md         the section is now on another page
  kbcheck mv --merge wiki/copy.md wiki/page.md   two pages on one subject

If OLD has been moved or deleted already, only the links are mended. Nothing is staged.
exit codes: 0 done, 1 --diff printed a patch, 2 it could not be done"""


def main(arguments: list[str]) -> int:
    description = "Move a page, attachment, folder or PAGE#Heading, and rewrite the links to it."
    parser = Parser("mv", description, "kbcheck mv OLD NEW [--merge] [--diff]", _EXAMPLES)
    add = parser.add_argument
    add("paths", nargs="*", metavar="OLD NEW", help="NEW may be a folder to move OLD into")
    add(
        "--merge",
        action="store_true",
        help="NEW exists: give it OLD's text, lists, name and links",
    )
    add("--diff", action="store_true", help="print the move as a patch, and write nothing")
    add("--config", metavar="FILE", help="read this configuration and no other")
    add("--no-cache", action="store_true", help="neither read nor write the cache")
    parsed = parser.parse_with_paths(arguments)
    if len(parsed.paths) != 2:
        parser.error("give one OLD and one NEW")
    wish = read_wish(*parsed.paths, merges=parsed.merge)
    command = shlex.join(["kbcheck", "mv", *arguments])
    workspace = workspace_of(wish.old, wish.new, parsed.config)
    try:
        outcome = move(workspace, wish, command, is_preview=parsed.diff, use_cache=not parsed.no_cache)
    finally:
        workspace.close()
    return report(outcome, workspace, is_preview=parsed.diff)


def report(outcome: MoveOutcome, workspace: Workspace, *, is_preview: bool) -> int:
    """Prints what was done, or the patch, and returns the exit code."""
    text = move_text(outcome, workspace.shown, is_preview=is_preview)
    if is_preview:
        sys.stdout.buffer.write(suspended(outcome.patch) if in_github_actions() else outcome.patch)
        sys.stderr.write(text)
        return int(bool(outcome.patch))
    sys.stdout.write(text)
    for path in outcome.changed:
        complain(f"{workspace.shown(path)}: not written, since it changed meanwhile; run the command again")
    return EXIT_TROUBLE if outcome.changed else 0
