"""The states that a tree has been in, and the proof that a file of one is a file of the next."""
