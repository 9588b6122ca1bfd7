"""Finding by keywords and fields: every match, counted."""
