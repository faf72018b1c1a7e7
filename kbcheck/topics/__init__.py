"""Finding topics, with their layouts, dialects and roles, and the workspace that holds them."""
