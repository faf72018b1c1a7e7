"""One module for each list. Its `items` gives the work, the most worthwhile first."""
