"""All that changes a wiki: fixes and moves."""
