"""Leian (类案): similar-case search over Chinese court judgments."""
