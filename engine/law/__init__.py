"""Causes, courts, sections, citations, amounts and elements: pure functions over text."""
