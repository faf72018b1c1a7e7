"""`kbcheck rule`: the rules' manuals."""

import sys

from kbcheck.cli.arguments import Parser
from kbcheck.engine.selection import check_rule_names
from kbcheck.report.manual import manual, rule_table, rules_page
from kbcheck.report.terminal import wants_color
from kbcheck.rules.registry import RULES


def main(arguments: list[str]) -> int:
    parser = Parser("rule", "List the rules, or explain one.")
    parser.add_argument("name", nargs="?", metavar="NAME", help="the rule to explain")
    parser.add_argument("--all", action="store_true", help="explain every rule")
    parsed = parser.parse_args(arguments)
    if not (parsed.name or parsed.all):
        sys.stdout.write(rule_table())
        return 0
    check_rule_names([parsed.name] if parsed.name else [])
    text = manual(RULES[parsed.name]) if parsed.name else rules_page()
    if wants_color("auto", sys.stdout):
        from rich.console import Console
        from rich.markdown import Markdown

        Console().print(Markdown(text))
    else:
        sys.stdout.write(text)
    return 0
