"""Paths, reading and replacing files, locks, workers and the cache file. Knows no wiki."""
