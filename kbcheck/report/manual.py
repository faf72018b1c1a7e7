"""A rule's manual as Markdown, for `kbcheck rule`, the docs and SARIF."""

from collections.abc import Iterator, Mapping

from kbcheck.rules.base.rule import Rule
from kbcheck.rules.registry import RULES

_LANGUAGES = {"md": "markdown", "yaml": "yaml", "jsonl": "json", "toml": "toml", "json": "json"}


def manual(rule: Rule, level: int = 1) -> str:
    parts = [f"{'#' * level} {rule.name}", f"{rule.summary} Default: {rule.severity}.", rule.why]
    if rule.committed:
        parts += ["**Given** this commit:", *_files(rule.committed)]
    parts += [
        "**Bad:**",
        *_files(rule.bad),
        "**Good:**",
        *_files(rule.good),
        f"**Fix:** {rule.fix or 'None.'}",
    ]
    return "\n\n".join(parts) + "\n"


def rule_table() -> str:
    width = max(map(len, RULES))
    return "".join(f"{rule.name:<{width}}  {rule.severity:<7}  {rule.summary}\n" for rule in RULES.values())


def rules_page() -> str:
    """All of docs/rules.md."""
    rows = [
        f"| [`{rule.name}`](#{rule.name}) | {rule.severity} | {_fix_kinds(rule)} | {rule.summary} |"
        for rule in RULES.values()
    ]
    intro = (
        "`kbcheck rule NAME` prints any one of these, and `kbcheck rule --all` this page. In the examples, "
        '"Good" shows only the files that differ from "Bad".'
    )
    table = "\n".join(["| Rule | Default | Fix | Reports |", "|---|---|---|---|", *rows])
    return "\n".join([f"# Rules\n\n{intro}\n\n{table}\n", *(manual(rule, 2) for rule in RULES.values())])


def _fix_kinds(rule: Rule) -> str:
    return ", ".join(kind.lower() for kind in ("Safe", "Unsafe") if kind in rule.fix)


def _files(files: Mapping[str, str | None]) -> Iterator[str]:
    for path, text in files.items():
        if not text:
            yield f"`{path}` is {'deleted' if text is None else 'empty'}."
        else:
            fence = "````" if "```" in text else "```"
            yield f"`{path}`\n{fence}{_LANGUAGES.get(path.rpartition('.')[2], 'text')}\n{text}{fence}"
