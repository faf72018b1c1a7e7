"""One document's bytes to its record. Pure."""
