"""Checking the case numbers, articles and quotations of a draft against the corpus."""
