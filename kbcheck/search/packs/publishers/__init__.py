"""What the tool that publishes a wiki would hold back."""
