"""YAML and TOML to nodes."""
