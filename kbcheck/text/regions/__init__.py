"""One scan for each kind of region in a page; `markdown.py` puts them together."""
