"""Redis, PostgreSQL and OpenSearch on loopback, for development and tests. Not in the wheel."""
