"""The GitHub Action, which `action.yml` runs as `python -m kbcheck.cli.action`."""
