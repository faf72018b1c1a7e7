"""`kbcheck-ignore`: silencing findings from a document's frontmatter."""

from collections.abc import Iterator, Mapping, Sequence

from kbcheck.errors import did_you_mean
from kbcheck.rules.base import reads
from kbcheck.rules.base.finding import NOTICE, Finding, Problem, shortened
from kbcheck.rules.base.ignores import entry_key, silencing_keys
from kbcheck.rules.base.page import Page
from kbcheck.rules.base.rule import Rule


class UnusedIgnore(Rule):
    name = "unused-ignore"
    severity = NOTICE
    summary = "An entry of `kbcheck-ignore` silences nothing."
    why = (
        "It would hide the next real finding. An entry is a rule's name, or `rule:subject`. It stands in the "
        "frontmatter because a comment in the body would make kb's judgment stale. `subject` is the entry."
    )
    bad = {"wiki/Hive.md": "---\nkbcheck-ignore: [dead-link]\n---\nA box.\n"}
    good = {"wiki/Hive.md": "A box.\n"}
    reads = (reads.FRONTMATTER, reads.FINDINGS)

    def check_findings(
        self, page: Page, findings: Sequence[Finding], tested: Mapping[str, bool]
    ) -> Iterator[Problem]:
        present = {key for finding in findings for key in silencing_keys(finding)}
        for entry, span in page.record.ignores:
            key = entry_key(entry)
            rule = key[0]
            if key not in present and tested.get(rule, True) and rule != self.name:
                cause = (
                    "silences nothing"
                    if rule in tested
                    else f"names no rule{did_you_mean(rule[:50], tested)}"
                )
                yield Problem(span, f"`{shortened(entry)}` {cause}", "remove the entry", subject=entry)
