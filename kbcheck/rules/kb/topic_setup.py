"""Steps of setting a kb topic up that are waiting for a person."""

from collections.abc import Iterator

from kbcheck.pages.roles import ARTICLE, SOURCE
from kbcheck.rules.base import reads
from kbcheck.rules.base.examples import ADOPTED_TOPIC
from kbcheck.rules.base.finding import NOTICE, WARNING, Problem, shortened
from kbcheck.rules.base.rule import KbRule
from kbcheck.rules.base.topic_view import TopicView
from kbcheck.rules.kb.commands import topic_argument


class TopicSetup(KbRule):
    name = "topic-setup"
    severity = WARNING
    summary = "A kb topic lacks an accepted contract or any article, or has a draft contract waiting."
    why = (
        "Without a contract kb cannot judge relevance, and without articles it has no concepts to file sources under. "
        "`reason` is `contract-missing`, `vocabulary-missing` or `contract-draft-pending`; the last is a notice."
    )
    bad = {
        "topic.yaml": ADOPTED_TOPIC["topic.yaml"].replace("contract", "contract_draft"),
        "wiki/concepts/Hive.md": "A box.\n",
    }
    good = ADOPTED_TOPIC
    reads = (reads.SETTINGS, reads.TOPIC)

    def check_topic(self, view: TopicView) -> Iterator[Problem]:
        topic = view.topic
        settings, name = topic.settings, topic_argument(topic)
        places = (topic.settings_path, f"{topic.root}CLAUDE.md", topic.log_path)
        path = next(filter(view.has_file, places), topic.settings_path)

        def problem(reason: str, line: int, message: str, advice: str) -> Problem:
            return Problem((line, 1, line, 1), message, advice, reason=reason, path=path)

        if settings.draft_line:
            advice = f"review it, and run `kb topic contract {name} --accept`"
            draft = problem(
                "contract-draft-pending", settings.draft_line, "a draft contract is waiting", advice
            )
            yield draft._replace(severity=NOTICE)
        if not (topic.adopted and view.count(SOURCE)):
            return
        if not (settings.contract_hash or settings.relevance == "off" or settings.error):
            objection = shortened(settings.contract_objection)
            message = (
                f"kb does not accept the contract: {objection}" if objection else "the topic has no contract"
            )
            advice = (
                f"run `kb topic contract {name} --draft`, then `kb topic contract {name} --accept`; "
                "or set `decisions.relevance: off`"
            )
            yield problem("contract-missing", settings.contract_line, message, advice)
        if not view.count(ARTICLE):
            message = "the topic has sources but no article to file them under"
            yield problem("vocabulary-missing", 1, message, f"run `kb topic vocabulary {name} --draft`")
