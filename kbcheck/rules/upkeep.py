"""Steps of kb's workflow that are waiting for a person."""

from collections.abc import Iterator

from kbcheck.kb.review import REVIEW_LOG, PendingItem
from kbcheck.pages.record import NO_CRITERION, OFF_TOPIC
from kbcheck.pages.roles import ARTICLE, SOURCE
from kbcheck.rules.base.finding import NOTICE, WARNING, Finding, Rule, plural, shortened
from kbcheck.rules.base.page import Context, Family, Page
from kbcheck.rules.examples import ADOPTED_TOPIC, KB_TOPIC
from kbcheck.text.spans import FILE_START
from kbcheck.topics.topic import Topic

_ITEM = '{{"id":"rv-0123456789","queue":"gate","subject":"raw/notes.md","status":"{}"}}\n'

OFF_TOPIC_KEPT = Rule(
    "off-topic-kept",
    WARNING,
    "A source that kb judged off topic has not been quarantined.",
    "It still feeds articles and searches. Either the source should go, or the contract should cover it.",
    bad={**KB_TOPIC, "raw/wasps.md": "---\nrelevance: off_topic\n---\nWasps.\n"},
    good={"raw/wasps.md": "---\nrelevance: off_topic\ntriage: quarantined\n---\nWasps.\n"},
)
CRITERION_MISSING = Rule(
    "criterion-missing",
    WARNING,
    "An article has no `criterion`.",
    "kb files sources under an article by asking whether they meet its criterion. Stubs need one too. Needs a "
    "topic that has adopted kb's decisions.",
    bad={**ADOPTED_TOPIC, "wiki/concepts/Hive.md": "A box.\n"},
    good={"wiki/concepts/Hive.md": "---\ncriterion: The document is about hives.\n---\nA box.\n"},
)
TOPIC_SETUP = Rule(
    "topic-setup",
    WARNING,
    "A kb topic lacks an accepted contract or any article, or has a draft contract waiting.",
    "Without a contract kb cannot judge relevance, and without articles it has no concepts to file sources under. "
    "`reason` is `contract-missing`, `vocabulary-missing` or `contract-draft-pending`; the last is a notice.",
    bad={
        "topic.yaml": ADOPTED_TOPIC["topic.yaml"].replace("contract", "contract_draft"),
        "wiki/concepts/Hive.md": "A box.\n",
    },
    good=ADOPTED_TOPIC,
)
PENDING_REVIEW = Rule(
    "pending-review",
    NOTICE,
    "Items are waiting in kb's review queues.",
    "kb does not act on what it is unsure of until a person decides. There is one notice for each queue, with the "
    "queue as `subject`, and one warning for each contradiction, with the item's id.",
    bad={REVIEW_LOG: _ITEM.format("pending"), "raw/notes.md": "Field notes.\n"},
    good={REVIEW_LOG: _ITEM.format("accepted")},
)


def check_page(page: Page) -> Iterator[Finding]:
    record = page.record
    if OFF_TOPIC in record.traits and record.role == SOURCE:
        span = record.key_spans.get("relevance", FILE_START)
        advice = "quarantine or delete it, or widen the contract"
        yield Finding(
            OFF_TOPIC_KEPT.name, WARNING, page.path, span, "judged off topic, but not quarantined", advice
        )
    if NO_CRITERION in record.traits and record.role == ARTICLE and page.topic.adopted:
        advice = "add a `criterion`: one sentence that says which documents belong under the article"
        yield Finding(
            CRITERION_MISSING.name, WARNING, page.path, FILE_START, "the article has no `criterion`", advice
        )


def check_topic(context: Context, topic: Topic) -> Iterator[Finding]:
    if topic.is_kb:
        yield from _setup(context, topic)
        yield from _reviews(topic, context.vault.reviews(topic).pending)


def _setup(context: Context, topic: Topic) -> Iterator[Finding]:
    settings, roles = topic.settings, context.vault.index(topic).roles
    places = (topic.settings_path, f"{topic.root}CLAUDE.md", topic.log_path)
    path = next((place for place in places if place in context.vault.tree.files), topic.settings_path)

    def finding(reason: str, severity: str, line: int, message: str, advice: str) -> Finding:
        return Finding(TOPIC_SETUP.name, severity, path, (line, 1, line, 1), message, advice, reason=reason)

    if settings.draft_line:
        advice = "review it, and make it the `contract`"
        yield finding(
            "contract-draft-pending", NOTICE, settings.draft_line, "a draft contract is waiting", advice
        )
    if not (topic.adopted and roles.get(SOURCE)):
        return
    if not (settings.contract_hash or settings.relevance == "off" or settings.error):
        objection = shortened(settings.contract_objection)
        message = (
            f"kb does not accept the contract: {objection}" if objection else "the topic has no contract"
        )
        advice = "give topic.yaml a `contract` with a `purpose` and `core`, or set `decisions.relevance: off`"
        yield finding("contract-missing", WARNING, settings.contract_line, message, advice)
    if not roles.get(ARTICLE):
        message = "the topic has sources but no article to file them under"
        yield finding("vocabulary-missing", WARNING, 1, message, "add articles or stubs under wiki/concepts/")


def _reviews(topic: Topic, pending: list[PendingItem]) -> Iterator[Finding]:
    path, advice = topic.root + REVIEW_LOG, "decide with `kb review`"
    queues: dict[str, list[PendingItem]] = {}
    for item in pending:
        if item.queue == "contradiction":
            message = f"{shortened(item.subject)} may contradict {shortened(item.target) or 'an article'}"
            span = item.line, 1, item.line, 1
            yield Finding(PENDING_REVIEW.name, WARNING, path, span, message, advice, item.id, "contradiction")
        else:
            queues.setdefault(item.queue, []).append(item)
    for queue, items in queues.items():
        kind = f"{queue}-pending" if queue in ("recapture", "remove") else "pending-review"
        message = f"{plural(len(items), 'item')} waiting in the `{shortened(queue)}` queue"
        yield Finding(
            PENDING_REVIEW.name,
            NOTICE,
            path,
            (items[0].line, 1, items[0].line, 1),
            message,
            advice,
            queue,
            kind,
        )


FAMILY = Family((OFF_TOPIC_KEPT, CRITERION_MISSING, TOPIC_SETUP, PENDING_REVIEW), check_page, check_topic)
