"""kbcheck's own settings."""

from kbcheck.config.reader import parse_config, read_toml
from kbcheck.config.settings import (
    CONFIG_NAMES,
    DIALECTS,
    FAIL_LEVELS,
    LAYOUTS,
    LINK_SPELLINGS,
    ROLE_SETTINGS,
    SEVERITIES,
    Config,
    Pack,
    PageRules,
    Patterns,
)

__all__ = [
    "CONFIG_NAMES",
    "DIALECTS",
    "FAIL_LEVELS",
    "LAYOUTS",
    "LINK_SPELLINGS",
    "ROLE_SETTINGS",
    "SEVERITIES",
    "Config",
    "Pack",
    "PageRules",
    "Patterns",
    "parse_config",
    "read_toml",
]
