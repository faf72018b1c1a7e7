"""`kbcheck mv`: moving a file, a folder or a heading together with the links to it."""
