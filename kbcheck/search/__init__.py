"""Passages, ranking, excerpts and packs. The hook imports none of it unless a pack is configured."""
