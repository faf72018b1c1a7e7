import tomllib

import pytest

from kbcheck.config import parse_config
from kbcheck.setup.inferring.toml_text import Setting, with_setting

SETTINGS = (
    Setting(("link-spelling",), ["hyphens"], ["Seen."]),
    Setting(("roles", "sources"), ["/web/"]),
    Setting(("roles", "unchecked"), ["/forms/"]),
    Setting(("pages",), {"paths": ["wiki/"], "values": {"type": ["a"]}}),
)
OWN = [
    "",
    "# Only a comment",
    '\ufeff[severity]\norphan = "off"',
    'ignore = ["orphan"]  # mine\r\n\r\n# About severity\r\n[severity]\r\norphan = "off"\r\n',
    'ignore-terms = ["""\n[severity]\n"""]\n[roles]\nhubs = ["a"]\n[[pages]]\nrequired = ["x"]\n',
    'roles.hubs = ["a"]\n',
    '[tool.kbcheck]\nignore = ["orphan"]\n',
]
SHARED = [
    '[project]\nname = "x"\n\n[tool.kbcheck]\nignore = ["orphan"]\n\n[tool.other]\nx = nan\ny = [\n[1],\n]\n',
    '[tool.kbcheck.severity]\norphan = "off"\n[tool.other]\n',
    '[ tool . "kbcheck" ] # mine\n[tool.kbcheck.roles]\nhubs = ["a"]',
]


@pytest.mark.parametrize("old", OWN + SHARED)
def test_settings_join_a_file_that_keeps_every_line(old):
    name, text = "pyproject.toml" if old in SHARED else "kbcheck.toml", old
    for setting in SETTINGS:
        text = with_setting(text, setting, is_shared=old in SHARED).text
    config = parse_config(text.encode(), name, "")
    assert (config.link_spelling, config.roles["sources"], config.roles["unchecked"]) == (
        ("hyphens",),
        ("/web/",),
        ("/forms/",),
    )
    assert config.pages[-1].values == {"type": ("a",)}
    remaining = iter(text.removeprefix("\ufeff").splitlines())
    assert all(line in remaining for line in old.removeprefix("\ufeff").splitlines())
    assert text.startswith("\ufeff") == old.startswith("\ufeff")
    assert text.count("\r\n") == (text.count("\n") if "\r" in old else 0)


def test_a_comment_stays_with_its_table():
    new = with_setting("# Why\n[severity]\n", SETTINGS[0], is_shared=False).text
    assert new == '# Seen.\nlink-spelling = ["hyphens"]\n\n# Why\n[severity]\n'


@pytest.mark.parametrize("old", ["roles = { hubs = [] }\n", "[roles]\nsources = []\n"])
def test_what_cannot_be_added_is_not(old):
    assert with_setting(old, SETTINGS[1], is_shared=False) is None


@pytest.mark.parametrize("text", ['"\\', "a\nb = 1\r", "\x7f\x1b\u2028\U000e0001", "蜂 " * 90])
def test_document_text_stays_text(text):
    value = {text: [text, "b"], "c": [text]}
    new = with_setting("", Setting(("pages",), {"values": value}, [text]), is_shared=False).text
    assert tomllib.loads(new) == {"pages": [{"values": value}]}
