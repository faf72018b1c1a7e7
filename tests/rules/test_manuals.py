import pytest

from kbcheck.report.manual import rules_page
from kbcheck.rules.registry import RULES
from tests.rules.examples import assert_every_run_sees, assert_no_edit_goes_unseen
from tests.support import GOLDEN, PROJECT


@pytest.mark.parametrize("rule", RULES.values(), ids=RULES)
def test_from_the_good_example_to_the_bad_one_in_staged_warm_and_cold_runs(rule, repo):
    assert_every_run_sees(rule, repo)


@pytest.mark.parametrize("rule", RULES.values(), ids=RULES)
def test_a_rule_offers_a_fix_only_if_its_manual_describes_one(rule, repo):
    offered = (
        {fix for fix in repo.write(rule.bad).found(rule.name, fields="fix") if fix}
        if not rule.committed
        else set()
    )
    assert all(fix.capitalize() in rule.fix for fix in offered)
    assert rule.summary.endswith(".")


@pytest.mark.parametrize("rule", [rule for rule in RULES.values() if rule.has_own("check_page")], ids=repr)
def test_a_rule_declares_all_that_it_reads(rule, repo, monkeypatch):
    assert_no_edit_goes_unseen(rule, repo, monkeypatch)


def test_the_docs_page_is_the_manuals():
    page = (PROJECT / "docs" / "rules.md").read_text(encoding="utf-8")
    assert page == rules_page(), "run `kbcheck rule --all > docs/rules.md`"


def test_every_rule_has_a_golden_case():
    assert {file.stem for file in (GOLDEN / "rules").glob("*.yml")} == set(RULES)


def test_the_command_lists_and_explains(folder):
    assert [line.split()[0] for line in folder.run("rule").out.splitlines()] == list(RULES)
    assert RULES["dead-link"].why in folder.run("rule", "dead-link").out
    assert folder.run("rule", "deadlink") == (
        2,
        "",
        "kbcheck: unknown rule `deadlink`; did you mean `dead-link`?\n",
    )
