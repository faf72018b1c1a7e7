"""Which configuration file each topic's settings go into, and that file as it would become."""

import os
import tomllib
from collections.abc import Mapping
from posixpath import basename
from typing import NamedTuple

from kbcheck.config import CONFIG_NAMES, Config, parse_config
from kbcheck.errors import KbcheckError
from kbcheck.setup.inferring.toml_text import Setting, with_setting
from kbcheck.setup.topic_files import NEW_SEVERITIES
from kbcheck.system.files import read_file
from kbcheck.system.paths import folder_of, folders_up, native
from kbcheck.text.decoding import UnreadableError, encode
from kbcheck.topics.topic import Topic

_OWN_NAME, *_, _SHARED_NAME = CONFIG_NAMES


class ConfigDraft(NamedTuple):
    path: str
    old: bytes | None
    """None for a new file."""
    text: str
    settings: tuple[Setting, ...] = ()
    added: tuple[str, ...] = ()
    """The lines of each setting."""

    @property
    def config(self) -> Config:
        config = parse_config(encode(self.text), self.path, folder_of(self.path))
        assert config
        return config

    def adding(self, setting: Setting) -> "ConfigDraft | None":
        """The file with the setting. None if that is there already, or no line can add it."""
        addition = with_setting(self.text, setting, is_shared=basename(self.path) == _SHARED_NAME)
        if addition is None:
            return None
        return self._replace(
            text=addition.text, settings=(*self.settings, setting), added=(*self.added, addition.lines)
        )


def drafts_for(root: str, topics: list[Topic], planned: Mapping[str, str]) -> dict[ConfigDraft, list[str]]:
    """Each file with the roots of its topics. `planned` has the text of files that are about to be made."""
    drafts: dict[ConfigDraft, list[str]] = {}
    for topic in topics:
        drafts.setdefault(_draft(root, topic, planned, is_alone=len(topics) == 1), []).append(topic.root)
    return drafts


def _draft(root: str, topic: Topic, planned: Mapping[str, str], *, is_alone: bool) -> ConfigDraft:
    """The topic's file. Files are not merged, so it gets its own only where that hides no choice of the user's."""
    config = topic.config
    if not config.name:
        above = (planned.get(folder + _OWN_NAME) for folder in folders_up(topic.root))
        folder = "" if is_alone and not topic.policy.has_fixed_folders else topic.root
        return ConfigDraft(folder + _OWN_NAME, None, next(filter(None, above), NEW_SEVERITIES))
    path = config.folder + basename(config.name)
    severity = config.severity if config.severity == tomllib.loads(NEW_SEVERITIES)["severity"] else {}
    is_from_init = config == Config(
        config.folder, config.name, config.text, safe_fixes=config.safe_fixes, severity=severity
    )
    if is_from_init and not is_alone and config.folder != topic.root and basename(path) != _SHARED_NAME:
        return ConfigDraft(topic.root + _OWN_NAME, None, config.text)
    data = read_file(os.path.realpath(native(root, path)))
    if isinstance(data, UnreadableError):
        raise KbcheckError(f"{config.name}: cannot be read: {data}")
    return ConfigDraft(path, data, data.decode())
