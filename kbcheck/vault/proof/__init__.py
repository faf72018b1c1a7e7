"""The proof that the file which a link reached was renamed."""
