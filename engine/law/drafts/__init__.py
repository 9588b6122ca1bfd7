"""What a draft cites and quotes. No reading of a judgment depends on this package."""
