"""Rules that a wiki states for itself, in its configuration."""
