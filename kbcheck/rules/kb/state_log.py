"""A state log that kb cannot read."""

from collections.abc import Iterator

from kbcheck.kb.log import STATE_LOG, repaired
from kbcheck.rules.base import reads
from kbcheck.rules.base.actions import Fix, RepairLog
from kbcheck.rules.base.examples import state_log
from kbcheck.rules.base.finding import ERROR, WARNING, Problem, shortened
from kbcheck.rules.base.rule import KbRule
from kbcheck.rules.base.topic_view import TopicView

_ROW = state_log("raw/notes.md", "Field notes.\n")[STATE_LOG]
_MENDABLE = ("torn tail", "byte order mark", "merge marker")
_MESSAGES = {
    "torn tail": "the last line is unfinished (a torn tail): {}",
    "stray byte": "kb misreads a path: {}",
    "byte order mark": "a byte order mark makes the log unreadable to kb",
    "merge marker": "a merge marker makes the log unreadable to kb",
}


class StateLog(KbRule):
    name = "state-log"
    severity = ERROR
    summary = "`.decisions/state.jsonl` has a line that kb cannot read."
    why = (
        "One merge marker, byte order mark or malformed row makes the whole log unreadable, and the rules that need "
        "it are off until it is mended. A torn tail, the unfinished last line of a write that was cut off, is a "
        "warning, since kb reads past it. `reason` names the flaw."
    )
    bad = {STATE_LOG: f"<<<<<<< HEAD\n{_ROW}=======\n>>>>>>> main\n", "raw/notes.md": "Field notes.\n"}
    good = {STATE_LOG: _ROW}
    fix = (
        "Safe: cuts a torn tail, drops a byte order mark, and settles merge markers by keeping both sides' rows, "
        "the newest last. A malformed row is never removed."
    )
    reads = (reads.LOG, reads.TOPIC, reads.ADVICE)

    def check_topic(self, view: TopicView) -> Iterator[Problem]:
        topic, flaw = view.topic, view.log_flaw
        if flaw is None:
            return
        fixable = (
            view.advises and flaw.reason in _MENDABLE and repaired(view.read(topic.log_path)) is not None
        )
        yield Problem(
            (flaw.line, 1, flaw.line, 1),
            _MESSAGES.get(flaw.reason, "kb cannot read the log: {}").format(shortened(flaw.detail, 200)),
            "run `kbcheck --fix`" if fixable else "correct it, or restore the log from git",
            reason=flaw.reason,
            severity=ERROR if flaw.is_fatal else WARNING,
            path=topic.log_path,
            fixes=(Fix(RepairLog(topic.root), is_safe=True),) if fixable else (),
        )
