"""Rules about Markdown that does not show as it was meant to."""
