"""Frozen dataclasses for what goes into and comes out of the Python API.

Ids are the user's own, as strings. Field names are the JSON field names of the commands.
"""
