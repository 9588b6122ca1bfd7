"""The ranker: a second opinion beside CALQA's, from what the parser read of each clause."""
