"""Checking: scope, run, compare, silence."""
