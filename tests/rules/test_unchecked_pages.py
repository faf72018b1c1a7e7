"""A log's links are not checked, and damage to it is."""

import pytest

WIKI = {"wiki/index.md": "[[Hive]]\n", "wiki/Hive.md": "A box.\n", "raw/.keep": ""}
CONFLICT = "<<<<<<< HEAD\n- [[Hive]]\n=======\n- [[Gone]]\n>>>>>>> spring\n"


@pytest.mark.parametrize(
    ("content", "rule"), [(CONFLICT, "conflict-marker"), ("- [[Hive]]\n".encode("utf-16"), "unreadable")]
)
def test_a_damaged_log_is_a_warning_and_a_template_is_left_alone(folder, content, rule):
    folder.write({**WIKI, "wiki/log.md": content, "wiki/templates/page.md": content})
    assert folder.found(None, fields=("path", "rule", "severity")) == [("wiki/log.md", rule, "warning")]
