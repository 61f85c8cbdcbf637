"""The command line: one module a command. Each imports the science inside its function, so `--help` is quick."""

from isopleth.cli.app import main

__all__ = ["main"]
