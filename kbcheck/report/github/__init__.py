"""What GitHub shows: annotations, the log and the job summary."""
