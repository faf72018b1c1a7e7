"""Pages that a change moves away while it puts another in their place, which git shows as an edit."""

from kbcheck.kb.documents import stem_of
from kbcheck.pages.record import BLANK_BODY
from kbcheck.vault.vault import Vault


def displaced_pages(before: Vault, after: Vault, changed: set[str]) -> dict[str, str]:
    """For each path whose page the change has moved to another path, that path."""
    if len(changed) < 2:
        return {}
    pages = {path: (_page(before, path), _page(after, path)) for path in sorted(changed)}
    arrivals = {new: path for path, (old, new) in pages.items() if new and new != old}
    return {
        path: arrivals[old]
        for path, (old, new) in pages.items()
        if old and new and old in arrivals and old != new
    }


def _page(vault: Vault, path: str) -> str:
    """What tells a page from others wherever it lies: its own title, or else its body. Empty if nothing does."""
    record = vault.record(path)
    if record is None or BLANK_BODY in record.traits:
        return ""
    is_titled = record.title and record.title != stem_of(path)
    return f"{record.role} {record.title}" if is_titled else record.body_hash
