"""`kbcheck-ignore`: silencing findings from a document's frontmatter."""

from collections.abc import Collection

from kbcheck.errors import did_you_mean
from kbcheck.rules.base.finding import NOTICE, Finding, Rule, shortened
from kbcheck.rules.base.page import Family, Page
from kbcheck.text.chars import fold

UNUSED_IGNORE = Rule(
    "unused-ignore",
    NOTICE,
    "An entry of `kbcheck-ignore` silences nothing.",
    "It would hide the next real finding. An entry is a rule's name, or `rule:subject`. It stands in the "
    "frontmatter because a comment in the body would make kb's judgment stale. `subject` is the entry.",
    bad={"wiki/Hive.md": "---\nkbcheck-ignore: [dead-link]\n---\nA box.\n"},
    good={"wiki/Hive.md": "A box.\n"},
)


def silence(
    page: Page, findings: list[Finding], known: Collection[str], untested: Collection[str]
) -> list[Finding]:
    """The findings that are left, and one for each idle entry. Rules in `untested` could not run here."""
    present = {(finding.rule, "") for finding in findings}
    present |= {(finding.rule, _subject(finding)) for finding in findings}
    entries = set()
    idle = []
    for entry, span in page.record.ignores:
        rule, _, subject = entry.partition(":")
        entries.add(key := (rule.strip(), fold(subject.strip())))
        if key not in present and key[0] not in untested and key[0] != UNUSED_IGNORE.name:
            cause = (
                "silences nothing" if key[0] in known else f"names no rule{did_you_mean(key[0][:50], known)}"
            )
            message = f"`{shortened(entry)}` {cause}"
            idle.append(
                Finding(UNUSED_IGNORE.name, NOTICE, page.path, span, message, "remove the entry", entry)
            )
    return [
        finding
        for finding in findings + idle
        if (finding.rule, "") not in entries and (finding.rule, _subject(finding)) not in entries
    ]


def _subject(finding: Finding) -> str:
    return fold((finding.subject or "").strip())


FAMILY = Family((UNUSED_IGNORE,))
