"""A move as a patch that `git apply` takes."""

import os

from kbcheck.edit.fix.patch import deleting_patch_for, git_patch_for
from kbcheck.edit.writes import Writes
from kbcheck.kb import log
from kbcheck.kb.rows import Row
from kbcheck.system.files import MAX_LOG_BYTES, read_file, walk
from kbcheck.system.paths import is_markdown, native
from kbcheck.topics.workspace import Workspace


def patch_of(workspace: Workspace, writes: Writes) -> bytes:
    root = workspace.root
    # In a repository, git reads the paths of such a patch from its top wherever it is run.
    shown = (lambda path: path) if workspace.git else workspace.shown
    origins: dict[str, str] = {}
    for old, new in writes.renames:
        files = walk(root, f"{old}/") if os.path.isdir(native(root, old)) else [old]
        origins |= {new + path[len(old) :]: path for path in files}
    contents = {one.path: (one.old, one.new) for one in writes.rewrites if one.old != one.new}
    rows: dict[str, list[Row]] = {}
    for rewrite in writes.rewrites:
        if rewrite.row:
            rows.setdefault(rewrite.topic_root + log.STATE_LOG, []).append(rewrite.row)
    for path, added in rows.items():
        data = read_file(native(root, origins.get(path, path)), MAX_LOG_BYTES)
        stored = data if isinstance(data, bytes) else b""
        kept, tail = log.plan_append(stored, added)
        contents[path] = stored, stored[:kept] + tail
    patches = [
        git_patch_for(shown(origins.get(path, path)), shown(path), *contents.get(path, (b"", b"")))
        for path in sorted({*origins, *contents})
    ]
    if writes.removal:
        path, data = writes.removal
        is_executable = bool(os.stat(native(root, path)).st_mode & 0o100)
        is_binary = b"\0" in data or not (is_markdown(path) or data.decode(errors="ignore").encode() == data)
        git = workspace.git
        blob = git.run_offline("hash-object", "--", path).strip() if git and is_binary else ""
        patches.append(deleting_patch_for(shown(path), data, is_executable=is_executable, binary_id=blob))
    return b"".join(patches)
