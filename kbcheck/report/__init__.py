"""A report as text, JSON, annotations and the rest. Document text stays text in all of them."""
