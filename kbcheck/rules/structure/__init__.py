"""Rules about how the pages fit together."""
