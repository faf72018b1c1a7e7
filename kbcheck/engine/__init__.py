"""Scope, run, compare, silence, apply fixes."""
