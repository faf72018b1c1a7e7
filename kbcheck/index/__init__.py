"""A topic's records, postings and log, and their storage."""
