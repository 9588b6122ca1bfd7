"""What a judgment is, and how to search, rank and answer. Internal: import from `leian`."""
