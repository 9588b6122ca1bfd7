"""Files in: readers, the ingest pipeline, check and reindex. Internal: import from `leian`."""
