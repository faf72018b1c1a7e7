"""The lists and the history, for programs."""

import json

from kbcheck.health.run import Health
from kbcheck.report.health.headings import first
from kbcheck.text.escaping import inert_json


def render(health: Health, limit: int | None) -> str:
    report = {
        "version": 1,
        "lists": {
            name: [item._asdict() for item in first(items, limit or 0)]
            for name, items in health.lists.items()
        },
        "history": [sample._asdict() for sample in health.history],
    }
    return inert_json(json.dumps(report, indent=2, ensure_ascii=False)) + "\n"
