"""git, the trees (disk, index, commit, memory), changes, history, and the proof of a rename."""
