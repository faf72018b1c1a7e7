"""What each layout decides about how its pages are read, checked and written."""

from typing import NamedTuple


class Policy(NamedTuple):
    reads_like_kb: bool = False
    """Frontmatter, titles, bodies and links are taken from a file as kb takes them, quirks included."""
    has_fixed_folders: bool = False
    """Sources are in `raw/` and articles in `wiki/concepts/`. No role is told from a name or from contents."""
    has_fixed_keys: bool = False
    """kb's schema says which keys a page has, and what `sources`, `concepts` and `related` hold."""
    keeps_state_log: bool = False
    """Each judgment is a row of a log, which a fix or a move must keep in step."""
    edits_sources: bool = False
    """Sources get frontmatter and links. Otherwise they stay as captured, and only citations show their use."""
    checks_source_links: bool = False
    excuses_links: bool = True
    """A link may be meant to reach nothing here: an example, a label, a file that is kept elsewhere."""
    has_page_per_subject: bool = True
    """A title names one subject in the whole topic. Among notes it may mean another in each folder."""
    dead_link: str = "error"
    """The severity of a link that surely reaches nothing."""
    missing_source: str = "warning"
    mentions: str = "likely"
    """The default of the setting."""


KB = Policy(
    reads_like_kb=True,
    has_fixed_folders=True,
    has_fixed_keys=True,
    keeps_state_log=True,
    edits_sources=True,
    checks_source_links=True,
    excuses_links=False,
    missing_source="error",
    mentions="all",
)
WIKI = Policy()
NOTES = Policy(has_page_per_subject=False, dead_link="warning")

POLICIES = {"kb": KB, "wiki": WIKI, "notes": NOTES}
