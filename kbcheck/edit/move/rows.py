"""The rows that keep kb's judgments with the documents that a move renames or edits."""

from kbcheck.edit.move.sides import Sides
from kbcheck.edit.writes import Rewrite
from kbcheck.errors import KbcheckError
from kbcheck.kb.log import STATE_LOG
from kbcheck.kb.rows import Row
from kbcheck.kb.verdicts import kb_wrote
from kbcheck.system.paths import folder_of
from kbcheck.topics.topic import Topic
from kbcheck.vault.vault import Vault


def with_row(
    sides: Sides, final: Vault, old_path: str, rewrite: Rewrite, now: str, *, has_new_text: bool
) -> Rewrite:
    """A document with no row gets none, and a key that kb did not write does not become kb's."""
    old, new = sides.before.record(old_path), final.record(rewrite.path)
    topic = final.catalog.topic_of(rewrite.path)
    row = _row(sides, sides.before, old_path)
    if not (
        old
        and new
        and topic
        and topic.policy.keeps_state_log
        and folder_of(topic.log_path) in final.catalog.folders
    ):
        return rewrite
    _require_log(sides, final, topic)
    relative = topic.relative(rewrite.path)
    stored = final.index(topic).log.row(relative)
    # If OLD was moved earlier, its row may have followed it already.
    if stored and sides.request.is_gone and (row is None or _is_better(stored, row, old.body_hash)):
        row = stored
    if row is None:
        return rewrite
    # kb has not judged the text that a merge adds.
    judged = old.body_hash if has_new_text else new.body_hash
    carried = row.pinned().carried(old.body_hash, judged)
    written = {key: new.owned[key].lstrip("+") for key in new.owned if kb_wrote(old.owned, row, key)}
    carried = carried._replace(
        path=relative,
        body_hash=judged if row.body_hash == old.body_hash else row.body_hash,
        written=carried.written | written if written else carried.written,
    )
    if stored and carried._replace(updated=stored.updated) == stored.pinned():
        return rewrite
    return rewrite._replace(topic_root=topic.root, row=carried._replace(updated=now), replaces=stored)


def _is_better(row: Row, other: Row, body: str) -> bool:
    return (row.body_hash == body, row.updated) >= (other.body_hash == body, other.updated)


def _row(sides: Sides, vault: Vault, path: str) -> Row | None:
    """Also that of a quarantined or excluded document, which kb picks up again when it is let back in."""
    topic, record = vault.catalog.topic_of(path), vault.record(path)
    if not (topic and record and topic.policy.keeps_state_log):
        return None
    _require_log(sides, vault, topic)
    return vault.index(topic).log.row(topic.relative(path)) or vault.row(topic, path, record)


def _require_log(sides: Sides, vault: Vault, topic: Topic) -> None:
    log = sides.shown(topic.root + STATE_LOG)
    if vault.tree.is_unknown(topic.log_path) or topic.log_path in vault.tree.symlinks:
        raise KbcheckError(
            f"{log}: kbcheck does not write through a symlink, so no row could follow the move"
        )
    if not vault.index(topic).log.is_readable:
        raise KbcheckError(
            f"{log}: it cannot be read, so no row could follow the move; run `kbcheck` to see why"
        )
