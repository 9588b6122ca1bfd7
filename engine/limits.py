"""The largest inputs accepted. Anything larger is refused at once."""

DOCUMENT_CHARACTERS = 2_000_000
QUERY_CHARACTERS = 100_000
QUESTION_CHARACTERS = 200
HITS = 1_000
