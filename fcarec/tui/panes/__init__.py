"""The panes of the main screen. Each turns its part of `ViewData` into a table."""
