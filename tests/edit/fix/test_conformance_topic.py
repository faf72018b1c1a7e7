"""Fixes on the topic that kb itself wrote."""

from kbcheck.kb import documents
from kbcheck.kb.keys import OWNED_KEYS
from kbcheck.kb.log import STATE_LOG
from kbcheck.text.decoding import decode
from kbcheck.text.links import flatten
from tests.edit.fix.vaults import UNSAFE, changed_by_fix
from tests.support import GOLDEN

TOPIC = GOLDEN / "kb/topic"


def verdicts(folder):
    return [folder.found(rule, fields=("path", "reason")) for rule in ("stale-judgment", "unclassified")]


def without_owned_keys(data):
    kept, is_owned = [], False
    for line in data[: documents.split(data).body_start].splitlines(keepends=True):
        if not line.startswith((b" ", b"- ")):
            is_owned = line.partition(b":")[0].decode() in OWNED_KEYS
        if not is_owned and line.strip() != b"---":
            kept.append(line)
    return kept, documents.body_of(data)


def test_safe_fixes_change_only_owned_keys_and_the_log(folder):
    before, stale = folder.copy(TOPIC).files(), verdicts(folder)
    changed = changed_by_fix(folder)
    after = folder.files()
    assert STATE_LOG in changed
    assert len(changed) > 1
    assert after[STATE_LOG].startswith(before[STATE_LOG].rpartition(b"\n")[0])
    for path in set(changed) - {STATE_LOG}:
        assert without_owned_keys(after[path]) == without_owned_keys(before[path])
    assert all(stale)
    assert verdicts(folder) == stale


def test_unsafe_fixes_keep_the_prose_and_the_verdicts(folder):
    before, stale = folder.copy(TOPIC).files(), verdicts(folder)
    changed = set(changed_by_fix(folder, *UNSAFE)) - {STATE_LOG}
    after = folder.files()
    assert changed
    for path in changed:
        old, new = (flatten(decode(documents.body_of(side[path]))) for side in (before, after))
        assert old == new
    assert verdicts(folder) == stale
