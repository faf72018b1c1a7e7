"""The advice on how to keep a rule out of a folder."""

import json

from kbcheck.rules.base.topic_view import TopicView


def silencing(view: TopicView, folder: str, rule: str) -> str:
    """Patterns start at the folder of the configuration."""
    key = json.dumps(f"/{folder.removeprefix(view.topic.config.folder) or '*'}", ensure_ascii=False)
    return f'put `{key} = ["{rule}"]` under `[per-path-ignores]` in kbcheck.toml'
