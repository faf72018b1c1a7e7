"""What can become of a write."""

WRITTEN = "written"
UNCHANGED = "unchanged"
SKIPPED_LOCKED = "skipped:locked"
SKIPPED_CHANGED = "skipped:changed"
SKIPPED_USER_KEY = "skipped:user-key"
STATUSES = (WRITTEN, UNCHANGED, SKIPPED_LOCKED, SKIPPED_CHANGED, SKIPPED_USER_KEY)
