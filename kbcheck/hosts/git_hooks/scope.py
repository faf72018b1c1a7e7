"""What a hook is asked about, which pre-commit and prek say only through the environment."""

import os

from kbcheck.engine.options import Range, Staged


def is_managed() -> bool:
    """Whether pre-commit or prek started this process."""
    return bool(os.environ.get("PRE_COMMIT"))


def given_range() -> Range | None:
    from_ref, to_ref = os.environ.get("PRE_COMMIT_FROM_REF"), os.environ.get("PRE_COMMIT_TO_REF")
    return Range(from_ref, to_ref) if from_ref and to_ref else None


def is_managed_push() -> bool:
    return is_managed() and bool(os.environ.get("PRE_COMMIT_LOCAL_BRANCH"))


def change_at(stage: str) -> Staged | Range | None:
    """None for everything. Nothing tells a hook of `run --all-files`, but only a commit names its index."""
    if not is_managed():
        return None if stage == "manual" else Staged()
    is_committing = stage != "manual" and "GIT_INDEX_FILE" in os.environ
    return given_range() or (Staged() if is_committing else None)
