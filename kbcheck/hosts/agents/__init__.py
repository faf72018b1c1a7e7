"""The hook that coding agents call around their edits."""
