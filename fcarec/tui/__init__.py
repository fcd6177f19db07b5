"""The explorer: a terminal interface over the Python API."""
