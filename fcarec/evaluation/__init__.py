"""Held-out data: the splits and metrics behind `auto` and `evaluate`."""
