"""The HTTP API, and the server of the page. docs/api.md lists the routes."""
