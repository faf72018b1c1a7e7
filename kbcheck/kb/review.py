"""What people decided, from `review.jsonl` and `labels.jsonl`. Like kb, this skips malformed lines."""

from collections.abc import Iterator
from typing import NamedTuple

from kbcheck.kb.rows import decode_object
from kbcheck.text.decoding import BOM

REVIEW_LOG = ".decisions/review.jsonl"
LABELS_LOG = ".decisions/labels.jsonl"


class PendingItem(NamedTuple):
    line: int
    id: str
    queue: str
    subject: str
    target: str


class Reviews(NamedTuple):
    pending: list[PendingItem]
    rejected_links: set[tuple[str, str]]
    """The document and the article, for each link to which a person said no."""


def read_reviews(review_log: bytes, labels_log: bytes) -> Reviews:
    items = {fields["id"]: (line, fields) for line, fields in _records(review_log) if fields.get("id")}
    pending = []
    verdicts = {}
    for line, fields in items.values():
        queue, subject, target = (fields.get(name, "") for name in ("queue", "subject", "target"))
        if fields.get("status") == "pending":
            pending.append(PendingItem(line, fields["id"], queue, subject, target))
        refusal = "accepted" if fields.get("question", "").startswith("demote:") else "rejected"
        if queue == "link" and fields.get("status") == refusal:
            verdicts[subject, target, fields.get("purpose")] = "negative"
    for _, fields in _records(labels_log):
        if fields.get("purpose") in ("mention", "link"):
            verdicts[fields.get("subject", ""), fields.get("target", ""), fields["purpose"]] = fields.get(
                "verdict", ""
            )
    rejected = {
        (subject, target) for (subject, target, _), verdict in verdicts.items() if verdict == "negative"
    }
    return Reviews(sorted(pending), rejected)


def _records(data: bytes) -> Iterator[tuple[int, dict[str, str]]]:
    for number, line in enumerate(data.removeprefix(BOM).split(b"\n"), 1):
        try:
            fields = decode_object(line.decode(errors="replace"))
        except ValueError:
            continue
        yield number, {name.lower(): value for name, value in fields.items() if isinstance(value, str)}
