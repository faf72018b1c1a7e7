"""One file for each rule, by subject: its manual, what it reads, its checks, and its fixes as data."""
