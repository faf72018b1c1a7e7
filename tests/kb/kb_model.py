"""What kb does and kbcheck never has to, put together from kbcheck's parts so that whole cases can be run."""

from kbcheck.kb import documents, globs, log, statuses, writer
from kbcheck.kb.hashes import body_hash, value_hash
from kbcheck.kb.rows import Row
from kbcheck.text.chars import trim


def matches_strictly(glob, path):
    path = trim(path).replace("\\", "/").removeprefix("./")
    return bool(path) and globs.is_strictly_valid(glob) and globs.matches_segments(trim(glob), path)


def lookup(rows, path, body, is_gone):
    if path in rows:
        return rows[path]
    return rows.get(log.renamed_from((row.path for row in rows.values() if row.body_hash == body), is_gone))


def write(case, data, loaded_body, row):
    """kb's result, the file's new bytes, and its row if the write got that far."""
    result = {"status": statuses.UNCHANGED, "written": [], "skipped_user_keys": [], "body_written": False}
    row = (row or Row(case["path"])).pinned()._replace(path=case["path"])
    done = writer.write_keys(data, row, case["updates"])
    before = documents.parse(data)
    if documents.is_locked(before.values.get("locked")):
        return result | {"status": statuses.SKIPPED_LOCKED}, done.data, None
    if body_hash(before.body) != loaded_body:
        return result | {"status": statuses.SKIPPED_CHANGED}, data, None
    body = before.body if case["new_body"] is None else case["new_body"].encode()
    edited = done.data.removesuffix(before.body) + body
    result = {
        "status": statuses.UNCHANGED if edited == data else statuses.WRITTEN,
        "written": list(done.written),
        "skipped_user_keys": list(done.user_keys),
        "body_written": body != before.body,
    }
    return result, edited, _next_row(row, before.body, documents.parse(edited), case, done)


def _next_row(row, old_body, after, case, done):
    meta = case["meta"]
    stamp, new_hash = body_hash(old_body), body_hash(after.body)
    if stamp != new_hash and documents.same_prose(old_body, after.body):
        row, stamp = row.carried(stamp, new_hash), new_hash
    contract, banks = meta.get("contract") or row.contract, meta.get("banks") or {}
    kept = [key for key, value in case["updates"].items() if value is not None and key not in done.user_keys]
    hashes = {key: value_hash(after.values[key]) for key in done.written if key in after.values}

    def without_deleted(entries):
        return {key: value for key, value in entries.items() if key in hashes or key not in done.written}

    return row._replace(
        body_hash=new_hash,
        contract=contract,
        banks={**row.banks, **banks},
        written=without_deleted(row.written | hashes),
        bank_body=row.bank_body | dict.fromkeys(banks, stamp),
        bank_contract=row.bank_contract | dict.fromkeys(banks, contract),
        written_body=without_deleted(row.written_body | dict.fromkeys(kept, stamp)),
        facts={name: value for name, value in {**row.facts, **(meta.get("facts") or {})}.items() if value},
    )
