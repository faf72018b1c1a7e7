"""What an agent or its tools do to a page."""
