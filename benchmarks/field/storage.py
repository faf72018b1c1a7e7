"""The cache folder, which several work trees may use at once."""

import fcntl
import json
import shutil
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import Any


def digest(*parts: object) -> str:
    return sha256(json.dumps(parts).encode()).hexdigest()[:16]


def made_once(path: Path, make: Callable[[Path], object]) -> Path:
    """Have a file or folder made unless it is there. It appears whole, and a second caller waits for it."""
    if path.exists():
        return path
    path.parent.mkdir(parents=True, exist_ok=True)
    lock, draft = (path.with_name(f".{path.name}.{ending}") for ending in ("lock", "draft"))
    with lock.open("w") as held:
        fcntl.flock(held, fcntl.LOCK_EX)
        if not path.exists():
            shutil.rmtree(draft, ignore_errors=True)
            make(draft)
            draft.rename(path)
    lock.unlink(missing_ok=True)
    return path


def remembered(path: Path, compute: Callable[[], Any]) -> Any:
    return json.loads(made_once(path, lambda draft: draft.write_text(json.dumps(compute()))).read_text())
