"""`kbcheck rm`: removing a page, and the links to it."""
