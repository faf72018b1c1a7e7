"""Bytes to structure: spans, frontmatter, Markdown regions, links and mentions. Pure."""
