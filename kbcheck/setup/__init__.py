"""The parts of `kbcheck init`. Each plans what it would add; only `steps` writes."""
