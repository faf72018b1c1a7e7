"""What the git hooks check, under pre-commit, under prek and on their own."""
