"""Points in dispute, and where a judgment speaks to one. None of this is stored."""
