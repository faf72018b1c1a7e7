"""The upkeep that a wiki needs: ranked lists of work, the shape of its links, and its growth."""
