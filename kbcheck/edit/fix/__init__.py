"""From fixes as data to bytes on the disk."""
