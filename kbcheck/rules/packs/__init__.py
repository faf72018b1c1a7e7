"""Rules about a configured pack."""
