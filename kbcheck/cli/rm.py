"""`kbcheck rm`: remove a page, and the links to it."""

import shlex

from kbcheck.cli.arguments import Parser
from kbcheck.cli.mv import report
from kbcheck.edit.removal.naming import workspace_for
from kbcheck.edit.removal.run import remove

_EXAMPLES = """\
examples:
  kbcheck rm wiki/old.md          a page or an attachment, or one that is deleted already
  kbcheck rm 'Fog net' --diff     a page by the name that links give it, also if it was never written

An index entry or list item goes, and a link in a sentence becomes its words. A file is
deleted only if the last commit holds it. Nothing is staged.
exit codes: 0 done, 1 --diff printed a patch, 2 it could not be done"""


def main(arguments: list[str]) -> int:
    parser = Parser("rm", "Remove a page, and the links to it.", "kbcheck rm NAME [--diff]", _EXAMPLES)
    add = parser.add_argument
    add("paths", nargs="*", metavar="NAME", help="a path, or a page's name")
    add("--diff", action="store_true", help="print the removal as a patch, and write nothing")
    add("--config", metavar="FILE", help="read this configuration and no other")
    add("--no-cache", action="store_true", help="neither read nor write the cache")
    parsed = parser.parse_with_paths(arguments)
    if len(parsed.paths) != 1 or not parsed.paths[0] or "\0" in parsed.paths[0]:
        parser.error("give one NAME")
    name, command = parsed.paths[0], shlex.join(["kbcheck", "rm", *arguments])
    workspace = workspace_for(name, parsed.config)
    try:
        outcome = remove(workspace, name, command, is_preview=parsed.diff, use_cache=not parsed.no_cache)
    finally:
        workspace.close()
    return report(outcome, workspace, is_preview=parsed.diff)
