"""The questions that rules and searches may ask, and the session that answers them."""
