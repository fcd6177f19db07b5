"""The regions of the main screen. Each words its own part of a `Sight`."""
