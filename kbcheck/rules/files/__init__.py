"""Rules about files that cannot be read as their authors meant."""
