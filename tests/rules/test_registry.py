import pytest

from kbcheck.rules.registry import RULES


def test_each_rule_is_listed_under_its_name():
    assert [rule.name for rule in RULES.values()] == list(RULES)


def test_a_rule_on_files_outside_topics_is_in_no_narrow_family():
    assert {rule for rule in RULES.values() if rule.has_own("check_file")} <= set(RULES.general())


@pytest.mark.parametrize("rule", RULES.values(), ids=RULES)
def test_a_narrow_family_leaves_out_no_rule_that_applies(rule, folder, monkeypatch):
    """Each rule's own example has the least that makes it apply."""
    applicable, left_out = RULES.applicable, set()

    def watched(topic, asked):
        listed = applicable(topic, ())
        left_out.update(one.name for one in RULES.values() if one.applies(topic) and one not in listed)
        return applicable(topic, asked)

    monkeypatch.setattr(RULES, "applicable", watched)
    files = {path: text for path, text in {**rule.committed, **rule.bad}.items() if text is not None}
    folder.write(files).run("--no-cache")
    assert rule.name not in left_out
