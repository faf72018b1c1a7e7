"""What `search`, `ask`, `show` and `pack` print."""
