"""All input and output: trees of files, git, discovery, records, the cache, and careful writes."""
