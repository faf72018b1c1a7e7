"""Resolving and writing links."""
