"""What the GitHub Action needs to know of its runner, its event and its checkout."""
