"""Writing and reading docspack packages."""
