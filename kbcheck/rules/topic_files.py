"""A kb topic's settings and state log."""

from collections.abc import Iterator

from kbcheck.kb import log
from kbcheck.rules.base.actions import Fix, RepairLog
from kbcheck.rules.base.finding import ERROR, WARNING, Finding, Rule, shortened
from kbcheck.rules.base.page import Context, Family
from kbcheck.rules.examples import state_log
from kbcheck.system.files import MAX_LOG_BYTES
from kbcheck.topics.topic import Topic

_ROW = state_log("raw/notes.md", "Field notes.\n")[log.STATE_LOG]

INVALID_SETTINGS = Rule(
    "invalid-settings",
    ERROR,
    "`topic.yaml` does not parse, or holds a value that kb refuses.",
    "`kb classify` stops at it. Like `kb lint`, kbcheck goes on with no contract and no excludes.",
    bad={"topic.yaml": "decisions:\n  relevance: false\n", "raw/notes.md": "Field notes.\n"},
    good={"topic.yaml": "decisions:\n  relevance: off\n"},
)
STATE_LOG = Rule(
    "state-log",
    ERROR,
    "`.decisions/state.jsonl` has a line that kb cannot read.",
    "One merge marker, byte order mark or malformed row makes the whole log unreadable, and the rules that need "
    "it are off until it is mended. A torn tail, the unfinished last line of a write that was cut off, is a "
    "warning, since kb reads past it. `reason` names the flaw.",
    bad={log.STATE_LOG: f"<<<<<<< HEAD\n{_ROW}=======\n>>>>>>> main\n", "raw/notes.md": "Field notes.\n"},
    good={log.STATE_LOG: _ROW},
    fix="Safe: cuts a torn tail, drops a byte order mark, and settles merge markers by keeping both sides' rows, "
    "the newest last. A malformed row is never removed.",
)

_MENDABLE = ("torn tail", "byte order mark", "merge marker")
_MESSAGES = {
    "torn tail": "the last line is unfinished (a torn tail): {}",
    "stray byte": "kb misreads a path: {}",
    "byte order mark": "a byte order mark makes the log unreadable to kb",
    "merge marker": "a merge marker makes the log unreadable to kb",
}


def check_topic(context: Context, topic: Topic) -> Iterator[Finding]:
    if error := topic.settings.error:
        line = topic.settings.error_line
        message = f"kb cannot use this file: {shortened(error, 200)}"
        advice = "correct it; until then the topic has no contract and no excludes"
        yield Finding(INVALID_SETTINGS.name, ERROR, topic.settings_path, (line, 1, line, 1), message, advice)
    if flaw := context.vault.index(topic).log.header.flaw:
        data = context.vault.tree.read_or_empty(topic.log_path, MAX_LOG_BYTES)
        fixable = context.advises and flaw.reason in _MENDABLE and log.repaired(data) is not None
        yield Finding(
            STATE_LOG.name,
            ERROR if flaw.is_fatal else WARNING,
            topic.log_path,
            (flaw.line, 1, flaw.line, 1),
            _MESSAGES.get(flaw.reason, "kb cannot read the log: {}").format(shortened(flaw.detail, 200)),
            "run `kbcheck --fix`" if fixable else "correct it, or restore the log from git",
            reason=flaw.reason,
            fixes=(Fix(RepairLog(topic.root), is_safe=True),) if fixable else (),
        )


FAMILY = Family((INVALID_SETTINGS, STATE_LOG), check_topic=check_topic)
