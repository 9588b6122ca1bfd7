"""Statistics in workbooks, with native charts."""
