"""A `topic.yaml` that kb cannot use."""

from collections.abc import Iterator

from kbcheck.rules.base.finding import ERROR, Problem, shortened
from kbcheck.rules.base.rule import Rule
from kbcheck.rules.base.topic_view import TopicView


class InvalidSettings(Rule):
    name = "invalid-settings"
    severity = ERROR
    summary = "`topic.yaml` does not parse, or holds a value that kb refuses."
    why = "`kb classify` stops at it. Like `kb lint`, kbcheck goes on with no contract and no excludes."
    bad = {"topic.yaml": "decisions:\n  relevance: false\n", "raw/notes.md": "Field notes.\n"}
    good = {"topic.yaml": "decisions:\n  relevance: off\n"}
    reads = ()

    def check_topic(self, view: TopicView) -> Iterator[Problem]:
        settings = view.topic.settings
        if settings.error:
            yield Problem(
                (settings.error_line, 1, settings.error_line, 1),
                f"kb cannot use this file: {shortened(settings.error, 200)}",
                "correct it; until then the topic has no contract and no excludes",
                path=view.topic.settings_path,
            )
