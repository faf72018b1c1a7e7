"""Reading a wiki's habits, and putting them as settings. Nothing here writes a file."""
