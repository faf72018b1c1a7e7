"""One file for each rule or close family: its manual, its check, and its fixes as data."""
