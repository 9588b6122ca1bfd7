"""Leian's speed beside what one would use instead. The method is in docs/performance.md."""
