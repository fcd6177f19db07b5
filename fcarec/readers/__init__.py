"""People's files in: each becomes a table of events or descriptions in a draft, ready to merge."""
