"""What kbcheck does on a standing set of public wikis, vaults and sites."""
