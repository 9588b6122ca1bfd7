"""Leian's speed beside what one would use instead. See docs/internals/performance.md."""
