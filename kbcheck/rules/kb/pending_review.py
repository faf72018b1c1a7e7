"""Decisions that kb has left to a person."""

from collections.abc import Iterator

from kbcheck.kb.review import REVIEW_LOG, PendingItem
from kbcheck.rules.base import reads
from kbcheck.rules.base.finding import NOTICE, WARNING, Problem, plural, shortened
from kbcheck.rules.base.rule import KbRule
from kbcheck.rules.base.topic_view import TopicView
from kbcheck.rules.kb.commands import topic_argument

_ITEM = '{{"id":"rv-0123456789","queue":"gate","subject":"raw/notes.md","status":"{}"}}\n'


class PendingReview(KbRule):
    name = "pending-review"
    severity = NOTICE
    summary = "Items are waiting in kb's review queues."
    why = (
        "kb does not act on what it is unsure of until a person decides. There is one notice for each queue, with the "
        "queue as `subject`, and one warning for each contradiction, with the item's id."
    )
    bad = {REVIEW_LOG: _ITEM.format("pending"), "raw/notes.md": "Field notes.\n"}
    good = {REVIEW_LOG: _ITEM.format("accepted")}
    reads = (reads.TOPIC,)

    def check_topic(self, view: TopicView) -> Iterator[Problem]:
        path, name = view.topic.root + REVIEW_LOG, topic_argument(view.topic)
        advice = (
            f"list them with `kb review {name}`, and decide with `kb review accept|reject ID --topic {name}`"
        )
        queues: dict[str, list[PendingItem]] = {}
        for item in view.pending_reviews:
            if item.queue == "contradiction":
                message = f"{shortened(item.subject)} may contradict {shortened(item.target) or 'an article'}"
                span = item.line, 1, item.line, 1
                yield Problem(
                    span, message, advice, subject=item.id, reason=item.queue, severity=WARNING, path=path
                )
            else:
                queues.setdefault(item.queue, []).append(item)
        for queue, items in queues.items():
            yield Problem(
                (items[0].line, 1, items[0].line, 1),
                f"{plural(len(items), 'item')} waiting in the `{shortened(queue)}` queue",
                advice,
                subject=queue,
                reason=f"{queue}-pending" if queue in ("recapture", "remove") else "pending-review",
                path=path,
            )
