"""Timings of kbcheck beside other Markdown linters."""
