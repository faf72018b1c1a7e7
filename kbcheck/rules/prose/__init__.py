"""Rules about what a page says."""
