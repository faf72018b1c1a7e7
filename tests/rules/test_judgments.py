import pytest

from kbcheck.kb.verdicts import BANK_VERSIONS, SOURCE_BANKS
from tests.support import CONTRACT, source

CURRENT = {bank: BANK_VERSIONS[bank] for bank in SOURCE_BANKS}


def verdicts(folder, **row):
    folder.write({"topic.yaml": CONTRACT, "raw/a.md": source("A.\n")}).judge("raw/a.md", **row)
    return folder.found(None, "--select", "unclassified,stale-judgment", fields=("rule", "reason"))


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ({}, None),
        ({"banks": {**CURRENT, "classify": "2027-01-01.1"}}, None),
        ({"banks": {**CURRENT, "classify": "2026-09-24.10"}}, None),
        ({"banks": {**CURRENT, "quality": "2026-09-23.7"}}, ("stale-judgment", "question bank changed")),
        ({"banks": {"classify": CURRENT["classify"]}}, ("unclassified", "not classified")),
        ({"bank_body": {"relevance": "0" * 64}}, ("stale-judgment", "body changed")),
        ({"bank_contract": {"relevance": ""}}, ("stale-judgment", "contract changed")),
        ({"banks": {**CURRENT, "link": "2026-01-01.1"}, "bank_body": {"link": "0" * 64}}, None),
    ],
)
def test_each_bank_counts(folder, row, expected):
    assert verdicts(folder, **row) == ([expected] if expected else [])


def test_a_configured_bank_version_makes_older_judgments_stale(folder):
    folder.write({"kbcheck.toml": '[bank-versions]\nconcept = "2027-01-01.1"\n'})
    assert verdicts(folder) == [("stale-judgment", "question bank changed")]


def test_a_locked_file_stays_a_notice_whatever_the_configuration(folder):
    folder.write(
        {"topic.yaml": CONTRACT, "raw/a.md": source("A.\n", "locked: true\n"), "raw/b.md": source("B.\n")}
    )
    folder.write({"kbcheck.toml": '[severity]\nunclassified = "error"\n'})
    assert folder.found("unclassified", fields="severity") == ["notice", "error"]


def test_outside_kb_topics_summary_and_quality_are_the_users(folder):
    folder.write(
        {"wiki/index.md": "[[a]]\n", "wiki/a.md": "---\nquality: reference\nsummary: [x]\n---\nA.\n"}
    )
    assert folder.findings() == []
