"""The routes under /api/v1. They are a promise to every later release."""
