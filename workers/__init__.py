"""Jobs, their runners and the nightly run. Internal: import from `leian`."""
