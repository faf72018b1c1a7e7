"""The proof that the file which a link reached was renamed.

The link must have reached the old file until that left its path. A file that goes and one that comes in the same step
are one if the new file keeps something that no other has: its bytes and, unless it is an attachment, its name; its
name, title or alias and half of its lines; or half of its prose (`repo/past/likeness.py`). kb's log proves a rename
too, where one page has the body that was logged for the old path.
"""
