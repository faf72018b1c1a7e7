"""Arguments, one error handler, and one file for each command."""
