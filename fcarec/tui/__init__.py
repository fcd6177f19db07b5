"""The explorer: a terminal interface over the verbs of the library."""
