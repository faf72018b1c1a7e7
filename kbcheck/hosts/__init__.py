"""What calls kbcheck: git hooks, coding agents and the GitHub Action."""
