"""Which entries of `kbcheck-ignore` silence which findings."""

from kbcheck.rules.base.finding import Finding
from kbcheck.text.chars import fold


def entry_key(entry: str) -> tuple[str, str]:
    rule, _, subject = entry.partition(":")
    return rule.strip(), fold(subject.strip())


def silencing_keys(finding: Finding) -> tuple[tuple[str, str], tuple[str, str]]:
    return (finding.rule, ""), (finding.rule, fold((finding.subject or "").strip()))
