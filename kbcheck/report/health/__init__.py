"""The formats of `kbcheck health`."""
