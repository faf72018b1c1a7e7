"""Invented vaults with the proportions of real ones."""
