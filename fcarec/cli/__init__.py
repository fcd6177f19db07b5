"""The `fcarec` command: parse, call the API, print."""

from fcarec.cli.app import main

__all__ = ["main"]
